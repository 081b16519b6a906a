//! The built-in font: ASCII, as one small texture for each character.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::ascii::FONT_8X13_BOLD;
use embedded_graphics::prelude::*;
use updraft_rdp::{Edge, Format};

use crate::{Assets, Texture};

/// A character's width and height in pixels.
pub const CELL: [u16; 2] = [8, 13];

const SOURCE: MonoFont = FONT_8X13_BOLD;
/// The source's image has this many characters in each row, and starts with the space.
const COLUMNS: i32 = 16;
const GLYPHS: i32 = 96;
/// One spare row keeps each glyph on a multiple of 16 bytes.
const GLYPH_ROWS: i32 = 14;
const GLYPH_BYTES: usize = 8 * GLYPH_ROWS as usize;

#[derive(Clone, Copy)]
pub struct Font(&'static [u8]);

impl Font {
    pub fn new(assets: &mut Assets) -> Self {
        let rows = (0..GLYPHS).flat_map(|glyph| (0..GLYPH_ROWS).map(move |y| row(glyph, y)));
        Self(assets.keep(rows.flatten()))
    }

    /// A question mark stands in for what the font lacks.
    pub fn glyph(self, character: char) -> Texture {
        let start = SOURCE.glyph_mapping.index(character) * GLYPH_BYTES;
        Texture::new(&self.0[start..], Format::Intensity8, CELL, Edge::Clamp)
    }
}

fn row(glyph: i32, y: i32) -> [u8; 8] {
    let [width, height] = CELL.map(i32::from);
    let corner = Point::new(glyph % COLUMNS * width, glyph / COLUMNS * height);
    let is_ink = |x| SOURCE.image.pixel(corner + Point::new(x, y)).is_some_and(|it| it.is_on());
    // Texture memory swaps the halves of each word in odd rows.
    [0, 1, 2, 3, 4, 5, 6, 7].map(|x| if is_ink(x ^ (y % 2 * 4)) { 255 } else { 0 })
}
