//! All the shots that hit one target, by their time of flight.

use updraft_math::{Magnitude, Vec3, max, sqrt};

/// Keeps a divisor from zero.
const TINY: f32 = 1e-12;

/// The shot that takes time t leaves at `offset_m` / t + `lift_mps2` · t.
///
/// In a vacuum that is exact, with the offset of the target and half of gravity. In air it is
/// fitted to a trial shot, and holds near it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Family {
    pub offset_m: Vec3,
    pub lift_mps2: Vec3,
}

impl Family {
    /// The family with this launch velocity, and this rate of change of it, at a time of flight.
    pub fn through(time_s: f32, launch_mps: Vec3, slope_mps2: Vec3) -> Self {
        Self {
            offset_m: (launch_mps - slope_mps2 * time_s) * (0.5 * time_s),
            lift_mps2: (launch_mps / time_s + slope_mps2) * 0.5,
        }
    }

    pub fn launch_mps(&self, time_s: f32) -> Vec3 {
        self.offset_m / time_s + self.lift_mps2 * time_s
    }

    /// The time of flight of the slowest shot.
    pub fn easiest_s(&self) -> f32 {
        sqrt(self.offset_m.magnitude() / (self.lift_mps2.magnitude() + TINY))
    }

    /// The speed of the slowest shot.
    pub fn least_speed_mps(&self) -> f32 {
        // The obvious 2(|a||b| + a·b) would cancel to nothing for a target far below.
        let bisector = self.offset_m.direction_or(Vec3::Z) + self.lift_mps2.direction_or(Vec3::Z);
        sqrt(self.offset_m.magnitude() * self.lift_mps2.magnitude()) * bisector.magnitude()
    }

    /// The times of the low and the high shot at this speed, if it is enough.
    ///
    /// Setting the launch speed gives a quadratic in t². This form of its roots never subtracts
    /// nearly equal numbers, except at the limit of range, where the question itself does.
    pub fn times_s(&self, speed_mps: f32) -> Option<[f32; 2]> {
        let (distance_m, lift_mps2) = (self.offset_m.magnitude(), self.lift_mps2.magnitude());
        let least_mps = self.least_speed_mps();
        // Rounding must not put the very limit of range out of reach.
        if speed_mps < least_mps * (1.0 - 2.0 * f32::EPSILON) {
            return None;
        }
        let spare = max((speed_mps - least_mps) * (speed_mps + least_mps), 0.0);
        let sum_mps = sqrt(spare) + sqrt(spare + 4.0 * distance_m * lift_mps2);
        Some([2.0 * distance_m / (sum_mps + TINY), sum_mps / (2.0 * lift_mps2 + TINY)])
    }
}
