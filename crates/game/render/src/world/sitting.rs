//! The order in which a frame's views are painted: each part of the world in every view, and then the next.

use heapless::Vec;
use updraft_formats::task::{Light, PIECES};
use updraft_game::{Company, Subject};
use updraft_geometry::DrawList;
use updraft_landscape::{HAZE_M, Landscape, Painting, Pass, Vantage};
use updraft_party::SEATS;

use super::life::Cast;
use super::{Stage, cannon, caves, cloud, company, fixtures, flight, life};

/// Some frame is sure to fall within this of an event.
const SUDDEN_S: f32 = 0.1;

/// What is remembered of one camera's frames.
#[derive(Default)]
pub struct Eye {
    pub vantage: Vantage,
    cast: Cast,
    /// Whether the last frame had a [commotion](has_commotion).
    had_commotion: bool,
}

/// So much that its code fits the CPU's cache, or nearly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Sky,
    FarLand,
    NearLand,
    Shadows,
    Buildings,
    Plants,
    Life,
    /// From here on, things are drawn even where no land is.
    Caves,
    Course,
    Company,
    Air,
    Craft,
    Last,
}

impl Part {
    const ALL: [Self; 13] = {
        use Part::*;
        [
            Sky, FarLand, NearLand, Shadows, Buildings, Plants, Life, Caves, Course, Company, Air,
            Craft, Last,
        ]
    };
}

/// One view, while it is being painted.
struct Sitting<'a> {
    stage: &'a Stage<'a>,
    eye: &'a mut Eye,
    within: caves::Within<'a>,
    floor: Option<cloud::Floor>,
    /// The land as it is seen from well inside a cave.
    glimpse: Option<Landscape<'a>>,
    /// Nothing, if no land is in view.
    painting: Option<Painting>,
}

/// Paints each stage with the eye of the same index.
#[inline(never)]
pub fn draw<'a>(list: &mut DrawList, stages: &'a [Stage<'a>], light: Light, eyes: &'a mut [Eye]) {
    let mut sittings = Vec::<_, SEATS>::new();
    let mut gained_words: u32 =
        eyes.iter().take(stages.len()).map(|eye| eye.vantage.gained_words()).sum();
    for (stage, eye) in stages.iter().zip(eyes) {
        eye.vantage.allow_for(gained_words - eye.vantage.gained_words());
        let (within, floor) = (caves::Within::of(stage), cloud::Floor::of(stage));
        let has_commotion = has_commotion(stage);
        if !core::mem::replace(&mut eye.had_commotion, has_commotion) && has_commotion {
            eye.vantage.brace();
        }
        let (mut glimpse, mut painting) = (None, None);
        if !within.sees_out {
            eye.vantage.shut_in();
        } else if !floor.as_ref().is_some_and(cloud::Floor::fills_view) {
            glimpse = within.glimpse(stage);
            painting = Some(glimpse.as_ref().unwrap_or(stage.land).begin(list, &mut eye.vantage));
            gained_words += eye.vantage.gained_words();
        }
        let _ = sittings.push(Sitting { stage, eye, within, floor, glimpse, painting });
    }
    for &part in &Part::ALL {
        for sitting in &mut sittings {
            if stages.len() > 1 || part == Part::Sky {
                sitting.enter(list, part);
            }
            sitting.paint(list, part, light);
        }
    }
}

/// Whether the frame shows something costly that comes all at once, too fast for the budget to measure:
/// the whole school, the smoke of a change of craft, or the pieces of a balloon.
fn has_commotion(stage: &Stage) -> bool {
    let effects = stage.effects();
    let split_s = effects.popped().filter(|it| it.0.is_multiple_of(1 + PIECES)).map(|it| it.1);
    stage.spectacle.company != Company::None
        || [effects.changed_s(), split_s].into_iter().flatten().any(|age_s| age_s < SUDDEN_S)
}

impl Sitting<'_> {
    fn enter(&self, list: &mut DrawList, part: Part) {
        self.stage.land.enter(list);
        if part > Part::Caves {
            self.clear_the_air(list);
        }
    }

    /// What the player flies, and flies at, must stay easy to see.
    fn clear_the_air(&self, list: &mut DrawList) {
        if self.stage.land.outlook.is_gloomy() && self.stage.spectacle.subject != Subject::Nothing {
            list.gloom(0.9, HAZE_M);
        }
    }

    #[inline]
    fn paint(&mut self, list: &mut DrawList, part: Part, light: Light) {
        let (stage, subject) = (self.stage, self.stage.spectacle.subject);
        // Well inside a cave, the shadow is on its floor, which comes later.
        let is_outside = self.painting.is_some() && self.glimpse.is_none();
        let pass = match (part, subject) {
            (Part::Sky, _) => Pass::Sky,
            (Part::FarLand, _) => Pass::FarLand,
            (Part::NearLand, _) => Pass::NearLand,
            (Part::Buildings, _) => Pass::Buildings,
            (Part::Plants, _) => Pass::Plants,
            (Part::Shadows, Subject::Flight) if is_outside => {
                return flight::draw_on_ground(list, stage);
            }
            (Part::Shadows, Subject::Cannon) if self.painting.is_some() => {
                return cannon::draw_on_ground(list, stage);
            }
            (Part::Life, _) if is_outside => {
                if !stage.view.viewport().is_small() {
                    fixtures::draw(list, stage);
                }
                return life::draw(
                    list,
                    stage,
                    light,
                    self.eye.vantage.reach().get(),
                    &mut self.eye.cast,
                );
            }
            (Part::Caves, _) => {
                self.floor.take().into_iter().for_each(|floor| floor.draw(list, stage));
                self.within.draw(list, stage);
                return self.clear_the_air(list);
            }
            (Part::Course, Subject::Flight) => return flight::draw_course(list, stage),
            (Part::Course, Subject::Cannon) => return cannon::draw(list, stage),
            (Part::Company, _) => return company::draw(list, stage, self.eye.vantage.is_swamped()),
            (Part::Air, Subject::Flight) => return flight::draw_air(list, stage),
            (Part::Craft, Subject::Flight) => return flight::draw_craft(list, stage),
            (Part::Last, _) => {
                caves::draw_waterfalls(list, stage, &self.within);
                if stage.view.viewport().is_whole() {
                    stage.land.draw_flare(list);
                }
                return;
            }
            (Part::Shadows | Part::Life | Part::Course | Part::Air | Part::Craft, _) => return,
        };
        if let Some(painting) = &self.painting {
            self.glimpse.as_ref().unwrap_or(stage.land).paint(
                list,
                pass,
                painting,
                &mut self.eye.vantage,
            );
        }
    }
}
