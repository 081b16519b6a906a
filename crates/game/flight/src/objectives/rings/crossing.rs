//! Whether a move went through a ring.

use updraft_formats::task::Ring;
use updraft_math::{Magnitude, Vec3};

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

/// What the straight move between two points did at `ring`; `None` if it went nowhere near.
pub(super) fn cross(ring: &Ring, from_m: Vec3, to_m: Vec3) -> Option<Result<(), Miss>> {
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
        cross(&RING, vec3(x, -1.0, z), vec3(x, 1.0, z))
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
        let southward = |x| cross(&RING, vec3(x, 1.0, 100.0), vec3(x, -1.0, 100.0));
        assert_eq!(southward(0.0), Some(Ok(())));
        assert_eq!(southward(11.0), Some(Err(Miss::Left)));
    }

    #[test]
    fn a_long_move_is_judged_where_it_crosses() {
        assert_eq!(cross(&RING, vec3(-40.0, -5.0, 100.0), vec3(40.0, 5.0, 100.0)), Some(Ok(())));
        assert_eq!(cross(&RING, vec3(0.0, -5.0, 100.0), vec3(0.0, -1.0, 100.0)), None);
    }
}
