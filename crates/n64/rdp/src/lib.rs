//! This crate builds commands for the Nintendo 64's rasteriser, the RDP, as 64-bit words. The
//! builders are `const fn`s, so a fixed run of commands, such as a material, can be a constant.
//!
//! ```
//! use updraft_rdp::{fill, scissor};
//!
//! const SCREEN: [u16; 4] = [0, 0, 320, 240]; // Left, top, right and bottom.
//! const CLIP_TO_SCREEN: u64 = scissor(SCREEN);
//! const CLEAR_TO_RED: [u64; 4] = fill(SCREEN, 0xF801); // An RGBA5551 colour.
//! assert_eq!(CLIP_TO_SCREEN, 0x2D00_0000_0050_03C0);
//! ```
//!
//! The RDP starts a command before it has finished drawing the last primitive, so you must tell it
//! when to wait. Send [`SYNC_PIPE`] before changing a mode or a colour that a primitive has used,
//! [`SYNC_TILE`] before changing a used tile, and [`SYNC_LOAD`] before overwriting used texels.
//!
//! For materials, see [`Modes`], [`combine`] and [`Tile`]. The crate `updraft_rdp_model` checks a
//! frame's commands for missing syncs.

#![no_std]
#![forbid(unsafe_code)]

mod combiner;
mod modes;
mod texture;

pub use combiner::{Input, Mix, combine, combine_twice};
pub use modes::Modes;
pub use texture::{Edge, Format, Tile, load_words};

/// Waits until primitives have finished reading texture memory.
pub const SYNC_LOAD: u64 = command(0x26);
/// Waits until primitives have left the pipeline.
pub const SYNC_PIPE: u64 = command(0x27);
/// Waits until primitives have finished with their tiles.
pub const SYNC_TILE: u64 = command(0x28);

const fn command(code: u64) -> u64 {
    code << 56
}

/// The length of the command that starts with this word.
pub const fn command_words(first: u64) -> usize {
    match first >> 56 & 0x3F {
        // A triangle's edges, then its shade, texture and depth if its code has their bits.
        code @ 0x08..=0x0F => [4, 6, 12, 14, 12, 14, 20, 22][(code & 7) as usize],
        0x24 | 0x25 => 2,
        _ => 1,
    }
}

/// Keeps drawing within a left column and a top row, and short of a right and a bottom.
pub const fn scissor([left, top, right, bottom]: [u16; 4]) -> u64 {
    let quarters = (left as u64) << 44 | (top as u64) << 32 | (right as u64) << 12 | bottom as u64;
    command(0x2D) | quarters << 2
}

/// The address at which the RDP sees these bytes.
pub fn address(bytes: &[u8]) -> u32 {
    u32::try_from(bytes.as_ptr().addr() & 0x00FF_FFFF).unwrap_or_default()
}

/// Sets [`Input::Primitive`].
pub const fn primitive_colour(rgba: [u8; 4]) -> u64 {
    command(0x3A) | u32::from_be_bytes(rgba) as u64
}

/// Sets [`Input::Environment`].
pub const fn environment_colour(rgba: [u8; 4]) -> u64 {
    command(0x3B) | u32::from_be_bytes(rgba) as u64
}

/// The commands that fill rows and columns of the screen with one pixel, four at a cycle. The
/// edges are as for [`scissor`], and must enclose something.
pub const fn fill([left, top, right, bottom]: [u16; 4], pixel: u16) -> [u64; 4] {
    const FILL_MODE: u64 = command(0x2F) | 0b11 << 52;
    // This mode includes the last column and row.
    let (right, bottom) = (4 * (right - 1), 4 * (bottom - 1));
    let area = Rectangle { left: 4 * left, top: 4 * top, right, bottom };
    [SYNC_PIPE, FILL_MODE, command(0x37) | (pixel as u64 * 0x1_0001), area.plain()]
}

/// Sets the colour for [`Modes::fogged`].
pub const fn fog_colour(rgba: [u8; 4]) -> u64 {
    command(0x38) | u32::from_be_bytes(rgba) as u64
}

/// Sets the threshold for [`Modes::cut_out`].
pub const fn blend_colour(rgba: [u8; 4]) -> u64 {
    command(0x39) | u32::from_be_bytes(rgba) as u64
}

/// Selects the depth buffer.
pub const fn depth_image(address: u32) -> u64 {
    command(0x3E) | address as u64
}

/// A rectangle on the screen in quarter pixels, without its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the four edges")]
pub struct Rectangle {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Rectangle {
    /// Draws the rectangle with no texture and no shade.
    pub const fn plain(self) -> u64 {
        command(0x36) | self.corners()
    }

    /// Draws the rectangle from a tile, in a mode without perspective. `start` is the texel at
    /// its top left in 32nds, and `step` the texels per pixel in 1024ths.
    pub const fn textured(self, tile: u8, start: [i16; 2], step: [i16; 2]) -> [u64; 2] {
        const fn pair([s, t]: [i16; 2]) -> u64 {
            (s.cast_unsigned() as u64) << 16 | t.cast_unsigned() as u64
        }
        [command(0x24) | (tile as u64) << 24 | self.corners(), pair(start) << 32 | pair(step)]
    }

    const fn corners(self) -> u64 {
        point(self.right, self.bottom) << 32 | point(self.left, self.top)
    }
}

/// Two 12-bit numbers.
const fn point(x: u16, y: u16) -> u64 {
    (x as u64 & 0xFFF) << 12 | y as u64 & 0xFFF
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_stops_short_of_its_far_edges() {
        let [_, _, colour, area] = fill([1, 2, 320, 240], 0xF801);
        assert_eq!([colour, area], [0x3700_0000_F801_F801, 0x364F_C3BC_0000_4008]);
    }

    #[test]
    fn rectangles_put_the_far_corner_first() {
        let screen = Rectangle { left: 4, top: 8, right: 1280, bottom: 960 };
        assert_eq!(screen.plain(), 0x3650_03C0_0000_4008);
        let words = screen.textured(1, [32, -32], [1024, 512]);
        assert_eq!(words, [0x2450_03C0_0100_4008, 0x0020_FFE0_0400_0200]);
    }
}
