//! Values that settle, and reach their targets exactly.
//!
//! The console flushes denormals and the host does not, so nothing may shrink for ever.

use updraft_math::{Vec3, clamp, min};

/// Anything smaller counts as zero. Products of six such values are still normal numbers.
pub(crate) const NEGLIGIBLE: f32 = 1e-6;
/// A lagging value this near its target has arrived.
const ARRIVED: f32 = 1e-5;

/// `value`, or +0 if it is negligible.
pub(crate) fn snap(value: f32) -> f32 {
    if value.abs() >= NEGLIGIBLE { value } else { 0.0 }
}

/// [`snap`] on each axis.
pub(crate) fn snap_vector(vector: Vec3) -> Vec3 {
    vector.map(snap)
}

/// Closes `rate_per_s` of the gap to `target` each second.
pub(crate) fn lag(value: f32, target: f32, rate_per_s: f32, dt_s: f32) -> f32 {
    let next = value + (target - value) * min(1.0, rate_per_s * dt_s);
    if (target - next).abs() < ARRIVED { target } else { next }
}

/// Moves towards `target` by at most `step`.
pub(crate) fn approach(value: f32, target: f32, step: f32) -> f32 {
    clamp(target, value - step, value + step)
}
