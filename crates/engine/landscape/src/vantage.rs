//! What is kept about one camera's land from one frame to the next.

use updraft_math::Vec3;

use crate::Landscape;
use crate::detail::Spare;
use crate::sight::Sight;
use crate::survey::{Survey, Walk};

/// What a frame may fetch for land and buildings. The cartridge takes 11 ms over it, while the
/// CPU builds the rest of the list.
const MOST_BYTES: u32 = 56 * 1024;
/// The same just after a cut, when new models and art need their share.
const MOST_BYTES_AT_A_CUT: u32 = 20 * 1024;
/// A camera that moves this far in a frame has cut, as has one that turns by 25°.
const CUT_M: f32 = 40.0;
const CUT_COSINE: f32 = 0.9;

/// What one camera remembers.
#[derive(Default)]
pub struct Vantage {
    spare: Spare,
    eye_m: Vec3,
    forward: Vec3,
    /// Whether the last frame had to do without something.
    pub(crate) is_behind: bool,
    /// Only its room is kept: a new one would be cleared, which empties half the data cache.
    survey: Survey,
}

impl Vantage {
    /// Chooses a frame's land. One that is not in a hurry owes nothing to the frames before it.
    pub(crate) fn survey(&mut self, landscape: &Landscape, sight: &Sight) -> &Survey {
        let Self { spare, eye_m, forward, is_behind, survey } = self;
        let view = landscape.view;
        let has_cut = eye_m.distance_squared(view.eye_m()) > CUT_M * CUT_M
            || forward.dot(view.forward()) < CUT_COSINE;
        (*eye_m, *forward) = (view.eye_m(), view.forward());

        if !landscape.is_hurried {
            survey.most_bytes = u32::MAX;
            survey.choose(landscape, sight, Spare::default(), Walk::FarthestFirst);
            *spare = Spare::beside(survey.triangles, landscape.detail);
        } else {
            survey.most_bytes = if has_cut { MOST_BYTES_AT_A_CUT } else { MOST_BYTES };
            if has_cut || *is_behind {
                // Not all of it can come at once, so the ground under the camera comes first.
                survey.choose(landscape, sight, *spare, Walk::NearestFirst);
            }
        }
        survey.choose(landscape, sight, *spare, Walk::FarthestFirst);
        spare.approach(Spare::beside(survey.triangles, landscape.detail));
        survey
    }
}
