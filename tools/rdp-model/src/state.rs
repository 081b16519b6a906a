//! What the RDP remembers from one command to the next.

use std::ops::Range;

use crate::command::{Command, Operation, bits};

/// The 64-bit words of texture memory.
pub const TEXTURE_WORDS: u32 = 512;
/// Palettes lie from here up, as do the blue and alpha of 32-bit texels.
pub const UPPER_HALF: u32 = TEXTURE_WORDS / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    One,
    Two,
    Copy,
    Fill,
}

/// The word of Set Other Modes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modes(pub u64);

impl Modes {
    pub const ALPHA_COMPARE: u64 = 1 << 0;
    pub const PRIMITIVE_DEPTH: u64 = 1 << 2;
    pub const ANTI_ALIAS: u64 = 1 << 3;
    pub const TEST_DEPTH: u64 = 1 << 4;
    pub const WRITE_DEPTH: u64 = 1 << 5;
    pub const READ_IMAGE: u64 = 1 << 6;
    pub const ALWAYS_BLEND: u64 = 1 << 14;
    pub const PALETTE: u64 = 1 << 47;
    pub const PERSPECTIVE: u64 = 1 << 51;
    pub const ANY_DEPTH: u64 = Self::TEST_DEPTH | Self::WRITE_DEPTH;

    /// Whether any of these bits is set.
    pub fn has(self, mask: u64) -> bool {
        self.0 & mask != 0
    }

    pub fn cycle(self) -> Cycle {
        [Cycle::One, Cycle::Two, Cycle::Copy, Cycle::Fill][bits(self.0, 52, 2) as usize]
    }

    /// Fill and copy modes go round the combiner and the blender, and include far edges.
    pub fn is_direct(self) -> bool {
        matches!(self.cycle(), Cycle::Copy | Cycle::Fill)
    }
}

/// A colour or texture image in RAM.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub address: u32,
    pub width: u32,
    pub pixel_bits: u32,
}

/// In quarter pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scissor {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

/// The word of Set Tile.
#[derive(Clone, Copy, Debug)]
pub struct Tile(u64);

impl Tile {
    pub fn start_word(self) -> u32 {
        bits(self.0, 32, 9)
    }

    pub fn is_32_bit(self) -> bool {
        bits(self.0, 51, 2) == 3
    }

    fn row_words(self) -> u32 {
        bits(self.0, 41, 9)
    }
}

/// `None` is what the frame has not set.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub modes: Option<Modes>,
    pub combiner: Option<u64>,
    pub scissor: Option<Scissor>,
    pub colour_image: Option<Image>,
    pub texture_image: Option<Image>,
    pub depth_address: Option<u32>,
    pub tiles: [Option<Tile>; 8],
    tile_rows: [u32; 8],
}

impl State {
    pub fn apply(&mut self, command: &Command) {
        let word = command.words[0];
        let image = Image {
            address: command.field(0, 24),
            width: command.field(32, 10) + 1,
            pixel_bits: 4 << command.field(51, 2),
        };
        let [left, top, right, bottom] = command.corners();
        match command.operation {
            Operation::SetOtherModes => self.modes = Some(Modes(word)),
            Operation::SetCombiner => self.combiner = Some(word),
            Operation::SetScissor => self.scissor = Some(Scissor { left, top, right, bottom }),
            Operation::SetColourImage => self.colour_image = Some(image),
            Operation::SetTextureImage => self.texture_image = Some(image),
            Operation::SetDepthImage => self.depth_address = Some(image.address),
            Operation::SetTile => self.tiles[command.tile()] = Some(Tile(word)),
            Operation::SetTileSize | Operation::LoadTile => {
                self.tile_rows[command.tile()] = whole_texels(top, bottom);
            }
            _ => {}
        }
    }

    /// The words of texture memory that drawing with a tile can read, before they wrap.
    pub fn words_sampled(&self, index: usize) -> Range<u32> {
        let Some(tile) = self.tiles[index] else { return 0..0 };
        let rows = match (bits(tile.0, 14, 4), bits(tile.0, 19, 1) == 1) {
            (0, _) => self.tile_rows[index],
            (mask, true) => self.tile_rows[index].min(1 << mask),
            (mask, false) => 1 << mask,
        };
        tile.start_word()..tile.start_word() + (tile.row_words() * rows.max(1)).max(1)
    }

    /// What a load moves, if its tile and its image are set.
    pub fn load(&self, command: &Command) -> Option<Load> {
        let (tile, image) = (self.tiles[command.tile()]?, self.texture_image?);
        let [left, top, right, bottom] = command.corners();
        let (texels, rows) = match command.operation {
            Operation::LoadBlock => ((right + 1).saturating_sub(left), 1),
            Operation::LoadTile => (whole_texels(left, right), whole_texels(top, bottom)),
            _ => (whole_texels(left, right), 1),
        };
        let row_bytes = (texels * image.pixel_bits).div_ceil(8);
        let word_count = match command.operation {
            // Each colour is stored four times over.
            Operation::LoadPalette => texels,
            _ => {
                let last_row = row_bytes.div_ceil(if tile.is_32_bit() { 16 } else { 8 });
                rows.saturating_sub(1) * tile.row_words() + last_row
            }
        };
        let words = tile.start_word()..tile.start_word() + word_count;
        Some(Load { tile, image, texels, rows, row_bytes, words })
    }
}

/// A transfer into texture memory.
pub struct Load {
    pub tile: Tile,
    pub image: Image,
    /// In a row.
    pub texels: u32,
    pub rows: u32,
    pub row_bytes: u32,
    /// Where it lands, before wrapping.
    pub words: Range<u32>,
}

/// From one coordinate in quarter texels to another, inclusive.
fn whole_texels(first: u32, last: u32) -> u32 {
    (last / 4 + 1).saturating_sub(first / 4)
}
