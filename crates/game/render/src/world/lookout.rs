//! What is kept about the land from one frame to the next.

use updraft_game::Subject;
use updraft_math::min;
use updraft_world::content::Content;

use super::Stage;
use super::sight::Sight;
use super::survey::Survey;
use crate::close_ups::{CloseUps, Shelf};
use crate::detail::{Detail, Spare};
use crate::view::View;

/// A wide view holds a third more, and gives each thing fewer pixels.
const WIDE_SHARE: f32 = 0.88;
/// Targets are dear to draw, and the land makes room for them.
const TARGETS_SHARE: f32 = 0.68;
/// The same for thermals, in which the rumble also takes a pak write in every frame.
const THERMALS_SHARE: f32 = 0.8;

/// How many times its own width from the camera a chunk gives way to its quarters.
pub fn split_widths(subject: Subject, content: &Content, view: &View, detail: Detail) -> f32 {
    let mut share = content.terrain.island().header.detail_share.get();
    if subject == Subject::Flight && !content.task.targets.is_empty() {
        share = min(share, TARGETS_SHARE);
    } else if subject == Subject::Flight && !content.task.weather.thermals.is_empty() {
        share = min(share, THERMALS_SHARE);
    }
    detail.split_widths() * share * if view.is_wide() { WIDE_SHARE } else { 1.0 }
}

pub struct Lookout {
    close_ups: CloseUps,
    spare: Spare,
    /// Only its room is kept: a new one would be cleared, which empties half the data cache.
    survey: Survey,
}

impl Lookout {
    pub fn new() -> Self {
        Self { close_ups: CloseUps::new(), spare: Spare::default(), survey: Survey::default() }
    }

    /// Chooses a frame's land. One that is not in a hurry owes nothing to the frames before it.
    pub(super) fn survey(
        &mut self,
        stage: &Stage,
        sight: &Sight,
        is_hurried: bool,
        shelf: &mut dyn Shelf,
    ) -> &Survey {
        let Self { close_ups, spare, survey } = self;
        close_ups.begin_frame(is_hurried);
        if !is_hurried {
            survey.choose(stage, sight, Spare::default(), close_ups, shelf);
            *spare = Spare::beside(survey.triangles, stage.detail);
        }
        survey.choose(stage, sight, *spare, close_ups, shelf);
        spare.approach(Spare::beside(survey.triangles, stage.detail));
        survey
    }
}
