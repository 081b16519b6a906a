//! Chooses the chunks of land to draw, each at a level that suits its distance.

use heapless::Vec;
use updraft_geometry::Baked;
use updraft_island::{
    CELL_M, CHUNK_CELLS, Chunk, FIRST_FAR_LEVEL, HEIGHT_UNIT_M, Island, MAP_HALF_M, ROOT_LEVEL,
    Water,
};
use updraft_math::{max, nearest, sqrt};
use updraft_pack::Supply;

use crate::reach::Reach;
use crate::sight::{Block, Sides, Sight};
use crate::trees::GREATEST_RANGE_M;
use crate::view::View;
use crate::{HAZE_M, Landscape};

/// The width of a chunk of level 0.
pub const SQUARE_M: i32 = 160;
/// The same from the map's corner to its centre.
pub const MAP_HALF_SQUARES: i32 = 16;
/// The width of a cell of level 0.
pub const CELL_WHOLE_M: i32 = SQUARE_M >> CHUNK_CELLS.ilog2();
const HEIGHT_UNITS_PER_M: i32 = 16;
const _: () = assert!(
    SQUARE_M as f32 == CHUNK_CELLS as f32 * CELL_M
        && (MAP_HALF_SQUARES * SQUARE_M) as f32 == MAP_HALF_M
        && HEIGHT_UNITS_PER_M as f32 * HEIGHT_UNIT_M == 1.0
);

/// The budget keeps a view to about [`ROOMY_CHUNKS`] of each kind; any beyond this are left out.
const MOST_CHUNKS: usize = 80;
const ROOMY_CHUNKS: f32 = 60.0;
/// The land's and the buildings' share of the stock.
const ROOMY_BYTES: f32 = 270.0 * 1024.0;
/// The RDP's stream has room for about this many triangles of near land and buildings, beside all
/// else, since half of them face away.
const MOST_TRIANGLES: u32 = 3600;
const MOST_NEARING: usize = 8;
const USUAL_PIECE_BYTES: u32 = 3 * 1024;
/// Props and trees reach this far beyond the chunk that they belong to.
const OVERHANG_M: i32 = 24;
/// Open sea from edge to edge.
pub const ALL_WATER: Water = [0, 0, 8, 8];

/// Where a chunk lies.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Square {
    /// Its south-west corner, in chunks of level 0 from the map's.
    pub column: u8,
    pub row: u8,
    pub level: u8,
}

impl Square {
    /// The middle, from the camera.
    #[inline]
    pub fn centre_m(self, sight: &Sight) -> [i32; 2] {
        let from_corner = |squares: u8| (i32::from(squares) - MAP_HALF_SQUARES) * SQUARE_M;
        let [x, y, _] = sight.eye_m.map(|eye_m| self.half_width_m() - eye_m);
        [from_corner(self.column) + x, from_corner(self.row) + y]
    }

    #[inline]
    fn half_width_m(self) -> i32 {
        (SQUARE_M / 2) << self.level
    }

    /// The box between two baked heights.
    #[inline]
    fn block(self, sight: &Sight, lowest: i16, highest: i16) -> Block {
        let ([x, y], shift) = (self.centre_m(sight), HEIGHT_UNITS_PER_M.ilog2() + 1);
        let (lowest, highest) = (i32::from(lowest), i32::from(highest));
        Block {
            centre_m: [x, y, ((highest + lowest) >> shift) - sight.eye_m[2]],
            half_width_m: self.half_width_m(),
            half_height_m: (highest - lowest) >> shift,
        }
    }

    #[inline]
    fn quarter(self, quarter: u8) -> Self {
        let level = self.level - 1;
        let [column, row] = [quarter & 1, quarter >> 1].map(|step| step << level);
        Self { column: self.column + column, row: self.row + row, level }
    }
}

/// A chunk to draw.
#[derive(Clone, Copy)]
pub struct Plot {
    /// An index into the island's.
    pub chunk: u16,
    pub square: Square,
    /// A copy of the chunk's, whose own has left the cache by the time that it is drawn.
    pub contents: u8,
    /// One bit for each skirt that may be needed.
    pub skirts: u8,
    /// Of its texture and its parts.
    pub address: u32,
    /// The square of the distance to its nearest point.
    pub distance_m2: i32,
}

/// A chunk of level 0 whose trees may be in view.
#[derive(Clone, Copy)]
pub struct Grove {
    pub chunk: u16,
    pub square: Square,
    pub species: u8,
    /// Those that its trees may lie beyond.
    pub sides: Sides,
    /// The square of the distance to its nearest point.
    pub distance_m2: i32,
}

/// The land in view, back to front.
#[derive(Default)]
pub struct Survey {
    pub far: Vec<Plot, MOST_CHUNKS>,
    pub near: Vec<Plot, MOST_CHUNKS>,
    pub groves: Vec<Grove, MOST_CHUNKS>,
    /// Chunks with buildings that will soon give way to their quarters, if the camera comes on.
    pub nearing: Vec<u16, MOST_NEARING>,
    /// Within this, all land is near land.
    pub depth_range_m: i32,
    pub tree_range_m: i32,
    /// Within this stand all the trees, and not only the tallest.
    pub wood_range_m: i32,
    pub undergrowth_range_m: i32,
    /// Whether there is room to smooth the edges of the farther near land.
    pub has_smooth_edges: bool,
    /// No open sea is in view nearer ahead than this: land covers that part of the picture.
    pub sea_from_m: i32,
    /// The same for open sea, paving and far land: near chunks can write that part's depth.
    pub depthless_from_m: i32,
    /// The same for those and the shallows.
    pub water_from_m: i32,
    /// The triangles of near land and of all buildings, which take the most room in the stream.
    pub triangles: u32,
    /// Those, and the far land's.
    pub all_triangles: u32,
    /// About what they take of the stock.
    streamed_bytes: u32,
    /// A chunk that there is room for only some of the buildings of, and for how many pieces.
    pub half_built: Option<(u16, u16)>,
    /// The most that the frame may fetch for land and buildings.
    pub most_bytes: u32,
    /// Land beyond [`Reach::NEEDED`] is fetched only while the frame has fetched less than this.
    pub welcome_bytes: u32,
    /// Whether some of that could not be had.
    pub is_waiting: bool,
}

/// The order in which chunks are visited, and so fetched.
#[derive(Clone, Copy)]
pub enum Walk {
    /// As they are drawn.
    FarthestFirst = 0,
    /// As they are missed.
    NearestFirst = 3,
}

/// What is asked of a chunk's own ground.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    /// Its parent would look coarse from here.
    Needed,
    /// Its parent will do for a frame or two, if the cartridge is busy.
    Welcome,
    /// Only its trees are in range.
    Unwanted,
}

struct Surveyor<'a> {
    island: &'a Island<'a>,
    sight: &'a Sight,
    supply: &'a Supply<'a>,
    close_up_offset: u32,
    walk: Walk,
    /// The square of the distance within which a chunk of each level splits.
    splits_m2: [i32; 8],
    /// The same at no more than [`Reach::NEEDED`].
    needs_m2: [i32; 8],
    survey: &'a mut Survey,
}

impl Survey {
    pub fn choose(&mut self, landscape: &Landscape, sight: &Sight, reach: Reach, walk: Walk) {
        self.far.clear();
        self.near.clear();
        self.groves.clear();
        self.nearing.clear();
        self.is_waiting = false;
        (self.triangles, self.all_triangles, self.streamed_bytes) = (0, 0, 0);
        self.sea_from_m = nearest(map_edge_ahead_m(landscape.view));
        (self.depthless_from_m, self.water_from_m) = (self.sea_from_m, self.sea_from_m);

        let eye_m = landscape.view.eye_m();
        let land_share = landscape.island.header.detail_share.get();
        let [near_m, far_m] =
            reach.splits_m(landscape.view).map(|it| nearest::<i32>(it * land_share));
        self.depth_range_m = far_m << FIRST_FAR_LEVEL;
        self.tree_range_m = nearest::<i32>(reach.trees_m(landscape.view)).min(GREATEST_RANGE_M);
        self.wood_range_m = nearest::<i32>(reach.woods_m(landscape.view)).min(GREATEST_RANGE_M);
        self.has_smooth_edges = reach.smooths_edges(self.has_smooth_edges);
        self.undergrowth_range_m = nearest(reach.undergrowth_m());
        let need_m = near_m.min(nearest(Reach::NEEDED.splits_m(landscape.view)[0]));
        let (mut splits_m2, mut needs_m2) = ([0; 8], [0; 8]);
        for level in 1..=ROOT_LEVEL {
            let split_m = if level > 1 { far_m } else { near_m } << level;
            splits_m2[usize::from(level)] = split_m * split_m;
            needs_m2[usize::from(level)] = (need_m << level).pow(2);
        }
        if eye_m.abs().cmplt([HAZE_M + MAP_HALF_M; 3].into()).all() {
            let Landscape { island, supply, close_up_offset, .. } = *landscape;
            Surveyor {
                island,
                sight,
                supply,
                close_up_offset,
                walk,
                splits_m2,
                needs_m2,
                survey: self,
            }
            .visit(
                0,
                Square { column: 0, row: 0, level: ROOT_LEVEL },
                Sides::ALL,
                Ground::Needed,
            );
        }
        if landscape.supply.fetched().is_short {
            // The camera may be under the coarser land that stands in, which then covers nothing.
            self.sea_from_m = 0;
        }
        self.depthless_from_m = self.depthless_from_m.min(self.sea_from_m);
        self.water_from_m = self.water_from_m.min(self.sea_from_m);
        self.half_built = None;
        if self.triangles > MOST_TRIANGLES {
            self.leave_out_far_buildings(landscape);
        }
    }

    /// The greatest share that it takes of the room that it should.
    pub fn fullness(&self) -> f32 {
        max(self.near.len() as f32 / ROOMY_CHUNKS, self.streamed_bytes as f32 / ROOMY_BYTES)
    }

    #[cold]
    fn leave_out_far_buildings(&mut self, landscape: &Landscape) {
        let is_built = |plot: &&mut Plot| plot.contents & Chunk::PROPS != 0;
        let triangles = |plot: &Plot| u32::from(landscape.chunk(plot.chunk).triangles.get());
        let bare = self.near.iter_mut().filter(|plot| !is_built(plot));
        let mut left = MOST_TRIANGLES.saturating_sub(bare.map(|plot| triangles(plot)).sum());
        for plot in self.near.iter_mut().rev().chain(self.far.iter_mut().rev()).filter(is_built) {
            if left == 0 {
                plot.contents &= !Chunk::PROPS;
            } else if triangles(plot) > left {
                let pieces = u32::from(landscape.chunk(plot.chunk).props.count.get());
                let kept = u16::try_from(pieces * left / triangles(plot)).unwrap_or_default();
                self.half_built = Some((plot.chunk, kept));
            }
            left = left.saturating_sub(triangles(plot));
        }
    }
}

impl Surveyor<'_> {
    /// Adds what is in view of a chunk, or only its trees. False if land that it needs is not in
    /// RAM yet.
    fn visit(&mut self, index: u16, square: Square, sides: Sides, ground: Ground) -> bool {
        let Some(chunk) = self.island.chunks.get(usize::from(index)) else { return true };
        let with_ground = ground != Ground::Unwanted;
        let block = square.block(self.sight, chunk.lowest.get(), chunk.highest.get());
        let distance_m2 = block.distance_m2();
        let has_trees = distance_m2 < self.survey.tree_range_m * self.survey.tree_range_m;
        if !with_ground && (chunk.species == 0 || !has_trees) {
            return true;
        }
        let split_m2 = self.splits_m2[usize::from(square.level) % 8];
        let splits = distance_m2 < split_m2;
        let has_props = chunk.contents & Chunk::PROPS != 0;
        let overhangs = splits || has_props || has_trees && chunk.species != 0;
        let half_width_m = block.half_width_m + if overhangs { OVERHANG_M } else { 0 };
        let Some(sides) = self.sight.crossings(&Block { half_width_m, ..block }, sides) else {
            return true;
        };
        // Whether nothing but its trees can be in view.
        let sight = self.sight;
        let only_overhangs = || overhangs && !has_props && sight.crossings(&block, sides).is_none();

        if square.level == 0 {
            if chunk.species != 0 && has_trees {
                let grove =
                    Grove { chunk: index, square, species: chunk.species, sides, distance_m2 };
                self.survey.groves.push(grove).ok();
            }
            if !with_ground || only_overhangs() {
                return true;
            }
        } else {
            if splits || square.level == 1 && has_trees {
                let (before, mut is_ready) = (self.survey.near.len(), splits);
                let quarters = match distance_m2 < self.needs_m2[usize::from(square.level) % 8] {
                    true => Ground::Needed,
                    false if splits => Ground::Welcome,
                    false => Ground::Unwanted,
                };
                let [x, y, _] = block.centre_m;
                let farthest = u8::from(x > 0) | u8::from(y > 0) << 1;
                let first = farthest ^ self.walk as u8;
                for quarter in (0..4).map(|turn| turn ^ first) {
                    let part = square.quarter(quarter);
                    match chunk.children[usize::from(quarter) % 4].get() {
                        0 => self.note_sea(part, ALL_WATER, sides),
                        child => is_ready &= self.visit(child, part, sides, quarters),
                    }
                }
                if is_ready {
                    return true;
                }
                self.survey.near.truncate(before);
            }
            if only_overhangs() {
                return true;
            }
        }

        let (contents, is_near) = (chunk.contents, square.level < FIRST_FAR_LEVEL);
        let land = match is_near {
            true if ground == Ground::Welcome => self.fetch_if_quiet(chunk),
            true => self.supply.want(self.close_up_offset, &chunk.land, self.survey.most_bytes),
            false => Some(chunk.land.of(self.island.bytes).into()),
        };
        let Some(Baked { address, .. }) = land else { return false };
        if contents & Chunk::OPEN_SEA != 0 {
            self.note_sea(square, chunk.open_sea, sides);
        }
        let survey = &mut *self.survey;
        if !is_near || contents & (Chunk::PAVING | Chunk::SHALLOWS) != 0 {
            let [ahead_m, _] = self.sight.ahead.span_m(&block);
            survey.water_from_m = survey.water_from_m.min(ahead_m);
            if !is_near || contents & Chunk::PAVING != 0 {
                survey.depthless_from_m = survey.depthless_from_m.min(ahead_m);
            }
        }
        survey.streamed_bytes += streamed_bytes(chunk, is_near);
        survey.all_triangles += u32::from(chunk.triangles.get());
        if is_near || contents & Chunk::PROPS != 0 {
            survey.triangles += u32::from(chunk.triangles.get());
        }
        if has_props && distance_m2 - distance_m2 / 8 < split_m2 {
            survey.nearing.push(index).ok();
        }
        let skirts = if square.level == 0 { 0 } else { skirts(&block, split_m2) };
        let plots = if is_near { &mut survey.near } else { &mut survey.far };
        plots.push(Plot { chunk: index, square, contents, skirts, address, distance_m2 }).ok();
        true
    }

    /// A chunk's land, if that and its buildings can be had. What they take comes on top of the
    /// frame's allowance, so that nothing needed has to wait for them.
    fn fetch_if_quiet(&mut self, chunk: &Chunk) -> Option<Baked> {
        let (before_bytes, most_bytes) = (self.supply.fetched().bytes, self.survey.welcome_bytes);
        let fetch = |span| self.supply.foresee(self.close_up_offset, span, most_bytes);
        let is_built = || chunk.props.of(self.island.pieces()).iter().all(|it| fetch(it).is_some());
        let land = fetch(&chunk.land).filter(|_| is_built());
        let bytes = self.supply.fetched().bytes - before_bytes;
        self.survey.most_bytes = self.survey.most_bytes.saturating_add(bytes);
        self.survey.is_waiting |= land.is_none();
        land
    }

    fn note_sea(&mut self, square: Square, water: Water, sides: Sides) {
        let [west, south, east, north] = water.map(i32::from);
        let ([x_m, y_m], half_cell_m) = (square.centre_m(self.sight), square.half_width_m() / 8);
        let [across_m, along_m] = [west + east, south + north].map(|it| (it - 8) * half_cell_m);
        let centre_m = [x_m + across_m, y_m + along_m, -self.sight.eye_m[2]];
        let half_m = [east - west, north - south].map(|cells| cells * half_cell_m);
        if let Some(ahead_m) = self.sight.patch_ahead_m(centre_m, half_m, sides) {
            self.survey.sea_from_m = self.survey.sea_from_m.min(ahead_m);
        }
    }
}

/// About what a chunk takes of the stock.
fn streamed_bytes(chunk: &Chunk, is_near: bool) -> u32 {
    let land_bytes = if is_near { chunk.land.bytes.get() } else { 0 };
    land_bytes + u32::from(chunk.props.count.get()) * USUAL_PIECE_BYTES
}

/// Nothing beyond the map's edge is in view nearer ahead than this.
fn map_edge_ahead_m(view: &View) -> f32 {
    let eye_m = view.eye_m().truncate().abs();
    // A ray through a corner of the picture is the longest for its distance ahead.
    (MAP_HALF_M - max(eye_m.x, eye_m.y)) / sqrt(1.0 + view.half_size().length_squared())
}

/// A gap shows only on an edge that faces the camera, beyond a neighbour that is finer.
#[inline]
fn skirts(block: &Block, split_m2: i32) -> u8 {
    let ([x, y, z], half_m) = (block.centre_m, block.half_width_m);
    // The neighbour's heights are not known here, so allow for a steep slope.
    let above_m = (z.abs() - block.half_height_m - half_m).max(0);
    let room_m2 = split_m2 - above_m * above_m;
    let bits = |towards_m: i32, aside_m: i32| {
        let [far_m, wide_m] = [towards_m.abs() - 3 * half_m, aside_m.abs() - half_m];
        let is_needed =
            towards_m.abs() > half_m && far_m.max(0).pow(2) + wide_m.max(0).pow(2) < room_m2;
        u8::from(is_needed) << u8::from(towards_m < 0)
    };
    bits(x, y) | bits(y, x) << 2
}
