//! The search for the greatest range, in air.

use core::f32::consts::{FRAC_PI_4, FRAC_PI_8};

use updraft_math::{Vec3, max, wrap_angle};

use super::{Aim, Shot, range_and_bearing};

/// The range is flat at its greatest, so it is known far better than this.
const FINEST_RAD: f32 = 0.004;

/// Tries an elevation on each side of the best so far, at a spread that halves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    muzzle_m: Vec3,
    height_m: f32,
    towards_rad: f32,
    /// The shot to try next.
    pub aim: Aim,
    middle_rad: f32,
    spread_rad: f32,
    best_rad: f32,
    /// Negative while no shot has got as high as the target: by how much.
    best_m: f32,
}

impl Reach {
    pub fn new(muzzle_m: Vec3, speed_mps: f32, target_m: Vec3) -> Self {
        let (_, towards_rad) = range_and_bearing((target_m - muzzle_m).truncate());
        Self {
            muzzle_m,
            height_m: target_m.z,
            towards_rad,
            aim: Aim { bearing_rad: towards_rad, elevation_rad: FRAC_PI_4, speed_mps },
            middle_rad: FRAC_PI_4,
            spread_rad: -2.0 * FRAC_PI_8,
            best_rad: FRAC_PI_4,
            best_m: f32::MIN,
        }
    }

    /// Whether a shot has come down below the target.
    pub fn has_landed(&self, shot: &Shot) -> bool {
        let (_, motion) = shot.front();
        motion.velocity_mps.z <= 0.0 && motion.position_m.z < self.height_m
    }

    /// Learns from a shot that has landed, and gives the greatest range once it is known.
    pub fn learn(&mut self, shot: &Shot) -> Option<f32> {
        let mut range_m = shot.peak_m() - self.height_m;
        if range_m >= 0.0 {
            let offset_m = (shot.fall_through(self.height_m) - self.muzzle_m).truncate();
            let (distance_m, bearing_rad) = range_and_bearing(offset_m);
            let drift_rad = wrap_angle(bearing_rad - self.towards_rad);
            // One that is blown back past the gun is no use, however far it goes.
            range_m = if drift_rad.abs() < FRAC_PI_4 { distance_m } else { 0.0 };
            self.aim.bearing_rad -= if range_m > 0.0 { drift_rad } else { 0.0 };
        }
        if range_m > self.best_m {
            (self.best_m, self.best_rad) = (range_m, self.aim.elevation_rad);
        }
        if self.spread_rad < 0.0 {
            (self.middle_rad, self.spread_rad) = (self.best_rad, -0.5 * self.spread_rad);
        } else {
            self.spread_rad = -self.spread_rad;
        }
        self.aim.elevation_rad = self.middle_rad + self.spread_rad;
        (self.spread_rad.abs() < FINEST_RAD).then(|| max(self.best_m, 0.0))
    }
}
