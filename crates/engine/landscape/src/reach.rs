//! How far off the land and its plants are drawn finely: what a frame's budget is spent on.
//!
//! Everything else in a frame is drawn whatever it costs, and this takes up what is left.

use updraft_island::{CELL_M, CHUNK_CELLS, CHUNK_TEXELS};
use updraft_math::{clamp, max, min, to_integer};

use crate::effort::FULL_WORDS;
use crate::{Load, View};

/// At the usual reach, a chunk gives way to its quarters once a texel would be this many pixels
/// across. Its shape is then wrong by a pixel or two.
const TEXEL_PIXELS: f32 = 6.1;
const FINEST_TEXEL_M: f32 = CELL_M * CHUNK_CELLS as f32 / (CHUNK_TEXELS - 1) as f32;
const LEAST: f32 = 0.35;
const MOST: f32 = 8.0;
/// How much of any reach beyond the usual goes to the finest land, which is dear, and to the rest.
const NEAR_GAIN: f32 = 0.15;
const FAR_GAIN: f32 = 0.6;
/// By this reach the rest has texels of under two pixels, so the two gains change places.
const FAR_ENOUGH: f32 = 5.0;
/// Trees shrink within this of the camera. Below a crowded reach they do so sooner, by this much for
/// each whole one less.
const NEAR_TREES_M: f32 = 40.0;
const CROWDED: f32 = 0.55;
const NEARER_TREES_M: f32 = 160.0;
/// Above a crowded reach, the tallest trees gain this much more from it, so that far woods have crowns.
const FAR_TREES_GAIN: f32 = 0.8;
/// Part of a split screen loses this share of its buildings for each whole one below a crowded reach.
const FEWER_BUILDINGS: f32 = 2.5;
/// While it swamps the stream, its land is also coarser by this share for each whole one below that.
const COARSER_LAND: f32 = 3.0;
/// Undergrowth begins at this reach, and stands this much further off for each whole one more.
const UNDERGROWTH_FROM: f32 = 0.6;
const UNDERGROWTH_M: f32 = 70.0;
const MOST_UNDERGROWTH_M: f32 = 80.0;
/// Smooth edges cost much at once, so they stay until the reach is well below where they began.
const SMOOTH_FROM: f32 = 2.6;
const SMOOTH_UNTIL: f32 = 1.5;
/// Below the usual reach, far land has hard edges for this far for each whole one less.
const HARD_EDGES_M: f32 = 2200.0;

/// A view with this many triangles of near land and buildings has about the usual reach.
const USUAL_TRIANGLES: f32 = 2500.0;
/// The most that one more triangle of land is likely to add to the load, and the least that one
/// fewer takes off.
pub(crate) const TRIANGLE_LOAD: f32 = 0.000_26;
const TRIANGLE_RELIEF: f32 = 0.000_17;
/// The reach shrinks by this share in each frame that a split which is needed does not fit.
const YIELDING: f32 = 0.02;
/// The reach grows only while the load has stayed under this, so that chunks do not flicker.
const ROOMY: f32 = 0.978;
/// How fast a peak in the load is forgotten, in each frame.
const FORGETTING: f32 = 0.004;
/// The share that the reach grows by in a frame, for each share of the budget that is free.
const GROWTH: f32 = 0.4;
/// The most that the reach grows in a frame, and shrinks: trees grow, and do not appear.
const MOST_GROWTH: f32 = 0.035;
const MOST_SHRINKING: f32 = 0.04;
/// A frame with this load would be late, so it is worth choosing its land again.
const ALARMING: f32 = 1.04;
/// A load like this comes from a town that has swung into view. Only a reach below the usual one makes
/// near land much coarser, so a longer one is given up at once.
const DIRE: f32 = 1.13;
/// The reach moves the CPU's load little, so it has to move far for a load that is above this.
const CPU_ALARMING: f32 = 1.025;
/// Above this, a pak's turn would hardly fit the field.
const CPU_LATE: f32 = 1.05;
/// After a cut for the CPU, the reach waits this long to see what that has done.
const PATIENCE_FRAMES: u8 = 3;
/// A budget that is spent stays so until the reach is back at this.
const RECOVERED: f32 = 0.6;
/// A frame with this load at the least reach has something large in front of its land, which is then
/// drawn bare until the reach is back at the second figure.
const SMOTHERING: f32 = 1.065;
const UNCOVERED: f32 = 0.45;
/// With the first load the RDP's stream is four fifths full. What can be spared then stays out until
/// the load has been under the second for so many frames.
pub(crate) const SWAMPING: f32 = 1.2;
const DRAINED: f32 = 1.05;
const SWAMPED_FRAMES: u8 = 30;

/// A multiple of the usual distances.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Reach(f32);

impl Reach {
    /// What suits a busy view.
    pub const USUAL: Self = Self(1.0);
    pub(crate) const LEAST: Self = Self(LEAST);
    /// Within this, land that is a level too coarse would be noticed at once.
    pub(crate) const NEEDED: Self = Self(0.7);

    /// A guess for a view that has not been measured, from its triangles at the usual reach.
    pub(crate) fn guess(triangles: u32, view: &View) -> Self {
        let share = triangles as f32 / (USUAL_TRIANGLES * view.viewport().share());
        Self::USUAL.times(max(3.0 - 2.0 * share, 1.0) / max(share, 1.0))
    }

    /// The multiple.
    pub fn get(self) -> f32 {
        self.0
    }

    pub(crate) fn times(self, factor: f32) -> Self {
        Self(clamp(self.0 * factor, LEAST, MOST))
    }

    /// A chunk of level 1 splits within twice the first. One of level 2 splits within four times the
    /// second, and each coarser one twice as far away again.
    pub(crate) fn splits_m(self, view: &View) -> [f32; 2] {
        let (first, then) = (clamp(self.0, 1.0, FAR_ENOUGH) - 1.0, max(self.0 - FAR_ENOUGH, 0.0));
        [(NEAR_GAIN, FAR_GAIN), (FAR_GAIN, NEAR_GAIN)].map(|(gain, later_gain)| {
            usual_m(view) * (min(self.0, 1.0) + gain * first + later_gain * then)
        })
    }

    pub(crate) fn trees_m(self, view: &View) -> f32 {
        usual_m(view) * (2.2 * self.0 + FAR_TREES_GAIN * max(self.0 - CROWDED, 0.0))
    }

    pub(crate) fn woods_m(self, view: &View) -> f32 {
        1.4 * usual_m(view) * self.0
    }

    /// A view's share of the room for buildings. On a split screen the craft and the course
    /// can take so much that a crowded reach has to give up the farther ones too.
    pub(crate) fn buildings_share(self, view: &View) -> f32 {
        let viewport = view.viewport();
        let crowding = if viewport.is_whole() { 0.0 } else { max(CROWDED - self.0, 0.0) };
        viewport.share() * (1.0 - FEWER_BUILDINGS * crowding)
    }

    /// The share of [`Reach::splits_m`] that is left to part of a split screen that swamps the stream.
    pub(crate) fn swamped_share(self) -> f32 {
        1.0 - COARSER_LAND * max(CROWDED - self.0, 0.0)
    }

    /// Whether it is so short that a small view must give up more than distance.
    pub(crate) fn is_crowded(self) -> bool {
        self.0 < CROWDED
    }

    /// Whether there is nothing more to give up.
    pub(crate) fn is_least(self) -> bool {
        self.0 <= LEAST
    }

    /// Within this, a tree shrinks as the camera nears it, or it would be a blur across the screen
    /// that costs the RDP milliseconds.
    pub(crate) fn near_trees_m(self) -> f32 {
        NEAR_TREES_M + max(CROWDED - self.0, 0.0) * NEARER_TREES_M
    }

    /// Whether there is room to smooth the edges of near land, given whether the last frame did.
    pub(crate) fn smooths_edges(self, did: bool) -> bool {
        self.0 > if did { SMOOTH_UNTIL } else { SMOOTH_FROM }
    }

    pub(crate) fn hard_edges_m(self) -> f32 {
        max(1.0 - self.0, 0.0) * HARD_EDGES_M
    }

    pub(crate) fn undergrowth_m(self) -> f32 {
        clamp((self.0 - UNDERGROWTH_FROM) * UNDERGROWTH_M, 0.0, MOST_UNDERGROWTH_M)
    }
}

/// The distance at which the finest texel has [`TEXEL_PIXELS`].
fn usual_m(view: &View) -> f32 {
    FINEST_TEXEL_M * view.pixels_at_a_metre() / TEXEL_PIXELS
}

/// Steers one camera's reach, so that its frames fill the budget and no more.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    pub reach: Reach,
    /// The greatest load of late.
    peak: f32,
    /// The CPU's load in the frame before the one that was measured last.
    earlier_cpu: f32,
    /// The frames until the CPU's load may cut the reach again.
    patience: u8,
    /// Whether the CPU has no time left even to blend the changes of level that such a cut brings.
    pub is_hasty: bool,
    /// Whether even the least reach has been too much of late, so that waves and cloud must go too.
    pub is_spent: bool,
    /// Whether even that has left too many pixels to draw, so that the land must do without its grain.
    pub is_smothered: bool,
    /// Above 0 while the stream has lately been close to overflowing.
    pub swamped_frames: u8,
    /// The triangles of land in the frame that was measured last, and in the one after it. There
    /// are none for a frame from before a cut.
    triangles: [Option<u32>; 2],
    /// Likewise, about how many words of the stream their land took.
    words: [Option<u32>; 2],
}

impl Default for Budget {
    fn default() -> Self {
        Self::starting_at(Reach::USUAL)
    }
}

impl Budget {
    /// For a view that earlier frames say nothing of.
    pub fn starting_at(reach: Reach) -> Self {
        Self {
            reach,
            peak: 0.0,
            earlier_cpu: 0.0,
            patience: 0,
            is_hasty: false,
            is_spent: false,
            is_smothered: false,
            swamped_frames: 0,
            triangles: [None; 2],
            words: [None; 2],
        }
    }

    /// The load of a frame with so many triangles of land, given the `load` that was measured last.
    pub fn predict(&self, load: f32, triangles: u32) -> Option<f32> {
        let more = triangles as f32 - self.triangles[0]? as f32;
        Some(load + more * if more > 0.0 { TRIANGLE_LOAD } else { TRIANGLE_RELIEF })
    }

    /// Cuts the reach at once if a frame with this load would be late, and says whether it has.
    pub fn retreat(&mut self, load: f32) -> bool {
        let before = self.reach;
        if load > DIRE {
            self.reach = Reach(min(self.reach.0, Reach::USUAL.0));
        }
        if load > ALARMING {
            self.cut(load);
        }
        self.reach < before
    }

    /// How many triangles a frame with this load has to lose, if it is not to be late.
    pub fn excess(load: f32) -> u32 {
        to_integer((load - ALARMING) * (1.0 / TRIANGLE_RELIEF))
    }

    fn cut(&mut self, load: f32) {
        // A long reach has much to lose before the land changes.
        let (slope, least) = if self.reach.0 > FAR_ENOUGH / 2.0 { (4.0, 0.4) } else { (2.0, 0.7) };
        self.reach = self.reach.times(max(1.0 - slope * (load - 1.0), least));
    }

    /// Notes how full the stream was, before a frame's land is chosen. A view recovers `lag_frames`
    /// late, so that several do not all take up their land at once.
    pub fn watch_stream(&mut self, drawing: f32, lag_frames: u8) {
        let limit = if self.swamped_frames > 0 { DRAINED } else { SWAMPING };
        self.swamped_frames = match drawing > limit {
            true => SWAMPED_FRAMES + lag_frames,
            false => self.swamped_frames.saturating_sub(1),
        };
    }

    /// Notes about how many words of the stream a frame's land is to take.
    pub fn note_words(&mut self, words: u32) {
        self.words = [self.words[1], Some(words)];
    }

    /// How many more that was than for the frame before.
    pub fn gained_words(&self) -> u32 {
        let [Some(before), Some(after)] = self.words else { return 0 };
        after.saturating_sub(before)
    }

    /// The stream's load in a frame whose land takes so many `words`, given the `load` that was
    /// measured last and the words that other views have gained since.
    pub fn predict_stream(&self, load: f32, words: u32, others_words: u32) -> f32 {
        let gained = self.words[0].map_or(0, |measured| words.saturating_sub(measured));
        load + (gained + others_words) as f32 * (1.0 / FULL_WORDS)
    }

    /// Makes room for land that is needed.
    pub fn give_way(&mut self) {
        self.reach = self.reach.times(1.0 - YIELDING);
    }

    /// Notes a frame that is to be drawn, and sets the reach for the next. `growth` is the share of
    /// its usual rate that it may grow at.
    pub fn follow(&mut self, predicted: Option<Load>, triangles: u32, growth: f32) {
        self.triangles = [self.triangles[1], Some(triangles)];
        let Some(Load { drawing, cpu }) = predicted else { return };
        // A frame in which the CPU had something extra to do says nothing of the next.
        let cpu = min(cpu, core::mem::replace(&mut self.earlier_cpu, cpu));
        let load = max(drawing, cpu);
        self.is_spent |= self.reach.is_least() && (drawing > ALARMING || cpu > CPU_ALARMING);
        self.is_spent &= self.reach.0 < RECOVERED;
        self.is_smothered |= self.reach.is_least() && drawing > SMOTHERING;
        self.is_smothered &= self.reach.0 < UNCOVERED;
        self.peak = max(load, min(self.peak - FORGETTING, 1.0));
        self.patience = self.patience.saturating_sub(1);
        self.is_hasty = cpu > CPU_LATE;
        if cpu > CPU_ALARMING && self.patience == 0 {
            self.patience = PATIENCE_FRAMES;
            // Choosing this frame's land again would only add to the CPU's time.
            self.cut(1.0 + 2.0 * (cpu - 1.0));
        } else if load > 1.0 {
            self.reach = self.reach.times(1.0 - min(load - 1.0, MOST_SHRINKING));
        } else if self.peak < ROOMY {
            self.reach =
                self.reach.times(1.0 + growth * min(GROWTH * (1.0 - self.peak), MOST_GROWTH));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loads of frames whose land comes in whole chunks, and which are measured two frames late.
    fn loads(budget: &mut Budget, other_load: f32) -> [f32; 600] {
        let triangles = |budget: &Budget| 128 * to_integer::<u32>(10.0 * budget.reach.get());
        let load = |budget: &Budget| other_load + 0.0002 * triangles(budget) as f32;
        let mut waiting = [load(budget); 2];
        [(); 600].map(|()| {
            budget.retreat(budget.predict(waiting[0], triangles(budget)).unwrap_or_default());
            let (predicted, drawn) = (budget.predict(waiting[0], triangles(budget)), load(budget));
            let predicted = predicted.map(|drawing| Load { drawing, cpu: 0.5 });
            budget.follow(predicted, triangles(budget), 1.0);
            waiting = [waiting[1], drawn];
            drawn
        })
    }

    #[test]
    fn the_reach_comes_to_rest_just_inside_the_budget_whatever_else_is_drawn() {
        let mut budget = Budget::default();
        for other_load in [0.3, 0.8, 0.55, 0.7, 0.4] {
            let loads = loads(&mut budget, other_load);
            assert!(loads[12..].iter().all(|&load| load < 1.03), "{other_load}: {loads:?}");
            assert!(loads[400..].iter().all(|&load| load == loads[599]), "{other_load}: {loads:?}");
            assert!((0.94..=1.0).contains(&loads[599]), "{other_load}: {}", loads[599]);
        }
    }

    /// The budget after frames with these loads and no change in their land.
    fn after(mut budget: Budget, loads: &[(f32, f32)]) -> Budget {
        budget.triangles = [Some(0); 2];
        for &(drawing, cpu) in loads {
            budget.follow(Some(Load { drawing, cpu }), 0, 0.0);
        }
        budget
    }

    #[test]
    fn one_slow_frame_of_the_cpus_leaves_the_reach_alone_and_two_cut_it() {
        let (calm, slow) = ((0.9, 0.9), (0.9, 1.1));
        assert_eq!(after(Budget::default(), &[calm, slow, calm, slow]).reach, Reach::USUAL);
        let pressed = after(Budget::default(), &[calm, slow, slow]);
        assert!(pressed.reach.get() < 0.8 && pressed.is_hasty);
        assert!(!after(pressed, &[calm]).is_hasty);
    }

    #[test]
    fn a_town_that_swings_into_view_ends_a_long_reach_at_once() {
        let after = |load| {
            let mut budget = Budget::starting_at(Reach(2.4));
            budget.retreat(load);
            budget.reach.get()
        };
        assert!(after(1.0) == 2.4 && after(1.1) > 1.8 && after(1.4) <= Reach::NEEDED.get());
    }

    #[test]
    fn a_budget_is_spent_from_when_the_least_reach_is_too_much_until_the_reach_is_back() {
        assert!(!after(Budget::default(), &[(1.1, 0.5); 5]).is_spent);
        let mut budget = after(Budget::default(), &[(1.1, 0.5); 40]);
        assert!(budget.is_spent && after(budget.clone(), &[(0.8, 0.5); 40]).is_spent);
        loads(&mut budget, 0.6);
        assert!(!budget.is_spent);
    }

    #[test]
    fn a_nearly_full_stream_is_remembered_for_long_enough_not_to_flicker() {
        let mut budget = Budget::default();
        let stages = [(1.15, 60), (1.3, 1), (1.1, 90), (1.0, 35), (1.0, 5), (1.15, 60)];
        let swamped = stages.map(|(drawing, frames)| {
            (0..frames).for_each(|_| budget.watch_stream(drawing, 10));
            budget.swamped_frames > 0
        });
        assert_eq!(swamped, [false, true, true, true, false, false]);
    }

    #[test]
    fn what_other_views_have_just_gained_counts_towards_swamping_the_stream() {
        let mut budget = Budget::default();
        assert_eq!(budget.predict_stream(0.95, 9000, 0), 0.95, "its earlier land is not known");
        budget.note_words(4000);
        budget.note_words(4500);
        assert_eq!(budget.gained_words(), 500);
        let swamps = |others_words| budget.predict_stream(0.95, 10_000, others_words) > SWAMPING;
        assert!(!swamps(0) && swamps(6000));
        budget.note_words(3000);
        assert_eq!(budget.gained_words(), 0);
    }

    #[test]
    fn only_drawing_that_is_far_too_slow_at_the_least_reach_smothers_the_land() {
        for loads in [(1.06, 0.5), (0.9, 1.3)] {
            assert!(!after(Budget::default(), &[loads; 60]).is_smothered);
        }
        let mut budget = after(Budget::default(), &[(1.2, 0.5); 40]);
        assert!(after(budget.clone(), &[(0.99, 0.5); 40]).is_smothered);
        loads(&mut budget, 0.6);
        assert!(!budget.is_smothered);
    }
}
