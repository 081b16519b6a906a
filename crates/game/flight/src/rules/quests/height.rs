//! A height to climb to.

use updraft_formats::task::Task;
use updraft_sim::curve;

use super::{Marker, Progress, Rules, Sieve};
use crate::rules::{Flight, Line, Measure, Objective, peak};

pub struct Height;

impl Rules for Height {
    fn choose(flight: &Flight, task: &Task, may: Sieve) -> Option<Objective> {
        Self::lack(flight, task)?;
        let can_climb = !flight.soars() || flight.atmosphere.has_thermals();
        (can_climb && may(Objective::Climb)).then_some(Objective::Climb)
    }

    /// It is in no one place.
    fn markers(_: &Flight, _: &Task, _: &mut dyn FnMut(Marker)) {}

    /// It is a measure, and no count.
    fn progress(_: &Flight, _: &Task) -> Option<Progress> {
        None
    }

    fn line(flight: &Flight, task: &Task) -> Option<Line> {
        let (curve, height_m) = (&task.scoring.height, flight.greatest_height_m());
        let won = Ok((Measure::Metres(height_m), curve::sample(curve, height_m)));
        Some(Line::on_curve("Height", curve, won, "Not high enough"))
    }

    /// It lacks height until more would earn no more points.
    fn lack(flight: &Flight, task: &Task) -> Option<&'static str> {
        let (curve, most) = (&task.scoring.height, peak(&task.scoring.height));
        let &(summit_m, _) = curve.iter().find(|&&(_, points)| points == most)?;
        (flight.greatest_height_m() < summit_m).then_some("Needs the full height")
    }
}
