//! Floating pads, to touch one after another.

use updraft_craft::Craft;
use updraft_formats::task::{Perch, Task};
use updraft_math::Vec3;
use updraft_sim::belt::Footing;
use updraft_world::floor::Slab;
use updraft_world::terrain::Terrain;

use super::rules::Rules;
use super::{Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::{glance_off, report};
use crate::{Digest, Event, Events, Flight, Line, Objective};

/// A perch that is cleared vanishes once the feet are this far above or below it.
const PARTING_M: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Perches {
    cleared: Tally,
    /// Those of them that the pilot has left.
    vanished: Tally,
}

impl Flight {
    /// The perches that have been touched.
    pub fn perches(&self) -> Tally {
        self.objectives.perches.cleared
    }

    /// Those of them that are no longer there.
    pub fn vanished_perches(&self) -> Tally {
        self.objectives.perches.vanished
    }

    /// Whether a perch waits for another to be touched.
    pub fn is_perch_locked(&self, perch: &Perch) -> bool {
        self.objectives.perches.is_locked(perch)
    }
}

fn top(perch: &Perch) -> Slab {
    Slab::still(perch.centre_m, perch.radius_m)
}

impl Perches {
    fn is_locked(&self, perch: &Perch) -> bool {
        perch.openers != 0 && perch.openers & self.cleared.bits() == 0
    }

    /// The index of the highest one that is straight below a point.
    fn below(&self, point_m: Vec3, task: &Task) -> Option<usize> {
        let under = self.vanished.remaining(&task.perches).filter(|(_, perch)| {
            perch.centre_m.z < point_m.z && top(perch).contains(point_m.truncate())
        });
        // No perch is below the sea, so the bits are in order.
        under.max_by_key(|(_, perch)| perch.centre_m.z.to_bits()).map(|(index, _)| index)
    }

    /// Its top, which is sunken if there is none, and what standing on that means.
    pub fn footing(&self, point_m: Vec3, task: &Task) -> (Slab, Footing) {
        match self.below(point_m, task).map(|index| &task.perches[index]) {
            Some(perch) if self.is_locked(perch) => (top(perch), Footing::LockedPad),
            Some(perch) => (top(perch), Footing::OpenPad),
            None => (Slab::SUNKEN, Footing::Plain),
        }
    }
}

impl Rules for Perches {
    fn word(&self) -> &'static str {
        "perch"
    }

    fn count(&self, task: &Task) -> usize {
        task.perches.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (perch, is_done) = (task.perches.get(index)?, self.cleared.contains(index));
        let (place_m, radius_m, is_locked) =
            (perch.centre_m, perch.radius_m, self.is_locked(perch));
        let is_due = !is_done && !is_locked;
        let marker = Marker { symbol: Symbol::Perch, place_m, radius_m, is_done, is_due };
        Some(Item { marker, deed: Deed::Alight, is_locked })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.cleared.count(), task.perches.len());
        Some(Progress { symbol: Symbol::Perch, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let open = self.cleared.remaining(&outlook.task.perches).filter(|it| !self.is_locked(it.1));
        outlook.nearest(ObjectiveKind::Perch, &mut open.map(|(index, it)| (index, it.centre_m)))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.cleared.count(), task.perches.len()];
        Some(Line::shared("Perches", task.scoring.perches, counts, "Some were left"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.cleared.count() < task.perches.len()).then_some("Needs every perch")
    }

    fn digest(&self, digest: &mut Digest) {
        if self.cleared.count() > 0 {
            digest.words([self.cleared.bits(), self.vanished.bits()]);
        }
    }

    fn jostle(&mut self, leg: &Leg, _: &Terrain, craft: &mut Craft, events: &mut Events) {
        let Leg { task, path, .. } = leg;
        if craft.has_perched()
            && let Some(index) = self.below(path.from_m, task)
            && !self.cleared.contains(index)
            && !self.is_locked(&task.perches[index])
        {
            self.cleared.insert(index);
            craft.top_up(task.perches[index].fuel);
            report(events, Event::PerchCleared(index));
        }
        let feet_m = path.to_m.z - craft.origin_height_m();
        for (index, perch) in self.vanished.remaining(&task.perches) {
            if !self.cleared.contains(index) {
                glance_off(&top(perch), path, craft, events);
            } else if (feet_m - perch.centre_m.z).abs() > PARTING_M {
                self.vanished.insert(index);
            }
        }
    }
}
