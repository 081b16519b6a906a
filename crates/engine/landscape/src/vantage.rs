//! What is kept about one camera's land from one frame to the next.

use updraft_math::{Vec3, max};

use crate::Landscape;
use crate::reach::{Budget, Reach};
use crate::sight::Sight;
use crate::survey::Survey;
use crate::surveyor::Walk;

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
/// About the most that a merge seems to add to the land's triangles.
const MOST_MERGING_TRIANGLES: u32 = 200;
/// After a cut, only this share of the reach that the view seems to have room for is taken.
const CAUTION: f32 = 0.7;

/// What one camera remembers.
#[derive(Default)]
pub struct Vantage {
    budget: Budget,
    eye_m: Vec3,
    forward: Vec3,
    pixels_at_a_metre: f32,
    /// The last frame's predicted load, without its veils, if there was a prediction.
    load: Option<f32>,
    /// The last frame's [`Survey::merged`].
    merged: u32,
    /// Whether the last frame had to do without something.
    pub(crate) is_behind: bool,
    /// Only its room is kept: a new one would be cleared, which empties half the data cache.
    survey: Survey,
}

impl Vantage {
    /// Chooses a frame's land. One that is not in a hurry owes nothing to the frames before it.
    pub(crate) fn survey(&mut self, landscape: &Landscape, sight: &Sight) -> &Survey {
        let Self { budget, eye_m, forward, pixels_at_a_metre, load, merged, is_behind, survey } =
            self;
        let view = landscape.view;
        let has_cut = eye_m.distance_squared(view.eye_m()) > CUT_M * CUT_M
            || forward.dot(view.forward()) < CUT_COSINE;
        (*eye_m, *forward) = (view.eye_m(), view.forward());
        survey.blends.begin_frame(load.take().unwrap_or(1.0), budget.reach.is_least());
        // A zoom changes more than could blend in time, and hides that itself.
        let zoom = view.pixels_at_a_metre()
            - core::mem::replace(pixels_at_a_metre, view.pixels_at_a_metre());
        if !landscape.is_hurried
            || has_cut
            || *is_behind
            || zoom.abs() > QUICK_ZOOM * view.pixels_at_a_metre()
        {
            survey.blends.skip();
        }

        if !landscape.is_hurried || has_cut {
            // Not all of it can come at once, so the ground under the camera comes first.
            survey.most_bytes = if landscape.is_hurried { MOST_BYTES_AT_A_CUT } else { u32::MAX };
            survey.welcome_bytes = if landscape.is_hurried { 0 } else { u32::MAX };
            survey.choose(landscape, sight, Reach::USUAL, Walk::NearestFirst);
            let guess = Reach::guess(survey.triangles);
            let is_unknown = landscape.supply.fetched().is_short;
            let reach = if is_unknown { Reach::USUAL } else { guess };
            *budget =
                Budget::starting_at(reach.times(if landscape.is_hurried { CAUTION } else { 1.0 }));
        } else {
            survey.most_bytes = MOST_BYTES;
            survey.welcome_bytes = if *is_behind { 0 } else { WELCOME_BYTES };
            if *is_behind {
                survey.choose(landscape, sight, budget.reach, Walk::NearestFirst);
            }
        }
        survey.choose(landscape, sight, budget.reach, Walk::FarthestFirst);
        if landscape.is_hurried {
            let triangles = |survey: &Survey| survey.drawn.triangles + survey.blends.cost();
            // A merged chunk counts even its parts that are out of view, but cannot really cost more
            // than its quarters did. It is no cause for alarm until it has been measured.
            let unmeasured = survey.merged + core::mem::replace(merged, survey.merged);
            let certain = triangles(survey).saturating_sub(unmeasured.min(MOST_MERGING_TRIANGLES));
            let is_late = budget.retreat(budget.predict(landscape.load, certain));
            if is_late {
                survey.blends.skip();
            }
            if is_late || budget.retreat(Some((survey.drawn - survey.passing).fullness())) {
                survey.choose(landscape, sight, budget.reach, Walk::FarthestFirst);
            }
            *load = budget.predict(landscape.load, survey.drawn.triangles);
            // The reach must not answer a load that will pass by itself.
            let settled = survey.drawn - survey.passing;
            let predicted = budget.predict(landscape.load, settled.triangles);
            let predicted = predicted.map(|load| max(load, settled.fullness()));
            // Land that is still on its way has not been paid for yet.
            let is_waiting = survey.is_waiting || landscape.supply.fetched().is_short;
            budget.follow(predicted, triangles(survey), !is_waiting && !survey.is_pressed);
            if survey.is_pressed && predicted.is_some() {
                budget.give_way();
            }
        }
        survey
    }

    /// How far off the next frame will be drawn finely.
    pub fn reach(&self) -> Reach {
        self.budget.reach
    }
}
