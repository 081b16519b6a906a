//! Changes of level that take a quarter of a second, so that the land never jumps.
//!
//! When a chunk gives way to its quarters, they start in its shape and move into their own, while
//! the chunk is drawn over them ever more faintly. A merge is the same backwards.

use updraft_island::ROOT_LEVEL;
use updraft_math::{clamp, to_integer};

use crate::plot::Square;
use crate::reach::TRIANGLE_LOAD;

/// A split takes this many frames. A merge takes half as many, since it makes room that is needed.
const FRAMES: u8 = 16;
/// While it lasts, a change costs about as much as this many triangles of land.
pub const CHANGE_TRIANGLES: u32 = 150;
const CHANGE_LOAD: f32 = CHANGE_TRIANGLES as f32 * TRIANGLE_LOAD;
const MOST_CHANGES: u8 = 7;
/// Every square above level 0.
const SQUARES: usize = (1 << (2 * ROOT_LEVEL)) / 3;

/// How far a chunk has given way to its quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage(u8);

impl Stage {
    /// It was out of view, so nobody can see it change.
    const UNSEEN: Self = Self(0);
    pub const WHOLE: Self = Self(1);
    /// The first frame of a split.
    pub const BEGUN: Self = Self(2);
    pub const SPLIT: Self = Self(1 + FRAMES);

    pub fn is_changing(self) -> bool {
        self > Self::WHOLE && self < Self::SPLIT
    }

    /// How much of the whole chunk is left, from 1 to 0.
    pub fn coarseness(self) -> f32 {
        f32::from(Self::SPLIT.0 - self.0) * (1.0 / FRAMES as f32)
    }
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
    /// Changes that go on from the last frame, that this frame has so far, and that it has begun.
    inherited: u8,
    changes: u8,
    begun: u8,
    /// How many changes the frame has room for.
    room: u8,
    /// Whether everything goes straight to its level in this frame.
    is_abrupt: bool,
}

impl Default for Blends {
    fn default() -> Self {
        let stages = [[Stage::UNSEEN; SQUARES]; 2];
        Self {
            stages,
            is_swapped: false,
            inherited: 0,
            changes: 0,
            begun: 0,
            room: 0,
            is_abrupt: true,
        }
    }
}

impl Blends {
    /// Begins a frame that would have about this load without any change.
    pub fn begin_frame(&mut self, load: f32) {
        self.is_swapped = !self.is_swapped;
        self.inherited = self.changes;
        self.room = to_integer(clamp((1.0 - load) * (1.0 / CHANGE_LOAD), 0.0, MOST_CHANGES.into()));
        self.is_abrupt = false;
    }

    /// Ends every change at once in this frame, as after a cut.
    pub fn skip(&mut self) {
        self.is_abrupt = true;
    }

    /// Forgets what has been noted in this frame, so that its land can be chosen again.
    pub fn clear(&mut self) {
        self.stages[usize::from(self.is_swapped)].fill(Stage::UNSEEN);
        (self.changes, self.begun) = (0, 0);
    }

    /// How many are under way in this frame.
    pub fn changes(&self) -> u8 {
        self.changes
    }

    /// Whether the last frame showed a square's quarters, and this one goes on from it.
    #[inline]
    pub fn was_split(&self, square: Square) -> bool {
        self.last(square) > Stage::WHOLE
    }

    /// A square's stage in this frame. A change waits until there is room for it.
    #[inline]
    pub fn stage(&self, square: Square, wish: Wish) -> Stage {
        let (last, under_way) = (self.last(square), self.inherited + self.begun);
        // A merge, or a split that is needed, may take one more than there is room for.
        let has_room = under_way < self.room + u8::from(wish != Wish::Finer);
        match wish {
            Wish::Whole if last <= Stage::WHOLE => Stage::WHOLE,
            Wish::Urgent if last == Stage::WHOLE => Stage::SPLIT,
            _ if last == Stage::UNSEEN => Stage::SPLIT,
            _ if !last.is_changing() && !has_room => last,
            Wish::Whole if (0..4).any(|it| self.was_split(square.quarter(it))) => last,
            Wish::Whole => Stage(last.0 - 2).max(Stage::WHOLE),
            Wish::Finer | Wish::Needed | Wish::Urgent => Stage(last.0 + 1).min(Stage::SPLIT),
        }
    }

    /// Notes the stage that a square is drawn at.
    #[inline]
    pub fn note(&mut self, square: Square, stage: Stage) {
        if stage.is_changing() {
            self.changes += 1;
            self.begun += u8::from(!self.last(square).is_changing());
        }
        if let Some(noted) = self.stages[usize::from(self.is_swapped)].get_mut(index(square)) {
            *noted = stage;
        }
    }

    #[inline]
    fn last(&self, square: Square) -> Stage {
        let last = self.stages[usize::from(!self.is_swapped)].get(index(square));
        last.copied().filter(|_| !self.is_abrupt).unwrap_or(Stage::UNSEEN)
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
        blends.begin_frame(load);
        blends.clear();
        let mut squares = squares(1);
        [(); 20].map(|()| {
            let square = squares.next().unwrap();
            let stage = blends.stage(square, wish);
            blends.note(square, stage);
            stage
        })
    }

    #[test]
    fn every_square_has_a_place_of_its_own() {
        assert!((0..=ROOT_LEVEL).rev().flat_map(squares).map(index).eq(0..SQUARES + 1024));
    }

    #[test]
    fn chunks_change_a_little_at_a_time_and_only_as_many_as_fit() {
        for (load, wish, most) in
            [(0.5, Wish::Finer, 8), (0.92, Wish::Finer, 4), (1.0, Wish::Needed, 1)]
        {
            let mut blends = Blends::default();
            let mut last = frame(&mut blends, load, Wish::Whole);
            for (wish, end) in [(wish, Stage::SPLIT), (Wish::Whole, Stage::WHOLE)] {
                for _ in 0..330 {
                    let stages = frame(&mut blends, load, wish);
                    assert!(stages.iter().filter(|it| it.is_changing()).count() <= most);
                    assert!(stages.iter().zip(last).all(|(now, then)| now.0.abs_diff(then.0) <= 2));
                    last = stages;
                }
                assert_eq!(last, [end; 20]);
            }
        }
    }

    #[test]
    fn a_full_frame_starts_no_split_that_can_wait() {
        let mut blends = Blends::default();
        frame(&mut blends, 1.0, Wish::Whole);
        assert_eq!(frame(&mut blends, 1.0, Wish::Finer), [Stage::WHOLE; 20]);
        assert_eq!(frame(&mut blends, 1.0, Wish::Urgent), [Stage::SPLIT; 20]);
    }
}
