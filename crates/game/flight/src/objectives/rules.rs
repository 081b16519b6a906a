//! What each kind of objective must say of itself, and what it is told of the flight.

use updraft_craft::Craft;
use updraft_formats::task::Task;
use updraft_island::life::Life;
use updraft_math::Vec3;
use updraft_world::floor::least;
use updraft_world::space::Sweep;
use updraft_world::terrain::Terrain;

use super::feat::Feat;
use super::{Item, Marker, ObjectiveKind, Objectives, Progress, ask, tell};
use crate::rules::{LOYALTY, report};
use crate::{Digest, Event, Events, Line, Objective};

/// Says whether an objective may be chosen.
pub(crate) type Sieve<'a> = &'a dyn Fn(Objective) -> bool;

/// One step's move, of the craft or of a missile.
pub(crate) struct Leg<'a> {
    pub task: &'a Task,
    pub life: &'a Life<'a>,
    pub path: Sweep,
    pub time_s: f32,
}

/// One step of a task that [has an adventure](Task::has_adventure), after the craft has moved.
pub(crate) struct Act<'a> {
    pub task: &'a Task,
    pub terrain: &'a Terrain<'a>,
    pub craft: &'a mut Craft,
    /// The air that the craft is in.
    pub wind_mps: Vec3,
    pub time_s: f32,
    /// Whether the pilot has just pressed the button that drops things.
    pub is_dropping: bool,
    pub knocks: &'a mut u8,
    pub events: &'a mut Events,
}

impl Act<'_> {
    #[inline(never)]
    pub(super) fn report(&mut self, feat: Feat) {
        report(self.events, Event::Feat(feat));
    }
}

/// What is known when the next objective is chosen.
pub(crate) struct Outlook<'a> {
    pub task: &'a Task,
    pub at_m: Vec3,
    /// The last choice.
    pub goal: Objective,
    pub can_climb: bool,
    pub has_film: bool,
    pub may: Sieve<'a>,
}

impl Outlook<'_> {
    /// The nearest of some places that may be chosen, favouring the one that is the goal already.
    pub(super) fn nearest(
        &self,
        kind: ObjectiveKind,
        places_m: &mut dyn Iterator<Item = (usize, Vec3)>,
    ) -> Option<Objective> {
        let choices = places_m.map(|(index, place_m)| (Objective::Do(kind, index), place_m));
        let nearest = least(choices.filter(|&(it, _)| (self.may)(it)), |&(it, place_m)| {
            let share = if it == self.goal { LOYALTY * LOYALTY } else { 1.0 };
            share * place_m.distance_squared(self.at_m)
        });
        nearest.map(|(objective, _)| objective)
    }
}

/// The state of one kind of objective. It need not listen to what does not concern it.
pub(super) trait Rules {
    /// What reports call it.
    fn word(&self) -> &'static str;
    /// How many items the task has.
    fn count(&self, task: &Task) -> usize;
    /// One of them.
    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>>;
    /// Its count, if the task has one.
    fn progress(&self, task: &Task) -> Option<Progress>;
    /// What to head for next, if any more is needed.
    fn choose(&self, outlook: &Outlook) -> Option<Objective>;
    /// Its line of the score sheet, if it is ever scored.
    fn line(&self, task: &Task) -> Option<Line>;
    /// What it lacks, if that stops the time from being scored.
    fn lack(&self, task: &Task) -> Option<&'static str>;
    /// Adds its state, and nothing in a task that has none of it.
    fn digest(&self, digest: &mut Digest);

    /// Gives `take` each marker that the pilot may see.
    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        (0..).map_while(|index| self.item(task, index)).for_each(|item| take(item.marker));
    }

    /// The flight has been made.
    fn furnish(&mut self, _task: &Task) {}
    /// The craft has been put at the task's start, for the first time or again.
    fn start(&mut self, _at_m: Vec3) {}
    /// The craft is about to move, in this step of the clock.
    fn survey(&mut self, _steps: u32, _at_m: Vec3, _task: &Task) {}
    /// The craft, which reaches this far, has moved. Tells whether it flew into something solid.
    fn ram(&mut self, _leg: &Leg, _reach_m: f32, _events: &mut Events) -> bool {
        false
    }
    /// A craft that perches has moved. What moves by itself moves now, and may push the craft about.
    fn jostle(&mut self, _leg: &Leg, _terrain: &Terrain, _craft: &mut Craft, _events: &mut Events) {
    }
    /// Whatever has a will of its own takes its turn.
    fn perform(&mut self, _act: &mut Act) {}
    /// A missile has moved. Tells whether it burst on something.
    fn strike(&mut self, _leg: &Leg, _events: &mut Events) -> bool {
        false
    }
    /// The craft has ended its move unharmed.
    fn follow(&mut self, _leg: &Leg, _is_airborne: bool, _events: &mut Events) {}
    /// The pointer is to lead to `goal` from now on.
    fn heed(&mut self, _goal: Objective, _outlook: &Outlook) {}
}

impl Objectives {
    pub fn choose(&self, kind: ObjectiveKind, outlook: &Outlook) -> Option<Objective> {
        ask!(self, kind, rules => rules.choose(outlook))
    }

    pub fn line(&self, kind: ObjectiveKind, task: &Task) -> Option<Line> {
        ask!(self, kind, rules => rules.line(task))
    }

    pub fn lack(&self, kind: ObjectiveKind, task: &Task) -> Option<&'static str> {
        ask!(self, kind, rules => rules.lack(task))
    }

    pub fn digest(&self, digest: &mut Digest) {
        for kind in ObjectiveKind::ALL {
            ask!(self, kind, rules => rules.digest(digest));
        }
    }

    pub fn furnish(&mut self, task: &Task) {
        tell!(self, rules => rules.furnish(task));
    }

    pub fn jostle(&mut self, leg: &Leg, terrain: &Terrain, craft: &mut Craft, events: &mut Events) {
        tell!(self, rules => rules.jostle(leg, terrain, craft, events));
    }

    #[inline(never)]
    pub fn perform(&mut self, act: &mut Act) {
        tell!(self, rules => rules.perform(act));
    }

    pub fn start(&mut self, at_m: Vec3) {
        tell!(self, rules => rules.start(at_m));
    }

    pub fn survey(&mut self, steps: u32, at_m: Vec3, task: &Task) {
        tell!(self, rules => rules.survey(steps, at_m, task));
    }

    pub fn ram(&mut self, leg: &Leg, reach_m: f32, events: &mut Events) -> bool {
        let mut is_stopped = false;
        tell!(self, rules => is_stopped = is_stopped || rules.ram(leg, reach_m, events));
        is_stopped
    }

    pub fn strike(&mut self, leg: &Leg, events: &mut Events) -> bool {
        let mut has_burst = false;
        tell!(self, rules => has_burst = has_burst || rules.strike(leg, events));
        has_burst
    }

    pub fn follow(&mut self, leg: &Leg, is_airborne: bool, events: &mut Events) {
        tell!(self, rules => rules.follow(leg, is_airborne, events));
    }

    pub fn heed(&mut self, goal: Objective, outlook: &Outlook) {
        tell!(self, rules => rules.heed(goal, outlook));
    }
}
