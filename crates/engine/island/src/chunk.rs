//! The quadtree that is drawn.

use updraft_pack::{Pieces, Span};
use updraft_rdp::Format;
use zerocopy::big_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Cells along each side of a chunk of level 0. Each level doubles it.
pub const CHUNK_CELLS: usize = 8;
/// The level of the chunk that covers the map.
pub const ROOT_LEVEL: u8 = 5;
/// Chunks below this level are near: they stay in the cartridge until they are seen, and are drawn
/// with the depth buffer. The rest are always in RAM, and are drawn back to front.
pub const FIRST_FAR_LEVEL: u8 = 2;
/// Texels along each side of a chunk's texture; neighbours share their edge texels.
pub const CHUNK_TEXELS: usize = 33;
/// Texels from one row of a chunk's texture to the next, since rows are whole 64-bit words.
pub const CHUNK_TEXEL_STRIDE: usize = 36;
/// An island's trees are of the lowland, the upland or the shore.
pub const TREE_SPECIES: usize = 3;
/// How a tree's picture is stored, and its texels across and down.
pub const TREE_LAYOUT: (Format, [u16; 2]) = (Format::Rgba16, [40, 40]);

/// How far one step of a vertex's morph moves it, in a chunk of some level. With all of its morph, the
/// chunk has the shape of the next coarser level, and the buildings that that leaves out are buried.
#[inline]
pub fn morph_step_m(level: u8) -> f32 {
    0.25 * (1_u32 << level) as f32
}

/// A square of land at one level of detail. What is read together shares a cache line.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Chunk {
    /// Indices of the south-west, south-east, north-west and north-east quarters, with 0 for
    /// open sea.
    pub children: [U16; 4],
    /// The lowest point.
    pub lowest: I16,
    /// The highest point, props and trees included.
    pub highest: I16,
    /// How many triangles the ground and the props have.
    pub triangles: U16,
    /// What it holds, in bits such as [`Chunk::PROPS`].
    pub contents: u8,
    /// At level 0, a bit for each species of tree that it has.
    pub species: u8,
    /// Its texture, and then its [`Stretch`]s. The texture is RGBA5551 colours with the light baked in,
    /// and alpha for dry land. A near chunk's is in the island's close-up entry.
    pub land: Span,
    /// The rectangle round the triangles that are left out for the open sea, in its own cells.
    pub open_sea: Water,
    /// Buildings and landmarks; textured at level 0, and from the bottom up in far chunks.
    pub props: Pieces,
    /// The ground, with each triangle after those that it can hide.
    pub ground: Stretch,
    /// In a near chunk, the level water, which `ground` then leaves out. It can hide nothing, so
    /// it needs no depth.
    pub shallows: Stretch,
    /// At level 0, where its [`Tree`]s start among the island's. They are in order of species, and
    /// the tallest of each come first.
    pub first_tree: U32,
    /// How many of those there are of each species.
    pub tree_counts: [u8; TREE_SPECIES],
    /// Zero.
    pub padding: [u8; 4 - TREE_SPECIES],
    /// Walls that hang from the west, east, south and north edges, to hide the gap beside a chunk of
    /// a finer level. Level 0 has such a gap only while it morphs, and only on its parent's edges.
    pub skirts: [Stretch; 4],
    /// At level 0, what is drawn after `ground`, to keep the order from back to front: a mesh of
    /// cliffs, more ground, and both once more. Any of them may be absent.
    pub cliffs: [[Stretch; 2]; 2],
}

impl Chunk {
    /// Triangles are left out for the open sea to show through.
    pub const OPEN_SEA: u8 = 1;
    /// Triangles are left out under the runway.
    pub const PAVING: u8 = 2;
    /// It has `shallows`.
    pub const SHALLOWS: u8 = 4;
    /// It has `props`.
    pub const PROPS: u8 = 8;
    /// It has [`cliffs`](Chunk::cliffs). The two bits below this are the [`Finish`](crate::Finish)es'.
    pub const CLIFFS: u8 = 0x40;
}

/// Baked ground within a chunk's [`land`](Chunk::land).
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Stretch {
    /// From the start of the texture.
    pub offset: U16,
    /// The length, which is 0 for something absent.
    pub bytes: U16,
}

/// The rectangle round the water in a square: its west, south, east and north edges, in eighths
/// of the square from its corner. All 0: the square is dry.
pub type Water = [u8; 4];

/// A tree in a chunk of level 0.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(2))]
pub struct Tree {
    /// Metres east and north of the chunk's corner.
    pub place_m: [u8; 2],
    /// The ground's height, in [`PROP_UNIT_M`](crate::PROP_UNIT_M).
    pub foot: I16,
    /// Its height, in [`PROP_UNIT_M`](crate::PROP_UNIT_M).
    pub size: u8,
    /// How much light it gets, out of 255.
    pub light: u8,
}
