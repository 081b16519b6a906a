//! Rings to fly through, in order or in any.

use updraft_formats::task::Task;

use super::{Marker, Progress, Rules, Sieve, Symbol};
use crate::rules::{Flight, Line, Objective};

/// Of rings that go in order, so many are due at a time.
const DUE_AHEAD: usize = 3;

pub struct Rings;

pub fn marker(flight: &Flight, task: &Task, index: usize) -> Marker {
    let (ring, is_done) = (&task.rings[index], flight.rings.contains(index));
    let is_soon = task.rings_in_any_order || index < flight.rings.count() + DUE_AHEAD;
    let is_due = !is_done && is_soon && flight.next_ring < task.rings.len();
    Marker {
        symbol: Symbol::Ring,
        place_m: ring.centre_m,
        radius_m: ring.radius_m,
        is_done,
        is_due,
    }
}

impl Rules for Rings {
    fn choose(flight: &Flight, task: &Task, may: Sieve) -> Option<Objective> {
        let flown = flight.rings.count();
        if flown >= task.rings_needed() {
            None
        } else if task.rings_in_any_order {
            let mut rings = flight.rings.remaining(&task.rings).map(|(at, it)| (at, it.centre_m));
            flight.nearest(Objective::Ring, may, &mut rings)
        } else {
            Some(Objective::Ring(flown)).filter(|&it| may(it))
        }
    }

    fn markers(flight: &Flight, task: &Task, take: &mut dyn FnMut(Marker)) {
        (0..task.rings.len()).for_each(|index| take(marker(flight, task, index)));
    }

    fn progress(flight: &Flight, task: &Task) -> Option<Progress> {
        Some(Progress {
            symbol: Symbol::Ring,
            done: flight.rings.count(),
            needed: task.rings_needed(),
        })
    }

    fn line(flight: &Flight, task: &Task) -> Option<Line> {
        let counts = [flight.rings.count(), task.rings_needed()];
        Some(Line::shared("Rings", task.scoring.rings, counts, "Some were missed"))
    }

    fn lack(flight: &Flight, task: &Task) -> Option<&'static str> {
        let words = if task.ring_quota == 0 { "Needs every ring" } else { "Needs more rings" };
        (flight.rings.count() < task.rings_needed()).then_some(words)
    }
}
