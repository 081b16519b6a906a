//! Rings to fly through, in order or in any.

mod crossing;
mod locks;

use updraft_formats::task::{Role, Task};
use updraft_math::Vec3;

pub use self::crossing::Miss;
use self::crossing::{NEAR_MISS_M, cross};
use self::locks::Locks;
pub use self::locks::RingState;
use super::far::Far;
use super::rules::Rules;
use super::{Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::report;
use crate::{Digest, Event, Events, Flight, Line, Objective};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rings {
    pub passed: Tally,
    pub next: usize,
    pub far: Far,
    pub locks: Locks,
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

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (ring, state) = (task.rings.get(index)?, self.state(task, index));
        let (is_done, is_locked) = (state == RingState::Gone, state == RingState::Locked);
        let is_due = !is_locked && self.shown(task) >> index & 1 == 1;
        let (place_m, radius_m) = (ring.centre_m, ring.radius_m);
        let marker = Marker { symbol: Symbol::Ring, place_m, radius_m, is_done, is_due };
        Some(Item { marker, deed: Deed::Thread(ring), is_locked })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        let shown = self.shown(task);
        for (index, ring) in task.rings.iter().enumerate() {
            if ring.role != Role::Hidden && self.locks.removed >> index & 1 == 0 {
                let is_done = self.passed.contains(index);
                let is_due =
                    shown >> index & 1 == 1 && self.state(task, index) != RingState::Locked;
                let (place_m, radius_m) = (ring.centre_m, ring.radius_m);
                take(Marker { symbol: Symbol::Ring, place_m, radius_m, is_done, is_due });
            }
        }
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.passed.count(), task.rings_needed());
        Some(Progress { symbol: Symbol::Ring, done, needed, is_in_order: !task.rings_in_any_order })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let (task, shown) = (outlook.task, self.shown(outlook.task));
        let open = task.rings.iter().enumerate().filter(|&(index, ring)| {
            shown >> index & 1 == 1
                && ring.role != Role::Hidden
                && self.state(task, index) == RingState::Open
        });
        outlook.nearest(ObjectiveKind::Ring, &mut open.map(|(index, ring)| (index, ring.centre_m)))
    }

    /// A late ring earns half its share.
    fn line(&self, task: &Task) -> Option<Line> {
        let [done, needed] = [self.passed.count(), task.rings_needed()];
        let line = Line::shared("Rings", task.scoring.rings, [done, needed], "Some were missed");
        let halves = [2 * done - self.locks.late.count(), 2 * needed];
        let in_halves = Line::shared("", task.scoring.rings, halves, "Some were late");
        let shortfall = line.shortfall.or(in_halves.shortfall);
        Some(Line { points: in_halves.points, shortfall, ..line })
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        let words = if task.ring_quota == 0 { "Needs every ring" } else { "Needs more rings" };
        (self.passed.count() < task.rings_needed()).then_some(words)
    }

    /// The rest has fixed places among the flight's own words.
    fn digest(&self, digest: &mut Digest) {
        self.locks.digest(digest);
    }

    fn start(&mut self, _: Vec3) {
        self.far = Far::default();
    }

    fn survey(&mut self, steps: u32, at_m: Vec3, task: &Task) {
        self.far.survey(steps, at_m, &task.rings, |it| (it.centre_m, it.reach_m() + NEAR_MISS_M));
    }

    fn follow(&mut self, &Leg { task, ref path, time_s, .. }: &Leg, _: bool, events: &mut Events) {
        let mut missed = None;
        for (index, ring) in self.passed.remaining_but(self.far, &task.rings) {
            let Some(crossing) = cross(ring, path, time_s) else { continue };
            let miss = match (crossing, self.state(task, index)) {
                // Only one a step, where a course comes back through the same place.
                (Ok(()), RingState::Open) => {
                    self.take(task, index, time_s);
                    return report(events, Event::RingPassed(index));
                }
                _ if ring.role == Role::Hidden => continue,
                (Ok(()), RingState::Later) => Miss::OutOfOrder,
                (Ok(()), RingState::Locked) => Miss::Locked,
                (Err(miss @ (Miss::TooSlow | Miss::TooFast)), RingState::Open) => miss,
                (Err(miss), _) if index == self.next => miss,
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
