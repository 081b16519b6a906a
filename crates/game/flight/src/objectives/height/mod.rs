//! A height to climb to. It is a measure and in no one place, so it has no items and no count.

use updraft_formats::task::Task;
use updraft_math::{Vec3, max};
use updraft_sim::curve;

use super::rules::Rules;
use super::{Item, Leg, Outlook, Progress};
use crate::{Digest, Events, Flight, Line, Measure, Objective, peak};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Height {
    pub greatest_m: f32,
}

impl Flight {
    /// The highest that the craft has flown, above the sea.
    pub fn greatest_height_m(&self) -> f32 {
        self.objectives.height.greatest_m
    }
}

/// The height above which a task gives no more points, if it gives any for height.
pub fn summit_m(task: &Task) -> Option<f32> {
    let (curve, most) = (&task.scoring.height, peak(&task.scoring.height));
    curve.iter().find(|&&(_, points)| points == most).map(|&(height_m, _)| height_m)
}

impl Rules for Height {
    fn word(&self) -> &'static str {
        "climb"
    }

    fn count(&self, _: &Task) -> usize {
        0
    }

    fn item<'a>(&'a self, _: &'a Task, _: usize) -> Option<Item<'a>> {
        None
    }

    fn progress(&self, _: &Task) -> Option<Progress> {
        None
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        self.lack(outlook.task)?;
        (outlook.can_climb && (outlook.may)(Objective::Climb)).then_some(Objective::Climb)
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let curve = &task.scoring.height;
        let won = Ok((Measure::Metres(self.greatest_m), curve::sample(curve, self.greatest_m)));
        Some(Line::on_curve("Height", curve, won, "Not high enough"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.greatest_m < summit_m(task)?).then_some("Needs the full height")
    }

    /// It has a fixed place among the flight's own words.
    fn digest(&self, _: &mut Digest) {}

    fn start(&mut self, at_m: Vec3) {
        self.greatest_m = max(self.greatest_m, at_m.z);
    }

    fn follow(&mut self, leg: &Leg, is_airborne: bool, _: &mut Events) {
        if is_airborne {
            self.greatest_m = max(self.greatest_m, leg.path.to_m.z);
        }
    }
}
