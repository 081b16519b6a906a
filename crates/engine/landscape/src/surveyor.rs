//! Walks the quadtree, and chooses for each part of the land a level that suits its distance.

use updraft_geometry::Baked;
use updraft_island::{Chunk, FIRST_FAR_LEVEL, Island, ROOT_LEVEL, Water};
use updraft_math::nearest;
use updraft_pack::Supply;

use crate::Landscape;
use crate::blend::{Price, Stage, Wish, veil_cost};
use crate::plot::{Grove, Plot, Role, Square};
use crate::reach::Reach;
use crate::sight::{Block, Sides, Sight};
use crate::survey::{ALL_WATER, Survey};
use crate::tally::Tally;

/// Props and trees reach this far beyond the chunk that they belong to.
const OVERHANG_M: i32 = 24;
/// Its square fits in 32 bits, and no land is seen from further off.
const FARTHEST_SPLIT_M: i32 = 30_000;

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

pub struct Surveyor<'a> {
    island: &'a Island<'a>,
    sight: &'a Sight,
    supply: &'a Supply<'a>,
    close_up_offset: u32,
    walk: Walk,
    pixels_at_a_metre: f32,
    /// The square of the distance within which a chunk of each level splits.
    splits_m2: [i32; 8],
    /// The same at no more than [`Reach::NEEDED`].
    needs_m2: [i32; 8],
    survey: &'a mut Survey,
}

impl<'a> Surveyor<'a> {
    /// `splits_m` are as [`Reach::splits_m`] gives them.
    #[inline]
    pub fn new(
        landscape: &'a Landscape,
        sight: &'a Sight,
        [near_m, far_m]: [i32; 2],
        walk: Walk,
        survey: &'a mut Survey,
    ) -> Self {
        let need_m = near_m.min(nearest(Reach::NEEDED.splits_m(landscape.view)[0]));
        let (mut splits_m2, mut needs_m2) = ([0; 8], [0; 8]);
        for level in 1..=ROOT_LEVEL {
            let split_m = (if level > 1 { far_m } else { near_m } << level).min(FARTHEST_SPLIT_M);
            splits_m2[usize::from(level)] = split_m * split_m;
            needs_m2[usize::from(level)] = (need_m << level).min(split_m).pow(2);
        }
        let Landscape { island, supply, close_up_offset, .. } = *landscape;
        let pixels_at_a_metre = landscape.view.pixels_at_a_metre();
        Self {
            island,
            sight,
            supply,
            close_up_offset,
            walk,
            pixels_at_a_metre,
            splits_m2,
            needs_m2,
            survey,
        }
    }

    /// Adds all that is in view to the survey.
    #[inline]
    pub fn visit_island(&mut self) {
        let root = Square { column: 0, row: 0, level: ROOT_LEVEL };
        self.visit(0, root, Sides::ALL, Ground::Needed, Role::Still);
    }

    /// Adds what is in view of a chunk, or only its trees. False if land that it needs is not in
    /// RAM yet.
    fn visit(
        &mut self,
        index: u16,
        square: Square,
        sides: Sides,
        ground: Ground,
        role: Role,
    ) -> bool {
        let Some(chunk) = self.island.chunks.get(usize::from(index)) else { return true };
        let with_ground = ground != Ground::Unwanted;
        let block = square.block(self.sight, chunk.lowest.get(), chunk.highest.get());
        let distance_m2 = block.distance_m2();
        let has_trees = distance_m2 < self.survey.tree_range_m * self.survey.tree_range_m;
        if !with_ground && (chunk.species == 0 || !has_trees) {
            return true;
        }
        // A quarter that is still blending in cannot split in its turn.
        let may_split = square.level > 0 && role == Role::Still;
        let wish = if may_split { self.wish(square, distance_m2) } else { Wish::Whole };
        let price = || self.price(chunk, square, &block, wish);
        let stage =
            if may_split { self.survey.blends.stage(square, wish, price) } else { Stage::WHOLE };
        let splits = stage.splits();
        let has_props = chunk.contents & Chunk::PROPS != 0;
        let overhangs = splits || has_props || has_trees && chunk.species != 0;
        let half_width_m = block.half_width_m + if overhangs { OVERHANG_M } else { 0 };
        let Some(sides) = self.sight.crossings(&Block { half_width_m, ..block }, sides) else {
            return true;
        };
        // Whether nothing but its trees can be in view.
        let sight = self.sight;
        let only_overhangs = || overhangs && !has_props && sight.crossings(&block, sides).is_none();
        let contents = chunk.contents;
        let plot =
            Plot { chunk: index, square, contents, skirts: 0, role, address: 0, distance_m2 };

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
            if splits {
                if self.split(plot, &block, sides, stage, wish) {
                    return true;
                }
            } else if square.level == 1 && has_trees {
                self.visit_quarters(plot, &block, sides, Ground::Unwanted, Role::Still);
            }
            if wish == Wish::Whole && self.survey.blends.was_split(square) {
                self.survey.merged += u32::from(chunk.triangles.get());
            }
            self.survey.is_pressed |= wish == Wish::Needed && !splits;
            self.survey
                .blends
                .note(square, if wish == Wish::Whole { Stage::WHOLE } else { Stage::WAITING });
            if only_overhangs() {
                return true;
            }
        }

        let is_near = square.level < FIRST_FAR_LEVEL;
        let land = match is_near {
            true if ground == Ground::Welcome => self.fetch_if_quiet(chunk),
            true => self.supply.want(self.close_up_offset, &chunk.land, self.survey.most_bytes),
            false => Some(chunk.land.of(self.island.bytes).into()),
        };
        let Some(Baked { address, .. }) = land else { return false };
        if contents & Chunk::OPEN_SEA != 0 {
            self.note_sea(square, chunk.open_sea, sides);
        }
        let skirts = match role {
            Role::Quarter(_) => outer_skirts(square, &block),
            Role::Still | Role::Veil(_) if square.level == 0 => 0,
            Role::Still | Role::Veil(_) => self.skirts(square, &block),
        };
        let split_m2 = self.splits_m2[usize::from(square.level) % 8];
        let survey = &mut *self.survey;
        if !is_near || contents & (Chunk::PAVING | Chunk::SHALLOWS) != 0 {
            let [ahead_m, _] = self.sight.ahead.span_m(&block);
            survey.water_from_m = survey.water_from_m.min(ahead_m);
            if !is_near || contents & Chunk::PAVING != 0 {
                survey.depthless_from_m = survey.depthless_from_m.min(ahead_m);
            }
        }
        survey.drawn = survey.drawn + Tally::of(chunk, is_near);
        if is_near || has_props {
            survey.triangles += u32::from(chunk.triangles.get());
        }
        if has_props && distance_m2 - distance_m2 / 8 < split_m2 {
            survey.nearing.push(index).ok();
        }
        let plots = if is_near { &mut survey.near } else { &mut survey.far };
        plots.push(Plot { skirts, address, ..plot }).ok();
        true
    }

    /// A chunk that has split stays so a little further off, so that it does not flicker.
    #[inline]
    fn wish(&self, square: Square, distance_m2: i32) -> Wish {
        let level = usize::from(square.level) % 8;
        let (split_m2, need_m2) = (self.splits_m2[level], self.needs_m2[level]);
        match distance_m2 {
            _ if distance_m2 < need_m2 / 4 => Wish::Urgent,
            _ if distance_m2 < need_m2 => Wish::Needed,
            _ if distance_m2 < split_m2 => Wish::Finer,
            _ if distance_m2 - distance_m2 / 8 < split_m2
                && self.survey.blends.was_split(square) =>
            {
                Wish::Finer
            }
            _ => Wish::Whole,
        }
    }

    /// Visits a chunk's quarters, and says whether all were ready.
    fn visit_quarters(
        &mut self,
        whole: Plot,
        block: &Block,
        sides: Sides,
        ground: Ground,
        role: Role,
    ) -> bool {
        let Some(chunk) = self.island.chunks.get(usize::from(whole.chunk)) else { return true };
        let [x, y, _] = block.centre_m;
        let farthest = u8::from(x > 0) | u8::from(y > 0) << 1;
        let (first, mut is_ready) = (farthest ^ self.walk as u8, true);
        for quarter in (0..4).map(|turn| turn ^ first) {
            let part = whole.square.quarter(quarter);
            match chunk.children[usize::from(quarter) % 4].get() {
                0 => self.note_sea(part, ALL_WATER, sides),
                child => is_ready &= self.visit(child, part, sides, ground, role),
            }
        }
        is_ready
    }

    /// Adds a chunk's quarters in its place, and the chunk too if it is fading over them. False if
    /// they are not ready, and then it adds no land.
    #[inline]
    fn split(
        &mut self,
        whole: Plot,
        block: &Block,
        sides: Sides,
        stage: Stage,
        wish: Wish,
    ) -> bool {
        let Some(chunk) = self.island.chunks.get(usize::from(whole.chunk)) else { return true };
        let ground = match wish {
            // It has been whole until now, and can stay so for another frame.
            Wish::Needed if stage.has_just_begun() => Ground::Welcome,
            Wish::Needed | Wish::Urgent => Ground::Needed,
            Wish::Whole | Wish::Finer => Ground::Welcome,
        };
        let veil = if stage.is_changing() { self.veil(whole, chunk, stage, wish) } else { None };
        let (stage, role) = match veil {
            Some(_) => (stage, Role::Quarter(stage)),
            None => (Stage::SPLIT, Role::Still),
        };
        let price = veil.map(|_| self.price(chunk, whole.square, block, wish));
        let Survey { ref near, drawn, passing, .. } = *self.survey;
        let near_plots = near.len();
        let is_ready = self.visit_quarters(whole, block, sides, ground, role);
        let (survey, level) = (&mut *self.survey, whole.square.level);
        if !is_ready {
            (survey.drawn, survey.passing) = (drawn, passing);
            survey.near.truncate(near_plots);
            return false;
        }
        if let Some(price) = price {
            survey.blends.pay(whole.square, stage, price);
        }
        if let Some(veil) = veil.filter(|_| stage.is_veiled) {
            if level <= FIRST_FAR_LEVEL { &mut survey.near } else { &mut survey.far }
                .push(veil)
                .ok();
        }
        if wish == Wish::Whole {
            survey.passing =
                passing + (survey.drawn - drawn - Tally::of(chunk, level < FIRST_FAR_LEVEL));
        }
        survey.blends.note(whole.square, stage);
        true
    }

    /// As if all of the chunk were in view.
    #[inline(never)]
    fn price(&self, chunk: &Chunk, square: Square, block: &Block, wish: Wish) -> Price {
        let triangles = |chunk: &Chunk| u32::from(chunk.triangles.get());
        let children = chunk.children.iter().map(|index| usize::from(index.get()));
        let children = children.filter(|&index| index != 0 && wish != Wish::Whole);
        let fine: u32 =
            children.filter_map(|index| self.island.chunks.get(index)).map(triangles).sum();
        let veil = veil_cost(block, self.pixels_at_a_metre);
        let is_behind_waiting = |axis: usize| {
            let nearer = square.beside(axis, block.centre_m[axis] < 0);
            block.centre_m[axis].abs() > block.half_width_m
                && nearer.is_some_and(|it| self.survey.blends.was_waiting(it))
        };
        let is_out_of_turn = is_behind_waiting(0) || is_behind_waiting(1);
        Price { veil, quarters: fine.saturating_sub(triangles(chunk)), is_out_of_turn }
    }

    /// The chunk as it fades over its quarters, if its land can be had.
    #[inline(never)]
    fn veil(&mut self, whole: Plot, chunk: &Chunk, stage: Stage, wish: Wish) -> Option<Plot> {
        let Baked { address, .. } = match whole.square.level < FIRST_FAR_LEVEL {
            // Its buildings are not drawn yet, but they must be there when a merge ends.
            true if wish == Wish::Whole => self.fetch_if_quiet(chunk)?,
            true => self.supply.want(self.close_up_offset, &chunk.land, self.survey.most_bytes)?,
            false => chunk.land.of(self.island.bytes).into(),
        };
        let contents = whole.contents & Chunk::SHALLOWS;
        Some(Plot { contents, address, role: Role::Veil(stage), ..whole })
    }

    /// A gap shows only on an edge that faces the camera, beyond a neighbour that is finer.
    #[inline]
    fn skirts(&self, square: Square, block: &Block) -> u8 {
        let ([x, y, z], half_m) = (block.centre_m, block.half_width_m);
        // The neighbour's heights are not known here, so allow for a steep slope.
        let above_m = (z.abs() - block.half_height_m - half_m).max(0);
        let room_m2 = self.splits_m2[usize::from(square.level) % 8] - above_m * above_m;
        let bits = |towards_m: i32, aside_m: i32, axis: usize| {
            let [far_m, wide_m] = [towards_m.abs() - 3 * half_m, aside_m.abs() - half_m];
            let may_split = || far_m.max(0).pow(2) + wide_m.max(0).pow(2) < room_m2;
            let was_split = || {
                let neighbour = square.beside(axis, towards_m < 0);
                neighbour.is_some_and(|it| self.survey.blends.was_split(it))
            };
            u8::from(towards_m.abs() > half_m && (may_split() || was_split()))
                << u8::from(towards_m < 0)
        };
        bits(x, y, 0) | bits(y, x, 1) << 2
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

/// The edges of a morphing quarter that face the camera, and that are its parent's too.
fn outer_skirts(Square { column, row, level }: Square, block: &Block) -> u8 {
    let bits = |towards_m: i32, squares: u8| {
        let side = squares >> level & 1;
        u8::from(towards_m.abs() > block.half_width_m && u8::from(towards_m < 0) == side) << side
    };
    bits(block.centre_m[0], column) | bits(block.centre_m[1], row) << 2
}
