//! Walks the quadtree, and chooses for each part of the land a level that suits its distance.

use updraft_geometry::Baked;
use updraft_island::{Chunk, FIRST_FAR_LEVEL, Island, ROOT_LEVEL, Water};
use updraft_math::nearest;
use updraft_pack::Supply;

use crate::Landscape;
use crate::blend::{Price, Stage, Wish, veil_cost};
use crate::plot::{Grove, Plot, Role, Square};
use crate::reach::Reach;
use crate::sight::{Block, Share, Sides, Sight};
use crate::survey::{ALL_WATER, Survey};
use crate::tally::{Tally, weighed};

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
}

impl Wish {
    /// What it asks of the quarters.
    fn ground(self) -> Ground {
        match self {
            Self::Needed | Self::Urgent => Ground::Needed,
            Self::Whole | Self::Finer => Ground::Welcome,
        }
    }
}

/// A chunk that may be in view, or whose buildings or trees may.
#[derive(Clone, Copy)]
struct Seen<'a> {
    index: u16,
    chunk: &'a Chunk,
    square: Square,
    block: Block,
    /// Those that it crosses.
    sides: Sides,
    distance_m2: i32,
}

impl Seen<'_> {
    fn is_near(&self) -> bool {
        self.square.level < FIRST_FAR_LEVEL
    }

    fn has_props(&self) -> bool {
        self.chunk.contents & Chunk::PROPS != 0
    }

    #[inline]
    fn plot(&self, role: Role, address: u32) -> Plot {
        let Self { index, chunk, square, distance_m2, .. } = *self;
        let contents = chunk.contents;
        Plot { chunk: index, square, contents, skirts: 0, role, address, distance_m2 }
    }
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
    trees_m2: i32,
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
            trees_m2: survey.tree_range_m.pow(2),
            survey,
        }
    }

    /// Adds all that is in view to the survey.
    #[inline]
    pub fn visit_island(&mut self) {
        let root = Square { column: 0, row: 0, level: ROOT_LEVEL };
        if let Some(seen) = self.look_at(0, root, Sides::ALL) {
            self.visit(&seen, Ground::Needed, Role::Still);
        }
    }

    /// Most chunks that are looked at are out of view, so this is all that they cost.
    #[inline(always)]
    fn look_at(&self, index: u16, square: Square, sides: Sides) -> Option<Seen<'a>> {
        let chunk = self.island.chunks.get(usize::from(index))?;
        let block = square.block(self.sight, chunk.lowest.get(), chunk.highest.get());
        let sides = self.sight.crossings(&block.widened(OVERHANG_M), sides)?;
        Some(Seen { index, chunk, square, block, sides, distance_m2: block.distance_m2() })
    }

    /// Adds a chunk or its quarters. False if land that it needs is not in RAM yet.
    #[inline(always)]
    fn visit(&mut self, seen: &Seen, ground: Ground, role: Role) -> bool {
        let Seen { square, distance_m2, .. } = *seen;
        if square.level == 1 && distance_m2 < self.trees_m2 {
            self.note_groves(seen);
        }
        let mut wish = Wish::Whole;
        // A quarter that is still blending in cannot split in its turn.
        if square.level > 0 && role == Role::Still {
            let last = self.survey.blends.last(square);
            wish = self.wish(square, distance_m2, last);
            let has_split = match last.settled(wish) {
                Some(Stage::WHOLE) => false,
                Some(_) => self.split(seen, wish.ground(), Stage::SPLIT),
                None => self.change(seen, wish),
            };
            if has_split {
                return true;
            }
        }
        self.add(seen, ground, role, wish)
    }

    /// Adds a chunk whole, whatever its `wish` was. False if it is not in RAM yet.
    #[inline(never)]
    fn add(&mut self, seen: &Seen, ground: Ground, role: Role, wish: Wish) -> bool {
        let Seen { index, chunk, square, ref block, sides, distance_m2 } = *seen;
        let Some(share) = self.share(seen) else { return true };
        if square.level > 0 {
            let stage = if wish == Wish::Whole { Stage::WHOLE } else { Stage::WAITING };
            self.survey.blends.note(square, stage);
        }
        let (is_near, contents) = (seen.is_near(), chunk.contents);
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
            Role::Quarter(_) => outer_skirts(square, block),
            Role::Still | Role::Veil(_) if square.level == 0 => 0,
            Role::Still | Role::Veil(_) => self.skirts(square, block),
        };
        let split_m2 = self.splits_m2[usize::from(square.level) % 8];
        let survey = &mut *self.survey;
        if !is_near || contents & (Chunk::PAVING | Chunk::SHALLOWS) != 0 {
            let [ahead_m, _] = self.sight.ahead.span_m(block);
            survey.water_from_m = survey.water_from_m.min(ahead_m);
            if !is_near || contents & Chunk::PAVING != 0 {
                survey.depthless_from_m = survey.depthless_from_m.min(ahead_m);
            }
        }
        survey.drawn = survey.drawn + Tally::of(chunk, square.level, share);
        if is_near || seen.has_props() {
            survey.triangles += u32::from(chunk.triangles.get());
        }
        if seen.has_props() && distance_m2 - distance_m2 / 8 < split_m2 {
            survey.nearing.push(index).ok();
        }
        let plots = if is_near { &mut survey.near } else { &mut survey.far };
        plots.push(Plot { skirts, ..seen.plot(role, address) }).ok();
        true
    }

    /// How much of a chunk's land and buildings is in view, if any is.
    #[inline]
    fn share(&self, seen: &Seen) -> Option<Share> {
        let overhang_m = if seen.has_props() { OVERHANG_M } else { 0 };
        self.sight.share(&seen.block.widened(overhang_m), seen.sides)
    }

    /// A chunk that has split stays so a little further off, so that it does not flicker.
    #[inline]
    fn wish(&self, square: Square, distance_m2: i32, last: Stage) -> Wish {
        let level = usize::from(square.level) % 8;
        let (split_m2, need_m2) = (self.splits_m2[level], self.needs_m2[level]);
        let leeway_m2 = if last.splits() { distance_m2 >> 3 } else { 0 };
        match distance_m2 {
            _ if distance_m2 - leeway_m2 >= split_m2 => Wish::Whole,
            _ if distance_m2 >= need_m2 => Wish::Finer,
            _ if distance_m2 >= need_m2 >> 2 => Wish::Needed,
            _ => Wish::Urgent,
        }
    }

    /// The indices and the squares of a chunk's quarters, in the order of the walk.
    #[inline(always)]
    fn quarters<'b>(&self, whole: &Seen<'b>) -> impl Iterator<Item = (u16, Square)> + use<'b> {
        let (Seen { chunk, square, .. }, [x, y, _]) = (*whole, whole.block.centre_m);
        let first = (u8::from(x > 0) | u8::from(y > 0) << 1) ^ self.walk as u8;
        let quarters = (0..4).map(move |turn| turn ^ first);
        quarters.map(move |it| (chunk.children[usize::from(it) % 4].get(), square.quarter(it)))
    }

    /// Notes those quarters of a chunk of level 1 whose trees may be in view.
    #[inline(never)]
    fn note_groves(&mut self, whole: &Seen) {
        for (index, square) in self.quarters(whole) {
            let chunk = self.island.chunks.get(usize::from(index));
            if let Some(&Chunk { species: species @ 1.., .. }) = chunk.filter(|_| index != 0)
                && let Some(Seen { sides, distance_m2, .. }) =
                    self.look_at(index, square, whole.sides)
                && distance_m2 < self.trees_m2
            {
                let grove = Grove { chunk: index, square, species, sides, distance_m2 };
                self.survey.groves.push(grove).ok();
            }
        }
    }

    /// Adds a chunk's quarters in its place. False if they are not ready, and then it adds no land.
    #[inline(never)]
    fn split(&mut self, whole: &Seen, ground: Ground, stage: Stage) -> bool {
        let role = if stage.is_changing() { Role::Quarter(stage) } else { Role::Still };
        let Survey { ref near, drawn, passing, .. } = *self.survey;
        let (near_plots, mut is_ready) = (near.len(), true);
        for (index, square) in self.quarters(whole) {
            if index == 0 {
                self.note_sea(square, ALL_WATER, whole.sides);
            } else if let Some(seen) = self.look_at(index, square, whole.sides) {
                is_ready &= self.visit(&seen, ground, role);
            }
        }
        if is_ready {
            self.survey.blends.note(whole.square, stage);
        } else {
            (self.survey.drawn, self.survey.passing) = (drawn, passing);
            self.survey.near.truncate(near_plots);
        }
        is_ready
    }

    /// Goes on with a change of level, or begins one if there is room. It adds the quarters, and the
    /// chunk too if it is fading over them. False if it adds no land, since the chunk is whole.
    #[inline(never)]
    fn change(&mut self, whole: &Seen, wish: Wish) -> bool {
        let share = self.share(whole);
        let (square, price) = (whole.square, self.price(whole, wish, share.unwrap_or(Share::NONE)));
        let stage = self.survey.blends.advance(square, wish, price);
        if !stage.splits() {
            self.survey.is_pressed |= wish == Wish::Needed && share.is_some();
            return false;
        }
        // If it has been whole until now, it can stay so for another frame.
        let may_wait = wish == Wish::Needed && stage.has_just_begun();
        let ground = if may_wait { Ground::Welcome } else { wish.ground() };
        let veil = if stage.is_changing() { self.veil(whole, stage, wish) } else { None };
        let Survey { drawn, passing, .. } = *self.survey;
        if !self.split(whole, ground, veil.map_or(Stage::SPLIT, |_| stage)) {
            return false;
        }
        let survey = &mut *self.survey;
        if let Some(veil) = veil {
            survey.blends.pay(square, stage, price);
            if stage.is_veiled() {
                let is_near = square.level <= FIRST_FAR_LEVEL;
                if is_near { &mut survey.near } else { &mut survey.far }.push(veil).ok();
            }
        }
        if wish == Wish::Whole {
            let merged = Tally::of(whole.chunk, square.level, share.unwrap_or(Share::NONE));
            survey.passing = passing + (survey.drawn - drawn - merged);
        }
        true
    }

    fn price(&self, whole: &Seen, wish: Wish, share: Share) -> Price {
        let Seen { chunk, square, ref block, .. } = *whole;
        let triangles = |chunk: &Chunk| u32::from(chunk.triangles.get());
        let children = chunk.children.iter().map(|index| usize::from(index.get()));
        let children = children.filter(|&index| index != 0 && wish != Wish::Whole);
        let fine: u32 =
            children.filter_map(|index| self.island.chunks.get(index)).map(triangles).sum();
        let is_behind_waiting = |axis: usize| {
            let nearer = square.beside(axis, block.centre_m[axis] < 0);
            block.centre_m[axis].abs() > block.half_width_m
                && nearer.is_some_and(|it| self.survey.blends.last(it) == Stage::WAITING)
        };
        Price {
            veil: veil_cost(block, self.pixels_at_a_metre),
            quarters: weighed(fine.saturating_sub(triangles(chunk)), share),
            is_out_of_turn: is_behind_waiting(0) || is_behind_waiting(1),
        }
    }

    /// The chunk as it fades over its quarters, if its land can be had.
    fn veil(&mut self, whole: &Seen, stage: Stage, wish: Wish) -> Option<Plot> {
        let chunk = whole.chunk;
        let Baked { address, .. } = match whole.is_near() {
            // Its buildings are not drawn yet, but they must be there when a merge ends.
            true if wish == Wish::Whole => self.fetch_if_quiet(chunk)?,
            true => self.supply.want(self.close_up_offset, &chunk.land, self.survey.most_bytes)?,
            false => chunk.land.of(self.island.bytes).into(),
        };
        let contents = chunk.contents & Chunk::SHALLOWS;
        Some(Plot { contents, ..whole.plot(Role::Veil(stage), address) })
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
                neighbour.is_some_and(|it| self.survey.blends.last(it).splits())
            };
            u8::from(towards_m.abs() > half_m && (may_split() || was_split()))
                << u8::from(towards_m < 0)
        };
        bits(x, y, 0) | bits(y, x, 1) << 2
    }

    /// A chunk's land, if that and its buildings can be had. What they take comes on top of the
    /// frame's allowance, so that nothing needed has to wait for them.
    #[inline(never)]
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

    #[inline(never)]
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
