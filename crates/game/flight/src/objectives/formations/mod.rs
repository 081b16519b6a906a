//! Figures to make with three other sky divers, before the cloud.

use updraft_craft::Craft;
use updraft_formats::task::{Pattern, Task};
use updraft_math::Vec3;
use updraft_sim::skydiver::{Fit, Formation, Place, Stage};
use updraft_world::step::STEP_S;

use super::rules::Rules;
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol};
use crate::rules::report;
use crate::{Digest, Event, Events, Flight, Line, Objective};

/// The partners are jostled alike in every attempt.
const PARTNERS_SEED: u32 = 64;
/// A place is marked as if it had this size.
const PLACE_RADIUS_M: f32 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Formations {
    /// There are partners only in a task that has formations, and only above the cloud.
    partners: Option<Formation>,
    made: u8,
}

/// The place in a formation that the diver is to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joining {
    /// The figure.
    pub pattern: Pattern,
    /// The diver's place in it.
    pub place: Place,
    /// How the diver lies against that.
    pub fit: Fit,
    /// From 1 to 3 while the diver is in place, and otherwise 0.
    pub count: u8,
    /// How fast the place falls.
    pub sink_mps: f32,
}

impl Flight {
    /// The three partners, from the start of a task that has formations to the cloud.
    pub fn formation(&self) -> Option<&Formation> {
        self.objectives.formations.partners.as_ref()
    }

    /// How many formations have been made.
    pub fn formations_made(&self) -> usize {
        self.objectives.formations.made.into()
    }

    /// The place that is open, unless the four are spinning or have made every figure.
    #[inline(never)]
    pub fn joining(&self, task: &Task) -> Option<Joining> {
        let (formation, diver) = (self.formation()?, self.craft().diver()?);
        let place = formation.open_place(&task.formations)?;
        Some(Joining {
            pattern: task.formations[self.formations_made()],
            place,
            fit: formation.fit(place, diver),
            count: formation.count(),
            sink_mps: formation.sink_mps(),
        })
    }
}

impl Formations {
    /// Puts the partners below a diver who has not yet moved.
    pub fn gather(&mut self, craft: &Craft, task: &Task) {
        let diver = craft.diver().filter(|_| !task.formations.is_empty());
        self.partners = diver.map(|diver| Formation::new(&task.formations, diver, PARTNERS_SEED));
    }

    /// Moves the partners, after the diver's own step.
    #[inline(never)]
    pub fn fall(&mut self, craft: &mut Craft, task: &Task, events: &mut Events) {
        let diver = craft.diver_mut().filter(|diver| diver.stage() == Stage::AboveCloud);
        let Some((partners, diver)) = self.partners.as_mut().zip(diver) else {
            return self.partners = None;
        };
        if let Some(progress) = partners.step(&task.formations, diver, STEP_S) {
            self.made = partners.made();
            report(events, Event::Formation(progress));
        }
    }
}

impl Rules for Formations {
    fn word(&self) -> &'static str {
        "formation"
    }

    fn count(&self, task: &Task) -> usize {
        task.formations.len()
    }

    /// One that the cloud has ended counts as done.
    #[inline(never)]
    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let [Place { offset_m, .. }, ..] = task.formations.get(index)?.places();
        let centre_m = self.partners.as_ref().map_or(Vec3::ZERO, Formation::centre_m);
        let is_done = self.partners.is_none() || index < self.made.into();
        let marker = Marker {
            symbol: Symbol::Formation,
            place_m: centre_m + offset_m.extend(0.0),
            radius_m: PLACE_RADIUS_M,
            is_done,
            is_due: !is_done && index == self.made.into(),
        };
        Some(Item { marker, deed: Deed::Join, is_locked: false })
    }

    /// They are all where the diver is, so a map has nothing to show.
    fn markers(&self, _: &Task, _: &mut dyn FnMut(Marker)) {}

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.made.into(), task.formations.len());
        let progress = Progress { symbol: Symbol::Formation, done, needed, is_in_order: true };
        self.partners.is_some().then_some(progress)
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let progress = self.progress(outlook.task).filter(|it| it.done < it.needed)?;
        Some(Objective::Do(ObjectiveKind::Formation, progress.done))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.made.into(), task.formations.len()];
        Some(Line::shared("Figures", task.scoring.formations, counts, "The cloud came first"))
    }

    /// One that is missed cannot be tried again, so it holds nothing else up.
    fn lack(&self, _: &Task) -> Option<&'static str> {
        None
    }

    fn digest(&self, digest: &mut Digest) {
        if let Some(partners) = &self.partners {
            partners.visit_state(|number| digest.numbers([number]));
        } else if self.made > 0 {
            digest.words([self.made.into()]);
        }
    }
}
