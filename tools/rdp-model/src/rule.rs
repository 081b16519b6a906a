//! The rules, and how a breach of one is told.

use std::fmt;

macro_rules! rules {
    ($($name:ident: $text:literal,)*) => {
        /// Something that a console punishes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $(#[doc = $text] $name,)*
        }

        impl fmt::Display for Rule {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self {
                    $(Self::$name => $text,)*
                })
            }
        }
    };
}

rules! {
    FillReadsMemory: "hang: fill mode cannot have image read, depth test or depth write",
    FillTo4Bit: "hang: fill mode cannot draw on a 4-bit image",
    CopyTo32Bit: "hang: copy mode cannot draw on a 32-bit image",
    CopyScissor: "hang: copy mode needs the scissor's left edge at 0",
    LoadFrom4Bit: "hang: Load Tile and Load TLUT cannot read a 4-bit image",
    PaletteBackwards: "hang: the palette ends before it starts",
    MisalignedLongLoad: "hang: rows of 58 bytes or more cannot load from 1 to 7 modulo 16",
    AfterSyncFull: "hang: nothing may follow Sync Full",
    Malformed: "hang: the command is unknown or cut short",
    FillScissor: "memory damage: a scissor may cut a fill only at a multiple of 4 pixels",
    FillPastImage: "memory damage: fill and copy modes include the right edge, here past the image",
    NoScissor: "memory damage: the scissor has not been set",
    ScissorTooWide: "memory damage: the scissor is wider than the image",
    NoImage: "memory damage: the colour, depth or texture image has not been set",
    NoSyncPipe: "wrong pixels: send Sync Pipe before changing a mode, a colour or a target",
    NoSyncTile: "wrong pixels: send Sync Tile before changing a tile that a primitive has used",
    NoSyncLoad: "wrong pixels: send Sync Load before overwriting texels that a primitive has used",
    NoMaterial: "wrong pixels: the modes or the combiner have not been set",
    NoTile: "wrong pixels: the tile has not been set",
    DirectTriangle: "wrong pixels: triangles cannot be drawn in fill or copy mode",
    EarlyCombined: "wrong pixels: COMBINED exists only in the second of two cycles",
    LateSecondTexel: "wrong pixels: TEXEL1 exists only in the first of two cycles",
    LacksShade: "wrong pixels: the material reads a shade that the primitive lacks",
    LacksTexture: "wrong pixels: the material reads a texture that the primitive lacks",
    LacksDepth: "wrong pixels: the modes use a depth that the primitive lacks",
    PerspectiveRectangle: "wrong pixels: a rectangle's texture cannot have perspective",
    TwoCycleAlphaCompare: "wrong pixels: alpha compare does not work in two cycles",
    MisalignedTarget: "limit: colour and depth images start on a multiple of 64 bytes",
    MisalignedTexture: "limit: texture images start on a multiple of 8 bytes",
    LongBlock: "limit: Load Block moves 2048 texels at most",
    LowPalette: "limit: palettes go in the upper half of texture memory",
    High32BitTile: "limit: 32-bit tiles start in the lower half of texture memory",
}

/// A command that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// How many commands of the frame come before it.
    pub index: usize,
    pub(crate) command: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "command {}, {}: {}", self.index, self.command, self.rule)
    }
}
