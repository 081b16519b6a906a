//! Pictures as the RDP's texture memory holds them.

use updraft_math::{Vec3, round_to_integer};
use updraft_rdp::Format;

/// A colour and its opacity, each part from 0 to 1.
pub type Texel = (Vec3, f32);

/// Encodes a picture for `updraft_rdp::load_words`. A format with no alpha of its own stores
/// brightness times opacity.
pub fn encode(format: Format, size: [u16; 2], texel: impl Fn(u16, u16) -> Texel) -> Vec<u8> {
    let mut bytes = Vec::new();
    for row in 0..size[1] {
        let texels = (0..size[0]).map(|column| texel(column, row));
        let mut nibbles: Vec<_> = texels.flat_map(|texel| nibbles(format, texel)).collect();
        nibbles.resize(usize::from(format.row_words(size[0])) * 16, 0);
        if row % 2 == 1 {
            nibbles.chunks_mut(16).for_each(|word| word.rotate_left(8));
        }
        bytes.extend(nibbles.chunks(2).map(|pair| pair[0] << 4 | pair[1]));
    }
    bytes
}

/// The nearest colour that five bits a channel can hold.
pub fn nearest_in_16_bits(colour: Vec3) -> Vec3 {
    (colour * 31.0).round() / 31.0
}

fn nibbles(format: Format, (colour, opacity): Texel) -> impl Iterator<Item = u8> {
    let bits = |value: f32, count: u32| {
        round_to_integer::<u16>(value.clamp(0.0, 1.0) * ((1 << count) - 1) as f32)
    };
    let grey = colour.element_sum() / 3.0;
    let (value, count) = match format {
        Format::Rgba16 => {
            let [red, green, blue] = colour.to_array().map(|channel| bits(channel, 5));
            (red << 11 | green << 6 | blue << 1 | bits(opacity, 1), 4)
        }
        Format::IntensityAlpha16 => (bits(grey, 8) << 8 | bits(opacity, 8), 4),
        Format::IntensityAlpha8 => (bits(grey, 4) << 4 | bits(opacity, 4), 2),
        Format::Intensity8 => (bits(grey * opacity, 8), 2),
        Format::Intensity4 => (bits(grey * opacity, 4), 1),
    };
    (0..count).rev().map(move |nibble| (value >> (4 * nibble) & 15) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_padded_and_odd_ones_swapped() {
        let bytes =
            encode(Format::Rgba16, [3, 2], |column, _| (Vec3::AXES[usize::from(column)], 1.0));
        assert_eq!(bytes[..8], [0xF8, 0x01, 0x07, 0xC1, 0x00, 0x3F, 0, 0]);
        assert_eq!(bytes[8..], [0x00, 0x3F, 0, 0, 0xF8, 0x01, 0x07, 0xC1]);
    }
}
