//! Columns of rising air.

use updraft_math::{Vec3, sqrt, vec3};

use super::share_of;
use crate::decay::snap_vector;

/// Nearer than this to the axis, the air does not turn.
const CALM_CORE_M: f32 = 1.0;

/// An upright cylinder of rising, turning air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thermal {
    /// The middle of its foot.
    pub base_m: Vec3,
    /// Where its lift ends.
    pub radius_m: f32,
    /// From its foot to its top.
    pub height_m: f32,
    /// The height above its foot at which it reaches full strength.
    pub fade_in_top_m: f32,
    /// The height above its foot from which it weakens.
    pub fade_out_start_m: f32,
    /// How fast it turns halfway out, clockwise from above.
    pub swirl_per_s: f32,
    /// The upward speed on its axis. Negative makes a column of sink.
    pub updraft_mps: f32,
    /// Whether it is drawn and shown on the radar. It lifts either way.
    pub visible: bool,
}

impl Thermal {
    /// A visible thermal that does not turn, fading over its lowest tenth and its top fifth.
    pub const fn plain(base_m: Vec3, radius_m: f32, height_m: f32, updraft_mps: f32) -> Self {
        Self {
            base_m,
            radius_m,
            height_m,
            fade_in_top_m: 0.1 * height_m,
            fade_out_start_m: 0.8 * height_m,
            swirl_per_s: 0.0,
            updraft_mps,
            visible: true,
        }
    }

    /// The velocity that it gives the air at a point.
    pub fn velocity_at(&self, position_m: Vec3) -> Vec3 {
        let offset_m = position_m - self.base_m;
        // Nearly every thermal is far away, and leaves here.
        let beside = offset_m.x.abs() > self.radius_m || offset_m.y.abs() > self.radius_m;
        if beside || offset_m.z < 0.0 || offset_m.z > self.height_m {
            return Vec3::ZERO;
        }
        let offset_m = snap_vector(offset_m);
        let distance_m = sqrt(offset_m.truncate().length_squared());
        if distance_m > self.radius_m {
            return Vec3::ZERO;
        }
        let out = share_of(distance_m, self.radius_m);
        let turning = if distance_m > CALM_CORE_M { 1.0 - (2.0 * out - 1.0).abs() } else { 0.0 };
        let swirl_per_s = self.swirl_per_s * turning;
        let updraft_mps = self.updraft_mps * sqrt(1.0 - out);
        let full_mps = vec3(swirl_per_s * offset_m.y, -swirl_per_s * offset_m.x, updraft_mps);
        snap_vector(full_mps * self.strength_at(offset_m.z))
    }

    /// The share of its full strength at a height between its foot and its top.
    fn strength_at(&self, above_base_m: f32) -> f32 {
        if above_base_m < self.fade_in_top_m {
            share_of(above_base_m, self.fade_in_top_m)
        } else if above_base_m > self.fade_out_start_m {
            share_of(self.height_m - above_base_m, self.height_m - self.fade_out_start_m)
        } else {
            1.0
        }
    }
}
