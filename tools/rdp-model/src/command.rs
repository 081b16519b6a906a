//! Splits words into commands, and names them.

use updraft_rdp::command_words;

/// `width` bits of `word`, from bit `lowest` up.
pub fn bits(word: u64, lowest: u32, width: u32) -> u32 {
    u32::try_from(word >> lowest & ((1 << width) - 1)).expect("no field is over 32 bits")
}

/// The same, in two's complement.
pub fn signed_bits(word: u64, lowest: u32, width: u32) -> i64 {
    (word << (64 - lowest - width)).cast_signed() >> (64 - width)
}

/// What a command does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Nothing,
    Triangle,
    TextureRectangle,
    FillRectangle,
    SyncLoad,
    SyncPipe,
    SyncTile,
    SyncFull,
    SetKey,
    SetConvert,
    SetScissor,
    SetPrimitiveDepth,
    SetOtherModes,
    LoadPalette,
    SetTileSize,
    LoadBlock,
    LoadTile,
    SetTile,
    SetFillColour,
    SetFogColour,
    SetBlendColour,
    SetPrimitiveColour,
    SetEnvironmentColour,
    SetCombiner,
    SetTextureImage,
    SetDepthImage,
    SetColourImage,
    Unknown,
    /// The frame ends in the middle of it.
    Truncated,
}

impl Operation {
    fn of(first: u64) -> Self {
        match bits(first, 56, 6) {
            0x00 => Self::Nothing,
            0x08..=0x0F => Self::Triangle,
            0x24 | 0x25 => Self::TextureRectangle,
            0x26 => Self::SyncLoad,
            0x27 => Self::SyncPipe,
            0x28 => Self::SyncTile,
            0x29 => Self::SyncFull,
            0x2A | 0x2B => Self::SetKey,
            0x2C => Self::SetConvert,
            0x2D => Self::SetScissor,
            0x2E => Self::SetPrimitiveDepth,
            0x2F => Self::SetOtherModes,
            0x30 => Self::LoadPalette,
            0x32 => Self::SetTileSize,
            0x33 => Self::LoadBlock,
            0x34 => Self::LoadTile,
            0x35 => Self::SetTile,
            0x36 => Self::FillRectangle,
            0x37 => Self::SetFillColour,
            0x38 => Self::SetFogColour,
            0x39 => Self::SetBlendColour,
            0x3A => Self::SetPrimitiveColour,
            0x3B => Self::SetEnvironmentColour,
            0x3C => Self::SetCombiner,
            0x3D => Self::SetTextureImage,
            0x3E => Self::SetDepthImage,
            0x3F => Self::SetColourImage,
            _ => Self::Unknown,
        }
    }

    pub fn is_primitive(self) -> bool {
        matches!(self, Self::Triangle | Self::TextureRectangle | Self::FillRectangle)
    }

    pub fn is_load(self) -> bool {
        matches!(self, Self::LoadBlock | Self::LoadTile | Self::LoadPalette)
    }
}

/// One command of a frame.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    pub operation: Operation,
    pub words: &'a [u64],
}

/// A frame's commands, in order.
pub fn commands(mut rest: &[u64]) -> impl Iterator<Item = Command<'_>> {
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let (operation, (words, after)) = match rest.split_at_checked(command_words(first)) {
            Some(parts) => (Operation::of(first), parts),
            None => (Operation::Truncated, (rest, &[][..])),
        };
        rest = after;
        Some(Command { operation, words })
    })
}

impl Command<'_> {
    /// A field of the first word.
    pub fn field(&self, lowest: u32, width: u32) -> u32 {
        bits(self.words[0], lowest, width)
    }

    /// The tile that it draws with, describes or loads through.
    pub fn tile(&self) -> usize {
        self.field(if self.operation == Operation::Triangle { 48 } else { 24 }, 3) as usize
    }

    /// The four 12-bit numbers of a scissor, a rectangle, a tile's size or a load, from the top.
    pub fn corners(&self) -> [u32; 4] {
        [44, 32, 12, 0].map(|lowest| self.field(lowest, 12))
    }

    pub fn has_shade(&self) -> bool {
        self.is_triangle_with(58)
    }

    pub fn has_texture(&self) -> bool {
        self.is_triangle_with(57) || self.operation == Operation::TextureRectangle
    }

    pub fn has_depth(&self) -> bool {
        self.is_triangle_with(56)
    }

    fn is_triangle_with(&self, bit: u32) -> bool {
        self.operation == Operation::Triangle && self.field(bit, 1) == 1
    }
}
