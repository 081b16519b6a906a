//! Colours, as programs give them and as the hardware takes them.

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The colour that leaves a texture as it is.
pub const WHITE: Colour = [255; 3];

pub(crate) fn opaque([red, green, blue]: Colour) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Five bits of each, and one for being opaque.
pub(crate) fn pixel(colour: Colour) -> u16 {
    colour.into_iter().fold(0, |pixel, part| pixel << 5 | u16::from(part >> 3)) << 1 | 1
}
