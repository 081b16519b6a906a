//! Boards and balloons to burst.

use updraft_formats::task::{Target, TargetKind, Task};
use updraft_math::{Magnitude, Vec3};

use super::far::Far;
use super::rules::Rules;
use super::{Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::{MISSILE_RADIUS_M, is_within, report};
use crate::{Digest, Event, Events, Flight, Line, Objective};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Targets {
    pub burst: Tally,
    pub far: Far,
}

impl Flight {
    /// The targets that have burst.
    pub fn targets(&self) -> Tally {
        self.objectives.targets.burst
    }
}

impl Targets {
    fn burst(&mut self, index: usize, events: &mut Events) {
        self.burst.insert(index);
        report(events, Event::TargetBurst(index));
    }
}

impl Rules for Targets {
    fn word(&self) -> &'static str {
        "target"
    }

    fn count(&self, task: &Task) -> usize {
        task.targets.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (target, is_done) = (task.targets.get(index)?, self.burst.contains(index));
        let symbol = match target.kind {
            TargetKind::Board => Symbol::Board,
            TargetKind::Balloon => Symbol::Balloon,
        };
        let (place_m, radius_m) = (target.home_m, target.radius_m);
        let marker = Marker { symbol, place_m, radius_m, is_done, is_due: !is_done };
        Some(Item { marker, deed: Deed::Burst(target), is_locked: false })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let symbol = if are_all_balloons(task) { Symbol::Balloon } else { Symbol::Board };
        let (done, needed) = (self.burst.count(), task.targets_needed());
        Some(Progress { symbol, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        self.lack(outlook.task)?;
        let standing = self.burst.remaining(&outlook.task.targets);
        outlook.nearest(ObjectiveKind::Target, &mut standing.map(|(at, it)| (at, it.home_m)))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let label = if are_all_balloons(task) { "Balloons" } else { "Targets" };
        let counts = [self.burst.count(), task.targets_needed()];
        Some(Line::shared(label, task.scoring.targets, counts, "Too few burst"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        let words =
            if task.target_quota == 0 { "Needs every target" } else { "Needs more targets" };
        (self.burst.count() < task.targets_needed()).then_some(words)
    }

    /// It has fixed places among the flight's own words.
    fn digest(&self, _: &mut Digest) {}

    fn start(&mut self, _: Vec3) {
        self.far = Far::default();
    }

    fn survey(&mut self, steps: u32, at_m: Vec3, task: &Task) {
        self.far.survey(steps, at_m, &task.targets, |target| (target.home_m, target.reach_m()));
    }

    /// The craft bursts balloons, and a board stops it.
    fn ram(&mut self, leg: &Leg, reach_m: f32, events: &mut Events) -> bool {
        for (index, target) in self.burst.remaining_but(self.far, &leg.task.targets) {
            match target.kind {
                TargetKind::Balloon if touches(target, leg, reach_m) => self.burst(index, events),
                TargetKind::Board if touches(target, leg, 0.0) => return true,
                TargetKind::Balloon | TargetKind::Board => {}
            }
        }
        false
    }

    fn strike(&mut self, leg: &Leg, events: &mut Events) -> bool {
        let mut standing = self.burst.remaining(&leg.task.targets);
        let hit = standing.find(|&(_, target)| touches(target, leg, MISSILE_RADIUS_M));
        hit.map(|(index, _)| self.burst(index, events)).is_some()
    }
}

fn are_all_balloons(task: &Task) -> bool {
    task.targets.iter().all(|target| target.kind == TargetKind::Balloon)
}

/// Whether a ball that makes a move meets a target.
fn touches(target: &Target, leg: &Leg, radius_m: f32) -> bool {
    /// Nothing moves further in a step.
    const LONGEST_MOVE_M: f32 = 10.0;
    // Most targets are far away, and need no sine to tell.
    is_within(leg.path.to_m, target.home_m, target.reach_m() + radius_m + LONGEST_MOVE_M) && {
        let centre_m = target.centre_m(leg.life, leg.time_s);
        (leg.path.nearest_m(centre_m) - centre_m).magnitude() <= target.radius_m + radius_m
    }
}
