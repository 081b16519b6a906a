//! Pictures for the sides of models.

use updraft_geometry::DrawList;
use updraft_rdp::{Edge, Format, SYNC_LOAD, SYNC_TILE, Tile};

use crate::Assets;
use crate::colour::{self, Colour};

/// The 4 KiB of texture memory, at 16 bits each.
const MOST_TEXELS: u16 = 2048;

/// A picture that repeats in both directions. It is cheap to copy.
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    pub(crate) tile: Tile,
    address: u32,
}

impl Assets {
    /// Makes a texture from the colour of each column and row, counted from the top left.
    ///
    /// Each side is a power of two from 4 to 256, and there are at most 2,048 texels, as in 64 by
    /// 32. Any other size does not compile.
    pub fn texture<const WIDTH: u16, const HEIGHT: u16>(
        &mut self,
        mut colour_at: impl FnMut(u16, u16) -> Colour,
    ) -> Texture {
        const {
            assert!(is_side(WIDTH) && is_side(HEIGHT), "a side is a power of two from 4 to 256");
            assert!(WIDTH <= MOST_TEXELS / HEIGHT, "a texture has at most 2,048 texels");
        }
        // Texture memory swaps the halves of each four texels in odd rows.
        let places = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x ^ (y % 2 * 2), y)));
        let texels = places.flat_map(|(x, y)| colour::pixel(colour_at(x, y)).to_be_bytes());
        Texture::new(self.keep(texels), Format::Rgba16, [WIDTH, HEIGHT], Edge::Repeat)
    }
}

const fn is_side(texels: u16) -> bool {
    texels.is_power_of_two() && texels >= 4 && texels <= 256
}

impl Texture {
    pub(crate) fn new(texels: &'static [u8], format: Format, size: [u16; 2], edge: Edge) -> Self {
        let tile = Tile { index: 0, format, start_word: 0, size, edge, shift: 0 };
        Self { tile, address: updraft_rdp::address(texels) }
    }

    /// Puts it in texture memory as tile 0, for what a list draws next.
    pub fn load(&self, list: &mut DrawList) {
        list.rdp(&[SYNC_LOAD, SYNC_TILE]);
        list.rdp(&self.tile.load(self.address));
        list.rdp(&self.tile.describe());
    }
}
