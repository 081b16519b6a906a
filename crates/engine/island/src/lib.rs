//! This crate reads an island in the binary form that the build bakes it into. An island has a grid
//! of heights to collide with, and a quadtree of chunks (squares of land) to draw. Its bytes are
//! read in place, with no copying.
//!
//! ```
//! use updraft_island::{Island, MAP_CELLS};
//! use updraft_pack::Damaged;
//!
//! fn height_at_the_centre_m(baked: &[u8]) -> Result<f32, Damaged> {
//!     let island = Island::parse(baked)?;
//!     Ok(island.height_m(MAP_CELLS / 2, MAP_CELLS / 2))
//! }
//! ```
//!
//! Start with [`Island`]. [`Header`] lists all that a baked island holds, and
//! `docs/courses/islands.md` describes the recipe file that one is made from.

#![no_std]
#![forbid(unsafe_code)]

mod airfield;
mod art;
mod cave;
mod chunk;
mod climate;
mod crust;
mod fixture;
pub mod life;
mod stone;

use updraft_math::{Vec2, to_integer, vec2};
use updraft_pack::{Damaged, Span};
use zerocopy::big_endian::{F32, I16, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

pub use self::airfield::Airfield;
pub use self::art::{FACADE_TEXELS, GRAIN_STAGES, LandArt, LandArtHeader, LandTexture, Layout};
pub use self::cave::{
    Bounds, CAVE_COVER_M, CRAG_SECTIONS, Cave, CaveStyle, Lining, Passage, RUN_BAYS,
    SECTION_CORNERS, STREAM_LAYOUT, Search, Section, WALL_LAYOUT,
};
pub use self::chunk::{
    CHUNK_CELLS, CHUNK_TEXEL_STRIDE, CHUNK_TEXELS, Chunk, FIRST_FAR_LEVEL, ROOT_LEVEL, Stretch,
    TREE_LAYOUT, TREE_SPECIES, Tree, Water, morph_step_m,
};
pub use self::climate::{Climate, Light, Sky};
pub use self::crust::{CRUST_SPOTS, Crust, MAP_CRUSTS, SPOT_M};
pub use self::fixture::{Fixture, FixtureKind};
use self::life::Life;
pub use self::stone::{Finish, MASONRY_SHIFT, ROCK_FACE_LAYOUT, ROCK_FACE_SHIFT};

/// The side of one cell of the height grid.
pub const CELL_M: f32 = 20.0;
/// Cells along each side of the map, whose centre is the world's origin.
pub const MAP_CELLS: usize = 256;
/// From the map's centre to its edge.
pub const MAP_HALF_M: f32 = MAP_CELLS as f32 * CELL_M / 2.0;
/// The unit of baked heights.
pub const HEIGHT_UNIT_M: f32 = 1.0 / 16.0;
/// The unit of the positions in props, solids and the runway.
pub const PROP_UNIT_M: f32 = 1.0 / 8.0;
/// The unit of positions in a patch of undergrowth.
pub const UNDERGROWTH_UNIT_M: f32 = 1.0 / 256.0;
/// How many different patches an island has.
pub const UNDERGROWTH_PATCHES: usize = 5;
/// No solid reaches further than this from its centre, horizontally.
pub const SOLID_REACH_M: f32 = 48.0;

/// Whether a square of the grid, at any level, is cut from its south-west corner to its
/// north-east one. The cuts alternate, so that coarse triangles are made of fine ones.
pub const fn cut_rises_eastward(column: usize, row: usize) -> bool {
    (column + row).is_multiple_of(2)
}

/// The start of a baked island.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Header {
    /// The runway's middle (x, y, z), heading, direction (x, y), length and width.
    pub airfield: [F32; 8],
    /// Sky, sea and light.
    pub climate: Climate,
    /// 257 rows of 257 [`Height`]s, from the south-west corner.
    pub heights: Span,
    /// [`Solid`]s, from west to east.
    pub solids: Span,
    /// The [`Crust`]s of lava on the land, in order of square.
    pub lava: Span,
    /// Likewise of ice on the sea.
    pub ice: Span,
    /// [`Cave`]s.
    pub caves: Span,
    /// The column and the row of each cell whose land is left out, for a cave to pass through.
    pub holes: Span,
    /// [`Chunk`]s, the root first.
    pub chunks: Span,
    /// The [`Span`]s of the pieces of the chunks' props, within the island's close-up entry.
    pub pieces: Span,
    /// The [`Finish::bit`] of each of those pieces.
    pub finishes: Span,
    /// The picture on cliffs, in [`ROCK_FACE_LAYOUT`].
    pub rock_face: Span,
    /// The chunks' [`Tree`]s.
    pub trees: Span,
    /// A [`Water`] for each square of level 0, in rows from the south-west.
    pub waters: Span,
    /// A [`Haunt`](life::Haunt) for each troupe.
    pub haunts: Span,
    /// [`Troupe`](life::Troupe)s.
    pub troupes: Span,
    /// The [`RoutePoint`](life::RoutePoint)s of all their routes.
    pub routes: Span,
    /// The [`Span`]s of the pieces of their models, within the island's close-up entry.
    pub actor_pieces: Span,
    /// The name of each troupe, each on a line. Only the baker reads them, so a cartridge has none.
    pub troupe_names: Span,
    /// What the game has to say of the island: its named places, and then its discoveries. They
    /// follow the header, so that they can be read without the rest.
    pub lore: [Span; 2],
    /// A bit for each cell, from the lowest of each byte and in rows from the south-west, that says
    /// whether a wood stands on it.
    pub woods: Span,
    /// [`Fixture`]s, in order of kind.
    pub fixtures: Span,
    /// The paving, a textured mesh.
    pub paving: Span,
    /// The paint on the paving, a plain mesh.
    pub markings: Span,
    /// A picture in [`TREE_LAYOUT`] for each species.
    pub tree_pictures: [Span; TREE_SPECIES],
    /// The same for the tufts, bushes or stones.
    pub undergrowth_picture: Span,
    /// Meshes of them, in [`UNDERGROWTH_UNIT_M`]. Each covers half a cell: the right triangle
    /// along the x and y axes.
    pub undergrowth_patches: [Span; UNDERGROWTH_PATCHES],
    /// Two bits for each cell, from the lowest of each byte and in rows from the south-west: 0 if
    /// it is bare, or else how much light its undergrowth gets.
    pub undergrowth: Span,
    /// Where each kind of fixture starts among them; those past the last kind hold the count.
    pub fixture_starts: [U16; 16],
    /// The share of the usual distance within which the land is drawn finely.
    pub detail_share: F32,
}

/// A height in [`HEIGHT_UNIT_M`]. Below zero is sea.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(2))]
pub struct Height(pub I16);

/// An upright box that a craft can hit, in [`PROP_UNIT_M`].
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Solid {
    /// The middle.
    pub centre: [I16; 3],
    /// Half the size along the box's own right, forward and up.
    pub half_size: [I16; 3],
    /// The box's forward direction on the map, with 16,384 for 1.
    pub forward: [I16; 2],
}

/// A baked island, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Island<'a> {
    /// The bytes that every [`Span`] refers to.
    pub bytes: &'a [u8],
    /// The header.
    pub header: &'a Header,
    /// See [`Header::heights`].
    pub heights: &'a [Height],
    /// See [`Header::solids`].
    pub solids: &'a [Solid],
    /// See [`Header::lava`].
    pub lava: &'a [Crust],
    /// See [`Header::ice`].
    pub ice: &'a [Crust],
    /// See [`Header::caves`].
    pub caves: &'a [Cave],
    /// See [`Header::chunks`].
    pub chunks: &'a [Chunk],
    /// See [`Header::waters`].
    pub waters: &'a [Water],
    /// See [`Header::fixtures`].
    pub fixtures: &'a [Fixture],
    /// Its actors.
    pub life: Life<'a>,
}

impl<'a> Island<'a> {
    /// Reads an island from bytes that start on a multiple of 4.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let read = || {
            let (header, _) = Header::ref_from_prefix(bytes).ok()?;
            let heights = header.heights.records(bytes)?;
            (heights.len() == (MAP_CELLS + 1) * (MAP_CELLS + 1)).then_some(Self {
                bytes,
                header,
                heights,
                solids: header.solids.records(bytes)?,
                lava: header.lava.records(bytes)?,
                ice: header.ice.records(bytes)?,
                caves: header.caves.records(bytes)?,
                chunks: header.chunks.records(bytes)?,
                waters: header.waters.records(bytes)?,
                fixtures: header.fixtures.records(bytes)?,
                life: Life::new(
                    header.haunts.records(bytes)?,
                    header.troupes.records(bytes)?,
                    header.routes.records(bytes)?,
                ),
            })
        };
        read().ok_or(Damaged("island"))
    }

    /// The runway.
    pub fn airfield(&self) -> Airfield {
        let [x, y, height_m, heading_rad, east, north, length_m, width_m] =
            self.header.airfield.map(F32::get);
        let (centre_m, forward) = (vec2(x, y), vec2(east, north));
        Airfield { centre_m, height_m, heading_rad, forward, length_m, width_m }
    }

    /// See [`Header::pieces`].
    pub fn pieces(&self) -> &'a [Span] {
        self.header.pieces.records(self.bytes).unwrap_or_default()
    }

    /// Whether a cell is among the [`Header::holes`].
    pub fn is_hole(&self, cell: [usize; 2]) -> bool {
        let (holes, _) = self.header.holes.of(self.bytes).as_chunks::<2>();
        holes.iter().any(|hole| hole.map(usize::from) == cell)
    }

    /// Whether a wood stands at a place.
    pub fn is_wooded(&self, place_m: Vec2) -> bool {
        let cells = (place_m + MAP_HALF_M) * (1.0 / CELL_M);
        let [column, row] = cells.to_array().map(|it| usize::from(to_integer::<u8>(it)));
        let index = row * MAP_CELLS + column;
        let eight = self.header.woods.of(self.bytes).get(index / 8);
        eight.is_some_and(|eight| eight >> (index % 8) & 1 != 0)
    }

    /// See [`Header::trees`].
    pub fn trees(&self) -> &'a [Tree] {
        self.header.trees.records(self.bytes).unwrap_or_default()
    }

    /// The fixtures of one kind.
    #[inline]
    pub fn fixtures_of(&self, kind: FixtureKind) -> &'a [Fixture] {
        let start = |kind: usize| usize::from(self.header.fixture_starts[kind].get());
        self.fixtures.get(start(kind as usize)..start(kind as usize + 1)).unwrap_or_default()
    }

    /// The height of a grid point, each coordinate from 0 to [`MAP_CELLS`].
    #[inline]
    pub fn height_m(&self, column: usize, row: usize) -> f32 {
        f32::from(self.heights[row * (MAP_CELLS + 1) + column].0.get()) * HEIGHT_UNIT_M
    }
}
