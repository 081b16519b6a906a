//! A baked island: heights to collide with, and a quadtree of chunks to draw.

use updraft_math::{Vec2, Vec3, sin_cos, to_integer, vec2};
use updraft_pack::{Damaged, Span};
use updraft_rdp::Format;
use zerocopy::big_endian::{F32, I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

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
/// Cells along each side of a chunk of level 0. Each level doubles it.
pub const CHUNK_CELLS: usize = 8;
/// The level of the chunk that covers the map.
pub const ROOT_LEVEL: u8 = 5;
/// Chunks below this level are drawn with the depth buffer, and the rest back to front.
pub const FIRST_FAR_LEVEL: u8 = 2;
/// Texels along each side of a chunk's texture; neighbours share their edge texels.
pub const CHUNK_TEXELS: usize = 33;
/// Texels from one row of a chunk's texture to the next, since rows are whole 64-bit words.
pub const CHUNK_TEXEL_STRIDE: usize = 36;
/// The size of a chunk's texture, in whole cache lines.
pub const CHUNK_TEXTURE_BYTES: usize = (CHUNK_TEXEL_STRIDE * CHUNK_TEXELS * 2).next_multiple_of(16);
/// The most that a chunk of level 0 keeps in the cartridge: its texture, and mostly its ground.
pub const CLOSE_UP_BYTES: usize = CHUNK_TEXTURE_BYTES + 768;
/// An island's trees are of the lowland, the upland or the shore.
pub const TREE_SPECIES: usize = 3;
/// How a tree's picture is stored, and its texels across and down.
pub const TREE_LAYOUT: (Format, [u16; 2]) = (Format::Rgba16, [40, 40]);
/// The side of one spot of a [`Crust`], which is that of a texel of the finest land.
pub const SPOT_M: f32 = 5.0;
/// Spots along each side of a [`Crust`].
pub const CRUST_SPOTS: usize = 32;
/// Crusts along each side of the map.
pub const MAP_CRUSTS: usize = 32;
/// No solid reaches further than this from its centre, horizontally.
pub const SOLID_REACH_M: f32 = 48.0;

/// Whether a square of the grid, at any level, is cut from its south-west corner to its
/// north-east one. The cuts alternate, so that coarse triangles are made of fine ones.
pub const fn cut_rises_eastward(column: usize, row: usize) -> bool {
    (column + row).is_multiple_of(2)
}

/// A level, rectangular runway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Airfield {
    /// The middle of the runway.
    pub centre_m: Vec2,
    /// Its height above the sea.
    pub height_m: f32,
    /// The take-off direction, left from north (+y).
    pub heading_rad: f32,
    /// The same direction as a unit vector.
    pub forward: Vec2,
    /// From end to end.
    pub length_m: f32,
    /// From edge to edge.
    pub width_m: f32,
}

impl Airfield {
    /// A runway from its middle, heading and size.
    pub fn new(centre_m: Vec3, heading_rad: f32, length_m: f32, width_m: f32) -> Self {
        let (sine, cosine) = sin_cos(heading_rad);
        let (height_m, forward) = (centre_m.z, vec2(-sine, cosine));
        Self { centre_m: centre_m.truncate(), height_m, heading_rad, forward, length_m, width_m }
    }

    /// A place as metres right of the centre line and metres ahead of the middle.
    pub fn to_local(&self, place_m: Vec2) -> Vec2 {
        let offset_m = place_m - self.centre_m;
        vec2(offset_m.perp_dot(self.forward), offset_m.dot(self.forward))
    }

    /// The inverse of [`Airfield::to_local`].
    pub fn to_world(&self, local_m: Vec2) -> Vec2 {
        self.centre_m - self.forward.perp() * local_m.x + self.forward * local_m.y
    }

    /// Whether a place is on the paving.
    pub fn contains(&self, place_m: Vec2) -> bool {
        let local_m = self.to_local(place_m).abs();
        local_m.x <= self.width_m / 2.0 && local_m.y <= self.length_m / 2.0
    }
}

/// The colours of the air and the sea, as RGB, and the light.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Climate {
    /// The sky overhead.
    pub zenith: [u8; 3],
    /// The sky a little above the horizon.
    pub sky: [u8; 3],
    /// The horizon, which everything fades into.
    pub haze: [u8; 3],
    /// Deep water.
    pub sea: [u8; 3],
    /// Direct light.
    pub sunlight: [u8; 3],
    /// Light in the shade.
    pub ambient: [u8; 3],
    /// The underside of a cloud.
    pub cloud_shade: [u8; 3],
    /// Its sunlit side.
    pub cloud_light: [u8; 3],
    /// The glow round the sun.
    pub sun: [u8; 3],
    /// The crests of waves.
    pub crest: [u8; 3],
    /// Columns of smoke.
    pub smoke: [u8; 3],
    /// Zero.
    pub padding: [u8; 3],
    /// The unit vector towards the sun.
    pub towards_sun: [F32; 3],
}

impl Climate {
    /// All black, with no sun.
    pub const DARK: Self = zerocopy::transmute!([0_u8; size_of::<Climate>()]);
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
    /// [`Chunk`]s, the root first.
    pub chunks: Span,
    /// A [`Water`] for each square of level 0, in rows from the south-west.
    pub waters: Span,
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

/// Where lava or ice lies within one square of the map. Squares with none have no crust.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Crust {
    /// Which square, counting in rows of [`MAP_CRUSTS`] from the south-west.
    pub square: U16,
    /// A bit for each spot, in rows from the south, with the lowest bit at the west.
    pub rows: [U32; CRUST_SPOTS],
}

impl Crust {
    /// Whether any of an island's crusts covers a place.
    #[inline(never)]
    pub fn covers(crusts: &[Self], place_m: Vec2) -> bool {
        let spots = ((place_m + MAP_HALF_M) * (1.0 / SPOT_M)).to_array();
        let on_map = |spots: &f32| (0.0..(MAP_CRUSTS * CRUST_SPOTS) as f32).contains(spots);
        if !spots.iter().all(on_map) {
            return false;
        }
        let [column, row] = spots.map(to_integer::<usize>);
        let square = row / CRUST_SPOTS * MAP_CRUSTS + column / CRUST_SPOTS;
        let found = crusts.binary_search_by_key(&square, |crust| crust.square.get().into());
        found.is_ok_and(|at| {
            crusts[at].rows[row % CRUST_SPOTS].get() >> (column % CRUST_SPOTS) & 1 != 0
        })
    }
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
    /// RGBA5551 colours with the light baked in, and alpha for dry land. At level 0 the span is
    /// within the island's close-up entry, which stays in the cartridge, and covers all that the
    /// chunk has there.
    pub texture: Span,
    /// The ground, with each triangle after those that it can hide.
    pub ground: Span,
    /// In a near chunk, the level water, which `ground` then leaves out. It can hide nothing, so
    /// it needs no depth.
    pub shallows: Span,
    /// Buildings and landmarks; textured at level 0, and from the bottom up in far chunks.
    pub props: Span,
    /// [`Tree`]s in order of species, at level 0.
    pub trees: Span,
    /// How many of those there are of each species.
    pub tree_counts: [u8; TREE_SPECIES],
    /// The rectangle round the triangles that are left out for the open sea, in its own cells.
    pub open_sea: Water,
    /// Zero.
    pub padding: [u8; 4 - TREE_SPECIES],
    /// Walls that hang from the west, east, south and north edges, to hide the gap beside a
    /// chunk of a finer level.
    pub skirts: [Span; 4],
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
    /// `ground` and `shallows` are in the close-up entry too, counted from the texture's start.
    pub const STREAMED: u8 = 16;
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
    /// The ground's height, in [`PROP_UNIT_M`].
    pub foot: I16,
    /// Its height, in [`PROP_UNIT_M`].
    pub size: u8,
    /// How much light it gets, out of 255.
    pub light: u8,
}

/// Something on the island that moves or turns to the camera.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Fixture {
    /// A [`FixtureKind`].
    pub kind: U16,
    /// Its place among the fixtures of its kind, which varies its look.
    pub number: U16,
    /// Where it stands.
    pub position_m: [F32; 3],
    /// Which way it faces.
    pub heading_rad: F32,
    /// Its size; the meaning depends on the kind.
    pub size_m: F32,
}

/// The kinds of [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureKind {
    /// A cloud, as wide as its size.
    Cloud,
    /// A windmill's turning sails.
    Sails,
    /// A boat that sails a circle with its size as the radius.
    Boat,
    /// A windsock.
    Windsock,
    /// A column of smoke, as tall as its size.
    Smoke,
    /// Birds that circle in rising air, with its size as the radius.
    Birds,
}

impl Fixture {
    /// Where it stands.
    pub fn position_m(&self) -> Vec3 {
        Vec3::from(self.position_m.map(F32::get))
    }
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
    /// See [`Header::chunks`].
    pub chunks: &'a [Chunk],
    /// See [`Header::waters`].
    pub waters: &'a [Water],
    /// See [`Header::fixtures`].
    pub fixtures: &'a [Fixture],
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
                chunks: header.chunks.records(bytes)?,
                waters: header.waters.records(bytes)?,
                fixtures: header.fixtures.records(bytes)?,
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
