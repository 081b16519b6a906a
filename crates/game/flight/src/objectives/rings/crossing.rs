//! Whether a move went through a ring.

use updraft_formats::task::Ring;
use updraft_math::Magnitude;
use updraft_world::space::Sweep;
use updraft_world::step::STEP_S;

/// Crossing a ring's plane within this distance of its rim was an attempt at it.
pub(super) const NEAR_MISS_M: f32 = 80.0;
/// A plane that turns sweeps past a craft that is nowhere near, so for it an attempt is within this
/// many radii of the rim.
const CLOSE_MISS_RADII: f32 = 1.0;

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
    /// The craft went through it before it was opened.
    Locked,
    /// The craft went through it more slowly than it asks.
    TooSlow,
    /// Likewise faster.
    TooFast,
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
            Self::Locked => "It is still locked",
            Self::TooSlow => "Too slow",
            Self::TooFast => "Too fast",
        }
    }
}

/// What the step's move that ended at `time_s` did at `ring`; `None` if it went nowhere near.
pub(super) fn cross(ring: &Ring, path: &Sweep, time_s: f32) -> Option<Result<(), Miss>> {
    let (earlier, now) = (ring.opening(time_s - STEP_S), ring.opening(time_s));
    let before_m = (path.from_m - earlier.centre_m).dot(earlier.facing);
    let after_m = (path.to_m - now.centre_m).dot(now.facing);
    if (before_m < 0.0) == (after_m < 0.0) {
        return None;
    }
    let travel_m = path.to_m - path.from_m;
    let offset_m = path.from_m + travel_m * (before_m / (before_m - after_m)) - now.centre_m;
    let outside_m = offset_m.magnitude() - ring.radius_m;
    if outside_m <= 0.0 {
        return Some(match travel_m.magnitude() * (1.0 / STEP_S) {
            speed_mps if speed_mps < ring.least_mps => Err(Miss::TooSlow),
            speed_mps if speed_mps > ring.most_mps => Err(Miss::TooFast),
            _ => Ok(()),
        });
    }
    let miss = if offset_m.z.abs() > offset_m.truncate().magnitude() {
        if offset_m.z > 0.0 { Miss::High } else { Miss::Low }
    } else if travel_m.truncate().perp_dot(offset_m.truncate()) > 0.0 {
        Miss::Left
    } else {
        Miss::Right
    };
    let near_m = if ring.moves() { CLOSE_MISS_RADII * ring.radius_m } else { NEAR_MISS_M };
    (outside_m < near_m).then_some(Err(miss))
}

#[cfg(test)]
mod tests {
    use updraft_math::{Vec3, vec3};

    use super::*;

    const RING: Ring =
        Ring { most_mps: f32::MAX, ..Ring::plain(vec3(0.0, 0.0, 100.0), Vec3::Y, 10.0) };

    fn cross(ring: &Ring, from_m: Vec3, to_m: Vec3) -> Option<Result<(), Miss>> {
        super::cross(ring, &Sweep::point(from_m, to_m), 0.0)
    }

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
