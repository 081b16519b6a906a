//! What the glider and the wings share: a pilot who hangs below a wing, and tends to level it.

use updraft_math::{Mat3, atan2, clamp, max, min, sqrt};
use updraft_sim::craft::{Attitude, GRAVITY_MPS2, Weight};
use updraft_sim::glider::control_power;

/// A banked wing resists any pitch at all. Its resistance is met in full from this pitch on.
const LEVEL_BAND_RAD: f32 = 0.04;

/// How one kind of wing answers the stick.
pub(crate) struct Bar {
    /// The tangent of the steepest bank, for each unit of control power.
    pub full_bank_tangent: f32,
    /// The pull that holds the nose up by one radian, and the pull that a turn of 1 rad/s needs.
    pub pull_per_rad: f32,
    pub pull_per_rate_s: f32,
}

impl Bar {
    /// The rate of the tightest turn, and the share of it that the craft is making to the left.
    pub fn turn(&self, axes: &Mat3, weight: Weight, speed_mps: f32) -> (f32, f32) {
        let full_tangent = self.full_bank_tangent * control_power(weight);
        let turning = axes.x_axis.z / (max(axes.z_axis.z, 0.3) * full_tangent);
        (GRAVITY_MPS2 * full_tangent / speed_mps, clamp(turning, -1.0, 1.0))
    }

    /// The pull that holds a pitch against the pilot's weight, at the present bank and rate of turn.
    pub fn pull(&self, axes: &Mat3, pitch_rad: f32, left_radps: f32) -> f32 {
        let leaning = 1.0 - axes.z_axis.z;
        let resisting = sqrt(pitch_rad * pitch_rad + leaning * leaning);
        let share = clamp(pitch_rad / min(resisting + 1e-3, LEVEL_BAND_RAD), -1.0, 1.0);
        self.pull_per_rad * resisting * share + self.pull_per_rate_s * (left_radps * axes.x_axis.z)
    }
}

/// A wing's pitch and roll would cost an arc function each, and their sines do as well for a camera.
pub(crate) fn rough_attitude(Mat3 { x_axis: right, y_axis: forward, .. }: Mat3) -> Attitude {
    Attitude { heading_rad: atan2(-forward.x, forward.y), pitch_rad: forward.z, roll_rad: -right.z }
}
