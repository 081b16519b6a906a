//! Rock and masonry, which cliffs and landmarks share.
//!
//! Stone is two textures at once. A coarse one shows from afar, and the grit of
//! [`LandTexture::Grit`](crate::LandTexture::Grit) shows close up. Mid grey in both leaves a
//! vertex's colour as it is.

use updraft_rdp::Format;

use crate::Layout;

/// How an island's rock face is stored. Its rows are the island's strata, from the top down.
pub const ROCK_FACE_LAYOUT: Layout = (Format::Intensity4, [32, 128]);
/// Coordinates count texels of grit. Those of the rock face are 2 to this power as large.
pub const ROCK_FACE_SHIFT: i8 = 2;
/// The same for masonry.
pub const MASONRY_SHIFT: i8 = 1;

/// What a piece of a near chunk's props is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Finish {
    /// A facade's pattern, or none.
    Paint = 0,
    /// The rock of the island's cliffs.
    Rock = 0x10,
    /// Courses of cut stone.
    Masonry = 0x20,
}

impl Finish {
    /// In the order of a chunk's pieces.
    pub const ALL: [Self; 3] = [Self::Paint, Self::Rock, Self::Masonry];
    /// The bits of all that are stone.
    pub const STONE: u8 = Self::Rock.bit() | Self::Masonry.bit();

    /// Its bit in a chunk's [`contents`](crate::Chunk::contents). Paint has none.
    pub const fn bit(self) -> u8 {
        self as u8
    }
}
