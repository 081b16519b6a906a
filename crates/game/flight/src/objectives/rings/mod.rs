//! Rings to fly through, in order or in any.

mod crossing;

use updraft_formats::task::Task;
use updraft_math::Vec3;

pub use self::crossing::Miss;
use self::crossing::{NEAR_MISS_M, cross};
use super::far::Far;
use super::rules::Rules;
use super::{Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::report;
use crate::{Digest, Event, Events, Flight, Line, Objective};

/// Of rings that go in order, so many are due at a time.
const DUE_AHEAD: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rings {
    pub passed: Tally,
    pub next: usize,
    pub far: Far,
}

impl Flight {
    /// The rings that have counted.
    pub fn rings(&self) -> Tally {
        self.objectives.rings.passed
    }

    /// The index of the ring to fly next: the nearest, if they go in any order. Once no more are
    /// needed, it is the number of rings in the task.
    pub fn next_ring(&self) -> usize {
        self.objectives.rings.next
    }
}

impl Rules for Rings {
    fn word(&self) -> &'static str {
        "ring"
    }

    fn count(&self, task: &Task) -> usize {
        task.rings.len()
    }

    fn item<'a>(&self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (ring, is_done) = (task.rings.get(index)?, self.passed.contains(index));
        let is_soon = task.rings_in_any_order || index < self.passed.count() + DUE_AHEAD;
        let is_due = !is_done && is_soon && self.next < task.rings.len();
        let (place_m, radius_m) = (ring.centre_m, ring.radius_m);
        let marker = Marker { symbol: Symbol::Ring, place_m, radius_m, is_done, is_due };
        Some(Item { marker, deed: Deed::Thread(&ring.facing) })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.passed.count(), task.rings_needed());
        Some(Progress { symbol: Symbol::Ring, done, needed, is_in_order: !task.rings_in_any_order })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let (task, flown) = (outlook.task, self.passed.count());
        if flown >= task.rings_needed() {
            None
        } else if task.rings_in_any_order {
            let mut rings = self.passed.remaining(&task.rings).map(|(at, it)| (at, it.centre_m));
            outlook.nearest(ObjectiveKind::Ring, &mut rings)
        } else {
            Some(Objective::Do(ObjectiveKind::Ring, flown)).filter(|&it| (outlook.may)(it))
        }
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.passed.count(), task.rings_needed()];
        Some(Line::shared("Rings", task.scoring.rings, counts, "Some were missed"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        let words = if task.ring_quota == 0 { "Needs every ring" } else { "Needs more rings" };
        (self.passed.count() < task.rings_needed()).then_some(words)
    }

    /// It has fixed places among the flight's own words.
    fn digest(&self, _: &mut Digest) {}

    fn start(&mut self, _: Vec3) {
        self.far = Far::default();
    }

    fn survey(&mut self, steps: u32, at_m: Vec3, task: &Task) {
        self.far.survey(steps, at_m, &task.rings, |it| (it.centre_m, it.radius_m + NEAR_MISS_M));
    }

    fn follow(&mut self, &Leg { task, ref path, .. }: &Leg, _: bool, events: &mut Events) {
        let mut missed = None;
        for (index, ring) in self.passed.remaining_but(self.far, &task.rings) {
            let is_next = index == self.next;
            let miss = match cross(ring, path.from_m, path.to_m) {
                // Only one a step, where a course comes back through the same place.
                Some(Ok(())) if is_next || task.rings_in_any_order => {
                    self.passed.insert(index);
                    return report(events, Event::RingPassed(index));
                }
                Some(Ok(())) => Miss::OutOfOrder,
                Some(Err(miss)) if is_next => miss,
                _ => continue,
            };
            missed = missed.or(Some(Event::RingMissed(index, miss)));
        }
        if let Some(event) = missed {
            report(events, event);
        }
    }

    /// A ring stays lit while the pointer leads to something else.
    fn heed(&mut self, goal: Objective, outlook: &Outlook) {
        let index = |objective| match objective {
            Objective::Do(ObjectiveKind::Ring, index) => Some(index),
            _ => None,
        };
        let next = index(goal).or_else(|| index(self.choose(outlook)?));
        self.next = next.unwrap_or(outlook.task.rings.len());
    }
}
