//! Whether a move went through a ring.

use updraft_formats::task::{Ring, Task};
use updraft_math::{Magnitude, Vec3};

use super::event::report;
use super::{Event, Events, Flight, Tally};

/// Crossing a ring's plane within this distance of its rim was an attempt at it.
pub(super) const NEAR_MISS_M: f32 = 80.0;

/// Why a ring did not count. It can be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The craft passed over it.
    High,
    /// The craft passed under it.
    Low,
    /// The craft passed to its left, as the pilot saw it.
    Left,
    /// The craft passed to its right.
    Right,
    /// The craft went through it with an earlier ring still to fly.
    OutOfOrder,
}

impl Miss {
    /// A few words for the HUD.
    pub fn reason(self) -> &'static str {
        match self {
            Self::High => "Too high",
            Self::Low => "Too low",
            Self::Left => "Too far left",
            Self::Right => "Too far right",
            Self::OutOfOrder => "Fly the rings in order",
        }
    }
}

impl Flight {
    /// The rings that have counted.
    pub fn rings(&self) -> Tally {
        self.rings
    }

    /// The index of the ring to fly next: the nearest, if they go in any order. Once no more are
    /// needed, it is the number of rings in the task.
    pub fn next_ring(&self) -> usize {
        self.next_ring
    }

    #[inline(never)]
    pub(super) fn fly_rings(&mut self, from_m: Vec3, task: &Task, events: &mut Events) {
        let to_m = self.craft.position_m();
        let mut missed = None;
        for (index, ring) in self.rings.remaining_but(self.nearby.far_rings, &task.rings) {
            let is_next = index == self.next_ring;
            let miss = match sweep(ring, from_m, to_m) {
                // Only one a step, where a course comes back through the same place.
                Some(Ok(())) if is_next || task.rings_in_any_order => {
                    self.rings.insert(index);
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
}

/// What the straight move between two points did at `ring`; `None` if it went nowhere near.
fn sweep(ring: &Ring, from_m: Vec3, to_m: Vec3) -> Option<Result<(), Miss>> {
    let [before_m, after_m] = [from_m, to_m].map(|at_m| (at_m - ring.centre_m).dot(ring.facing));
    if (before_m < 0.0) == (after_m < 0.0) {
        return None;
    }
    let travel_m = to_m - from_m;
    let offset_m = from_m + travel_m * (before_m / (before_m - after_m)) - ring.centre_m;
    let outside_m = offset_m.magnitude() - ring.radius_m;
    if outside_m <= 0.0 {
        return Some(Ok(()));
    }
    let miss = if offset_m.z.abs() > offset_m.truncate().magnitude() {
        if offset_m.z > 0.0 { Miss::High } else { Miss::Low }
    } else if travel_m.truncate().perp_dot(offset_m.truncate()) > 0.0 {
        Miss::Left
    } else {
        Miss::Right
    };
    (outside_m < NEAR_MISS_M).then_some(Err(miss))
}

#[cfg(test)]
mod tests {
    use updraft_math::vec3;

    use super::*;

    const RING: Ring = Ring { centre_m: vec3(0.0, 0.0, 100.0), facing: Vec3::Y, radius_m: 10.0 };

    fn northward(x: f32, z: f32) -> Option<Result<(), Miss>> {
        sweep(&RING, vec3(x, -1.0, z), vec3(x, 1.0, z))
    }

    #[test]
    fn the_rim_divides_a_pass_from_a_miss() {
        assert_eq!(northward(7.0, 107.0), Some(Ok(())));
        assert_eq!(northward(7.0, 107.3), Some(Err(Miss::High)));
        assert_eq!(northward(0.0, 85.0), Some(Err(Miss::Low)));
        assert_eq!(northward(-11.0, 100.0), Some(Err(Miss::Left)));
        assert_eq!(northward(11.0, 100.0), Some(Err(Miss::Right)));
        assert_eq!(northward(200.0, 100.0), None);
    }

    #[test]
    fn either_direction_counts_and_sides_follow_the_pilot() {
        let southward = |x| sweep(&RING, vec3(x, 1.0, 100.0), vec3(x, -1.0, 100.0));
        assert_eq!(southward(0.0), Some(Ok(())));
        assert_eq!(southward(11.0), Some(Err(Miss::Left)));
    }

    #[test]
    fn a_long_move_is_judged_where_it_crosses() {
        assert_eq!(sweep(&RING, vec3(-40.0, -5.0, 100.0), vec3(40.0, 5.0, 100.0)), Some(Ok(())));
        assert_eq!(sweep(&RING, vec3(0.0, -5.0, 100.0), vec3(0.0, -1.0, 100.0)), None);
    }
}
