//! What is kept about one camera's land from one frame to the next.

use updraft_math::{Vec3, max};

use crate::reach::{Budget, Reach, SWAMPING};
use crate::sight::Sight;
use crate::sky::Clouds;
use crate::survey::{Dressing, Survey};
use crate::surveyor::Walk;
use crate::{Detail, Landscape, Load};

/// What a frame may fetch for land and buildings. The cartridge takes 11 ms over it, while the
/// CPU builds the rest of the list.
const MOST_BYTES: u32 = 56 * 1024;
/// The same just after a cut, when new models and art need their share.
const MOST_BYTES_AT_A_CUT: u32 = 20 * 1024;
/// What it may fetch besides, of land that is finer than it has to be.
const WELCOME_BYTES: u32 = 28 * 1024;
/// A camera that moves this far in a frame has cut, as has one that turns by 25°.
const CUT_M: f32 = 40.0;
const CUT_COSINE: f32 = 0.9;
/// A picture that grows or shrinks by this share in a frame is zooming.
const QUICK_ZOOM: f32 = 0.02;
/// After a cut, only this share of the reach that the view seems to have room for is taken.
const CAUTION: f32 = 0.6;
/// A camera that looks this steeply down, or turns by this much in a frame, may be about to see far
/// more than it does now. Its reach grows by only this share of the usual.
const STEEP_SINE: f32 = 0.45;
const SWING_COSINE: f32 = 0.999_7;
const WARY_GROWTH: f32 = 0.2;
/// Each part of a split screen recovers from a swamped stream this long after the one before.
const LAG_FRAMES: u8 = 10;
/// From this height, ground that is looked down on hides next to nothing.
const LOFTY_M: f32 = 60.0;

/// What one camera remembers.
#[derive(Default)]
pub struct Vantage {
    budget: Budget,
    eye_m: Vec3,
    forward: Vec3,
    pixels_at_a_metre: f32,
    /// The last frame's predicted load, without its veils, if there was a prediction.
    load: Option<f32>,
    /// Whether the last frame had to do without something.
    pub(crate) is_behind: bool,
    /// Whether the land has been out of sight since it was last drawn.
    is_shut_in: bool,
    /// Whether the last frame had no deadline.
    was_at_leisure: bool,
    /// Whether the view is about to change: see [`WARY_GROWTH`].
    is_wary: bool,
    /// See [`Vantage::allow_for`].
    others_words: u32,
    /// Only its room is kept: a new one would be cleared, which empties half the data cache.
    survey: Survey,
    /// Likewise.
    pub(crate) clouds: Clouds,
}

impl Vantage {
    /// Chooses a frame's land. One that is not in a hurry owes nothing to the frames before it.
    pub(crate) fn survey(&mut self, landscape: &Landscape, sight: &Sight) -> &Survey {
        let (has_cut, last_triangles) = (self.begin_frame(landscape), self.survey.triangles);
        let was_shut_in = core::mem::take(&mut self.is_shut_in);
        if was_shut_in && landscape.is_hurried {
            self.budget = Budget::starting_at(Reach::LEAST);
            self.survey.blends.skip();
            (self.survey.most_bytes, self.survey.welcome_bytes) = (MOST_BYTES, 0);
        } else if !landscape.is_hurried || has_cut {
            self.start_afresh(landscape, sight);
        } else {
            if self.was_at_leisure {
                // Its reach was a guess, as after a cut.
                self.budget.reach = self.budget.reach.times(CAUTION);
                self.survey.blends.skip();
            }
            self.survey.most_bytes = MOST_BYTES;
            self.survey.welcome_bytes = if self.is_behind { 0 } else { WELCOME_BYTES };
            if self.is_behind {
                self.choose(landscape, sight, Walk::NearestFirst);
            }
        }
        // Part of a split screen that has not been measured assumes the worst.
        let is_split = !landscape.view.viewport().is_whole();
        let is_unknown = is_split && (has_cut || !landscape.is_hurried);
        self.watch_stream(landscape, if is_unknown { f32::MAX } else { landscape.load.drawing });
        self.choose(landscape, sight, Walk::FarthestFirst);
        if landscape.is_hurried {
            if self.retreat(landscape) {
                self.choose(landscape, sight, Walk::FarthestFirst);
                self.put_off_buildings(landscape, last_triangles);
            }
            if is_split {
                self.spare_stream(landscape, sight);
            }
            self.steer(landscape);
        }
        self.was_at_leisure = !landscape.is_hurried;
        self.dress(landscape);
        &self.survey
    }

    fn watch_stream(&mut self, landscape: &Landscape, drawing: f32) {
        let viewport = landscape.view.viewport();
        let [left, top, ..] = viewport.edges();
        let place = u8::from(left > 0) + 2 * u8::from(top > 0);
        self.budget.watch_stream(drawing, LAG_FRAMES * place);
        self.survey.is_swamped = self.is_swamped() && !viewport.is_whole();
    }

    /// Views of one place all take up finer land in the same frame, which could overflow the stream
    /// before it is measured. The view that would go too far chooses again, as if it had been.
    #[inline(never)]
    fn spare_stream(&mut self, landscape: &Landscape, sight: &Sight) {
        let Self { budget, survey, others_words, .. } = self;
        let load = budget.predict_stream(landscape.load.drawing, survey.words(), *others_words);
        if load > SWAMPING && !survey.is_swamped {
            budget.retreat(load);
            survey.blends.hasten();
            self.watch_stream(landscape, load);
            self.choose(landscape, sight, Walk::FarthestFirst);
        }
        self.budget.note_words(self.survey.words());
    }

    /// About how many more words of the stream this part of a split screen took for the land that it
    /// chose last than for the land before that.
    pub fn gained_words(&self) -> u32 {
        self.budget.gained_words()
    }

    /// Tells it how many the other parts have gained since the frame that was measured last.
    pub fn allow_for(&mut self, others_words: u32) {
        self.others_words = others_words;
    }

    /// Whether the RDP's stream has lately been so full that whatever can be spared must go.
    pub fn is_swamped(&self) -> bool {
        self.budget.swamped_frames > 0
    }

    /// Makes near ground cheaper to fill while something large covers it, and shorter to describe
    /// while several views swamp the stream.
    fn dress(&mut self, landscape: &Landscape) {
        self.survey.dressing = if !self.budget.is_smothered {
            if self.survey.is_swamped { Dressing::Plain } else { Dressing::Full }
        } else if landscape.view.forward().z < -STEEP_SINE && landscape.above_ground_m > LOFTY_M {
            self.survey.depthless_from_m = 0;
            Dressing::Bare
        } else {
            self.survey.depthless_from_m = 0;
            self.survey.depth_range_m = self.survey.depth_range_m.min(Dressing::THIN_FROM_M);
            Dressing::Thin
        };
    }

    /// What [`Vantage::survey`] chose last.
    pub(crate) fn chosen(&self) -> &Survey {
        &self.survey
    }

    fn choose(&mut self, landscape: &Landscape, sight: &Sight, walk: Walk) {
        self.survey.choose(landscape, sight, self.budget.reach, walk);
    }

    /// Follows the camera, and says whether it has cut.
    fn begin_frame(&mut self, &Landscape { view, is_hurried, .. }: &Landscape) -> bool {
        let has_cut = self.eye_m.distance_squared(view.eye_m()) > CUT_M * CUT_M
            || self.forward.dot(view.forward()) < CUT_COSINE;
        self.is_wary =
            view.forward().z < -STEEP_SINE || self.forward.dot(view.forward()) < SWING_COSINE;
        // A zoom changes more than could blend in time, and hides that itself.
        let scale = view.pixels_at_a_metre();
        let is_zooming = (scale - self.pixels_at_a_metre).abs() > QUICK_ZOOM * scale;
        (self.eye_m, self.forward, self.pixels_at_a_metre) = (view.eye_m(), view.forward(), scale);
        let blends = &mut self.survey.blends;
        let load = self.load.take().unwrap_or(1.0);
        blends.begin_frame(load, view.viewport(), self.budget.reach.is_least());
        if !is_hurried || has_cut || is_zooming || self.is_behind {
            blends.skip();
        } else if self.budget.is_hasty {
            blends.hasten();
        }
        has_cut
    }

    /// Guesses the reach of a view that earlier frames say nothing of.
    #[cold]
    fn start_afresh(&mut self, landscape: &Landscape, sight: &Sight) {
        let (survey, is_hurried) = (&mut self.survey, landscape.is_hurried);
        (survey.most_bytes, survey.welcome_bytes) =
            if is_hurried { (MOST_BYTES_AT_A_CUT, 0) } else { (u32::MAX, u32::MAX) };
        // Not all of it can come at once, so the ground under the camera comes first.
        survey.choose(landscape, sight, Reach::USUAL, Walk::NearestFirst);
        let is_unknown = landscape.supply.fetched().is_short;
        let reach =
            if is_unknown { Reach::USUAL } else { Reach::guess(survey.triangles, landscape.view) };
        let viewport = landscape.view.viewport();
        // Part of a split screen shares the frame with views that it knows nothing of.
        let caution = match is_hurried {
            true if viewport.is_whole() => CAUTION,
            false if viewport.is_whole() => 1.0,
            false if !viewport.is_small() => CAUTION,
            true | false => 0.0,
        };
        self.budget = Budget::starting_at(reach.times(caution));
    }

    /// Cuts the reach if the land that has been chosen would make the frame late, or would not fit
    /// its room, and says whether it has.
    fn retreat(&mut self, landscape: &Landscape) -> bool {
        let Self { budget, survey, .. } = self;
        let predicted = budget.predict(landscape.load.drawing, survey.cost());
        if predicted.is_some_and(|load| budget.retreat(load)) {
            survey.blends.hasten();
            return true;
        }
        budget.retreat(survey.settled().fullness(landscape.view))
    }

    /// If the frame would still be late, the buildings that it adds to the last one's have to wait.
    #[cold]
    fn put_off_buildings(&mut self, landscape: &Landscape, last_triangles: u32) {
        let Self { budget, survey, .. } = self;
        let excess =
            budget.predict(landscape.load.drawing, survey.cost()).map_or(0, Budget::excess);
        survey.keep_within(landscape, survey.triangles.saturating_sub(excess).max(last_triangles));
    }

    /// Makes room for something large that the next frame adds, such as a crowd.
    pub fn brace(&mut self) {
        self.budget = Budget::starting_at(Reach::LEAST);
        self.budget.is_hasty = true;
    }

    /// Sets the next frame's reach.
    fn steer(&mut self, &Landscape { load, supply, view, .. }: &Landscape) {
        let Self { budget, survey, .. } = self;
        self.load = budget.predict(load.drawing, survey.drawn.triangles);
        // The reach must not answer a load that will pass by itself.
        let settled = survey.settled();
        let predicted = budget.predict(load.drawing, settled.triangles);
        let predicted =
            predicted.map(|it| Load { drawing: max(it, settled.fullness(view)), ..load });
        // Land that is still on its way has not been paid for yet.
        let is_waiting = survey.is_waiting || supply.fetched().is_short;
        // A swamped view keeps room for what it has given up.
        let is_held = survey.is_pressed || survey.is_swamped && !budget.reach.is_crowded();
        let growth = if self.is_wary { WARY_GROWTH } else { 1.0 };
        budget.follow(predicted, survey.cost(), if is_waiting || is_held { 0.0 } else { growth });
        if survey.is_pressed && predicted.is_some() {
            budget.give_way();
        }
    }

    /// Notes a frame in which walls hide the land. It comes back at the least reach, since that frame
    /// must pay for the walls too.
    pub fn shut_in(&mut self) {
        self.is_shut_in = true;
    }

    /// As much of some detail as the next frame in a hurry has room for.
    pub fn affordable(&self, detail: Detail) -> Detail {
        if self.budget.is_spent { detail.min(Detail::at(1)) } else { detail }
    }

    /// How far off the next frame will be drawn finely.
    pub fn reach(&self) -> Reach {
        self.budget.reach
    }
}
