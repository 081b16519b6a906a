//! Changes of level that take a quarter of a second, so that the land never jumps.
//!
//! When a chunk gives way to its quarters, they start in its shape and move into their own, while
//! the chunk is drawn over them as an ever fainter veil. A merge is the same backwards.

use updraft_island::ROOT_LEVEL;
use updraft_math::{Magnitude, Vec3, max, min, to_integer};

use crate::Viewport;
use crate::plot::Square;
use crate::reach::TRIANGLE_LOAD;
use crate::sight::Block;

/// A split takes this many frames. A merge takes half as many, since it makes room that is needed.
const FRAMES: u8 = 16;
/// Veils may take a frame this far over its budget, since they soon pass.
const MOST_LOAD: f32 = 1.04;
/// However empty the frame, veils cost no more than this many triangles of land.
const MOST_ROOM: f32 = 1500.0;
/// Views that share the screen may all begin the same changes in one frame, so each takes this share.
const SHARED_ROOM: f32 = 0.5;
/// A veil's own triangles, and the pixels of it that cost as much as one more.
const VEIL_TRIANGLES: u32 = 90;
const PIXELS_TO_A_TRIANGLE: f32 = 70.0;
/// Every square above level 0.
const SQUARES: usize = (1 << (2 * ROOT_LEVEL)) / 3;

/// How far a chunk has given way to its quarters: a step from 1, for whole, and two flags. It is one
/// byte, since each frame clears one for every square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage(u8);

impl Stage {
    /// It was out of view, so nobody can see it change.
    const UNSEEN: Self = Self(0);
    pub const WHOLE: Self = Self(1);
    /// Whole, until there is room to split.
    pub const WAITING: Self = Self(Self::WHOLE.0 | 0x80);
    pub const SPLIT: Self = Self(1 + FRAMES);
    const VEILED: u8 = 0x40;

    fn step(self) -> u8 {
        self.0 % Self::VEILED
    }

    /// Whether there was room for a veil when the change began. If not, only the shape blends.
    pub fn is_veiled(self) -> bool {
        self.0 & Self::VEILED != 0
    }

    /// The stage after this one, unless that takes a change of level: see [`Blends::advance`].
    #[inline]
    pub fn settled(self, wish: Wish) -> Option<Self> {
        match wish {
            Wish::Whole => (!self.splits()).then_some(Self::WHOLE),
            _ if self == Self::UNSEEN || self == Self::SPLIT => Some(Self::SPLIT),
            Wish::Urgent if !self.is_changing() => Some(Self::SPLIT),
            Wish::Finer | Wish::Needed | Wish::Urgent => None,
        }
    }

    /// Whether its quarters are drawn.
    pub fn splits(self) -> bool {
        self.step() > Self::WHOLE.step()
    }

    /// Whether this is the first frame of a split.
    pub fn has_just_begun(self) -> bool {
        self.step() == Self::WHOLE.step() + 1
    }

    pub fn is_changing(self) -> bool {
        self.splits() && self.step() < Self::SPLIT.step()
    }

    /// How much of the whole chunk is left, from 1 to 0.
    pub fn coarseness(self) -> f32 {
        f32::from(Self::SPLIT.step() - self.step()) * (1.0 / FRAMES as f32)
    }
}

/// About how many triangles of land cost as much as the veil of a chunk that fills this box.
pub fn veil_cost(block: &Block, pixels_at_a_metre: f32) -> u32 {
    let centre_m = Vec3::from(block.centre_m.map(|it| it as f32));
    let (width_m, distance_m) = (2.0 * block.half_width_m as f32, max(centre_m.magnitude(), 1.0));
    // The land seldom fills the box's height.
    let height_m = width_m * centre_m.z.abs() / distance_m + block.half_height_m as f32;
    let [across, down] = [width_m, height_m].map(|it| it * pixels_at_a_metre / distance_m);
    let pixels = min(across, 320.0) * min(down, 240.0);
    VEIL_TRIANGLES + to_integer::<u32>(pixels * (1.0 / PIXELS_TO_A_TRIANGLE))
}

/// What a change adds to a frame, in triangles of land.
#[derive(Clone, Copy, Default)]
pub struct Price {
    /// While it lasts: see [`veil_cost`].
    pub veil: u32,
    /// For good, if it is a split.
    pub quarters: u32,
    /// Whether a nearer neighbour is still whole. Skirts close no gap behind a coarser chunk.
    pub is_out_of_turn: bool,
}

/// What a chunk's distance asks of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Whole,
    /// Its quarters would look better.
    Finer,
    /// It looks coarse.
    Needed,
    /// It is so near that the camera may be inside it.
    Urgent,
}

/// The stage of each chunk that one camera sees.
pub struct Blends {
    /// For the last frame and for this one, which change places.
    stages: [[Stage; SQUARES]; 2],
    is_swapped: bool,
    /// What this frame's veils cost, in triangles of land, and what the changes that it begins do.
    cost: u32,
    begun: u32,
    /// What the frame has room for, beside the last one's veils.
    room: u32,
    /// Whether a split that is needed goes ahead even with no room.
    is_forced: bool,
}

impl Default for Blends {
    fn default() -> Self {
        let stages = [[Stage::UNSEEN; SQUARES]; 2];
        Self { stages, is_swapped: false, cost: 0, begun: 0, room: 0, is_forced: false }
    }
}

impl Blends {
    /// Begins a frame that would have about this load without any veil. It `is_forced` to make the
    /// splits that are needed if it could make no more room for them.
    pub fn begin_frame(&mut self, load: f32, viewport: Viewport, is_forced: bool) {
        self.is_forced = is_forced;
        self.is_swapped = !self.is_swapped;
        let room = min((MOST_LOAD - load) * (1.0 / TRIANGLE_LOAD), MOST_ROOM);
        let room: u32 = to_integer(if viewport.is_whole() { room } else { SHARED_ROOM * room });
        self.room = room.saturating_sub(self.cost);
    }

    /// Ends every change at once in this frame, as after a cut.
    pub fn skip(&mut self) {
        self.stages[usize::from(!self.is_swapped)].fill(Stage::UNSEEN);
    }

    /// Ends the changes that are under way, and lets splits merge at once. Unlike [`Blends::skip`],
    /// it leaves a chunk that is waiting for room to wait.
    #[cold]
    pub fn hasten(&mut self) {
        let last = &mut self.stages[usize::from(!self.is_swapped)];
        last.iter_mut().filter(|stage| stage.splits()).for_each(|stage| *stage = Stage::UNSEEN);
        self.room = 0;
    }

    /// Forgets what has been noted in this frame, so that its land can be chosen again.
    pub fn clear(&mut self) {
        self.stages[usize::from(self.is_swapped)].fill(Stage::UNSEEN);
        (self.cost, self.begun) = (0, 0);
    }

    /// What this frame's veils cost, in triangles of land.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The stage of a square that is not [`Stage::settled`]. A split waits until there is room for it,
    /// and for its veil too unless it is needed. A merge waits for those of its quarters.
    pub fn advance(&self, square: Square, wish: Wish, price: Price) -> Stage {
        let (last, Price { veil, quarters, is_out_of_turn }) = (self.last(square), price);
        let (is_new, needed) = (!last.is_changing(), self.begun + quarters);
        let is_veiled = if is_new { needed + veil <= self.room } else { last.is_veiled() };
        let waits = match wish {
            Wish::Whole => (0..4).any(|it| self.last(square.quarter(it)).splits()),
            Wish::Finer => is_new && (is_out_of_turn || !is_veiled),
            Wish::Needed => is_new && (is_out_of_turn || needed > self.room) && !self.is_forced,
            Wish::Urgent => false,
        };
        let next = match wish {
            _ if waits => return last,
            Wish::Whole => Stage((last.step() - 2).max(Stage::WHOLE.0)),
            Wish::Finer | Wish::Needed | Wish::Urgent => Stage(last.step() + 1),
        };
        if is_veiled && next.is_changing() { Stage(next.0 | Stage::VEILED) } else { next }
    }

    /// Notes that a square is changing, at this price.
    pub fn pay(&mut self, square: Square, stage: Stage, Price { veil, quarters, .. }: Price) {
        let veil = if stage.is_veiled() { veil } else { 0 };
        self.cost += veil;
        self.begun += if self.last(square).is_changing() { 0 } else { veil + quarters };
    }

    /// Notes the stage that a square is drawn at.
    #[inline]
    pub fn note(&mut self, square: Square, stage: Stage) {
        if let Some(noted) = self.stages[usize::from(self.is_swapped)].get_mut(index(square)) {
            *noted = stage;
        }
    }

    /// The stage that the last frame drew a square at, if this one goes on from it.
    #[inline]
    pub fn last(&self, square: Square) -> Stage {
        let last = self.stages[usize::from(!self.is_swapped)].get(index(square));
        last.copied().unwrap_or(Stage::UNSEEN)
    }
}

/// The coarsest level comes first, and each is in rows. Level 0 lies beyond the end.
#[inline]
fn index(Square { column, row, level }: Square) -> usize {
    let side_bits = ROOT_LEVEL - level;
    let first = (0x5555 >> (16 - 2 * side_bits)) as usize;
    first + (usize::from(row >> level) << side_bits) + usize::from(column >> level)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares(level: u8) -> impl Iterator<Item = Square> {
        let steps = move || (0..32).step_by(1 << level);
        steps().flat_map(move |row| steps().map(move |column| Square { column, row, level }))
    }

    /// One frame in which twenty chunks have the same wish.
    fn frame(blends: &mut Blends, load: f32, wish: Wish) -> [Stage; 20] {
        frame_in(Viewport::whole(false), blends, load, wish)
    }

    fn frame_in(viewport: Viewport, blends: &mut Blends, load: f32, wish: Wish) -> [Stage; 20] {
        blends.begin_frame(load, viewport, false);
        blends.clear();
        let mut squares = squares(1);
        [(); 20].map(|()| {
            let square = squares.next().unwrap();
            let price = Price {
                veil: 100,
                quarters: if wish == Wish::Whole { 0 } else { 30 },
                ..Price::default()
            };
            let stage = blends.last(square).settled(wish);
            let stage = stage.unwrap_or_else(|| blends.advance(square, wish, price));
            if stage.is_changing() {
                blends.pay(square, stage, price);
            }
            blends.note(square, stage);
            stage
        })
    }

    #[test]
    fn every_square_has_a_place_of_its_own() {
        assert!((0..=ROOT_LEVEL).rev().flat_map(squares).map(index).eq(0..SQUARES + 1024));
    }

    #[test]
    fn a_view_that_shares_the_screen_begins_half_as_many_changes() {
        let quarter = Viewport::new([0, 0, 160, 120], false).unwrap();
        let begun = [Viewport::whole(false), quarter].map(|viewport| {
            let mut blends = Blends::default();
            frame_in(viewport, &mut blends, 0.75, Wish::Whole);
            let stages = frame_in(viewport, &mut blends, 0.75, Wish::Finer);
            stages.iter().filter(|stage| stage.is_changing()).count()
        });
        assert_eq!(begun, [8, 4]);
    }

    #[test]
    fn haste_ends_the_changes_under_way_and_lets_no_waiting_chunk_split() {
        let mut blends = Blends::default();
        let [changing, waiting] = [0, 2].map(|column| Square { column, row: 0, level: 1 });
        blends.note(changing, Stage(5 | Stage::VEILED));
        blends.note(waiting, Stage::WAITING);
        blends.begin_frame(1.1, Viewport::whole(false), false);
        blends.hasten();
        assert_eq!(blends.last(changing).settled(Wish::Finer), Some(Stage::SPLIT));
        assert_eq!(blends.last(changing).settled(Wish::Whole), Some(Stage::WHOLE));
        assert_eq!(blends.last(waiting).settled(Wish::Finer), None);
    }

    #[test]
    fn chunks_change_a_little_at_a_time_with_only_as_many_veils_as_fit() {
        for (load, wish, most) in
            [(0.5, Wish::Finer, 15), (1.0, Wish::Finer, 1), (1.03, Wish::Needed, 0)]
        {
            let mut blends = Blends::default();
            let mut last = frame(&mut blends, load, Wish::Whole);
            for (wish, end) in [(wish, Stage::SPLIT), (Wish::Whole, Stage::WHOLE)] {
                for _ in 0..330 {
                    let stages = frame(&mut blends, load, wish);
                    assert!(stages.iter().filter(|it| it.is_veiled()).count() <= most);
                    assert!(
                        stages
                            .iter()
                            .zip(last)
                            .all(|(now, then)| now.step().abs_diff(then.step()) <= 2)
                    );
                    last = stages;
                }
                assert_eq!(last, [end; 20]);
            }
        }
    }

    #[test]
    fn a_full_frame_starts_no_split_that_can_wait() {
        let mut blends = Blends::default();
        frame(&mut blends, 1.03, Wish::Whole);
        assert_eq!(frame(&mut blends, 1.03, Wish::Finer), [Stage::WHOLE; 20]);
        assert_eq!(frame(&mut blends, 1.04, Wish::Needed), [Stage::WHOLE; 20]);
        assert_eq!(frame(&mut blends, 1.03, Wish::Urgent), [Stage::SPLIT; 20]);
    }
}
