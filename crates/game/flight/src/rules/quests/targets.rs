//! Boards and balloons to burst.

use updraft_formats::task::{TargetKind, Task};

use super::{Marker, Progress, Rules, Sieve, Symbol};
use crate::rules::{Flight, Line, Objective};

pub struct Targets;

pub fn marker(flight: &Flight, task: &Task, index: usize) -> Marker {
    let (target, is_done) = (&task.targets[index], flight.targets.contains(index));
    let symbol = match target.kind {
        TargetKind::Board => Symbol::Board,
        TargetKind::Balloon => Symbol::Balloon,
    };
    Marker { symbol, place_m: target.home_m, radius_m: target.radius_m, is_done, is_due: !is_done }
}

fn are_all_balloons(task: &Task) -> bool {
    task.targets.iter().all(|target| target.kind == TargetKind::Balloon)
}

impl Rules for Targets {
    fn choose(flight: &Flight, task: &Task, may: Sieve) -> Option<Objective> {
        Self::lack(flight, task)?;
        let mut targets = flight.targets.remaining(&task.targets).map(|(at, it)| (at, it.home_m));
        flight.nearest(Objective::Target, may, &mut targets)
    }

    fn markers(flight: &Flight, task: &Task, take: &mut dyn FnMut(Marker)) {
        (0..task.targets.len()).for_each(|index| take(marker(flight, task, index)));
    }

    fn progress(flight: &Flight, task: &Task) -> Option<Progress> {
        let symbol = if are_all_balloons(task) { Symbol::Balloon } else { Symbol::Board };
        Some(Progress { symbol, done: flight.targets.count(), needed: task.targets_needed() })
    }

    fn line(flight: &Flight, task: &Task) -> Option<Line> {
        let label = if are_all_balloons(task) { "Balloons" } else { "Targets" };
        let counts = [flight.targets.count(), task.targets_needed()];
        Some(Line::shared(label, task.scoring.targets, counts, "Too few burst"))
    }

    fn lack(flight: &Flight, task: &Task) -> Option<&'static str> {
        let words =
            if task.target_quota == 0 { "Needs every target" } else { "Needs more targets" };
        (flight.targets.count() < task.targets_needed()).then_some(words)
    }
}
