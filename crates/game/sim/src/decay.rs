//! Values that settle, and reach their targets exactly.
//!
//! The console flushes denormals and the host does not, so nothing may shrink for ever.

use updraft_math::{Vec3, clamp, min, round_to_integer, sqrt};

/// Anything smaller counts as zero. Products of six such values are still normal numbers.
pub(crate) const NEGLIGIBLE: f32 = 1e-6;
/// A lagging value this near its target has arrived.
const ARRIVED: f32 = 1e-5;
/// The step of the reference models, some of whose terms count steps.
pub(crate) const UPDATE_S: f32 = 1.0 / 30.0;
/// A sum of steps is no further than this from the time that it stands for.
pub(crate) const ROUNDING_S: f32 = 1e-4;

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

/// Counts a timer down to exactly zero. What rounding leaves of it does not last another step.
pub(crate) fn run_down(timer_s: &mut f32, dt_s: f32) {
    *timer_s = if *timer_s - dt_s < ROUNDING_S { 0.0 } else { *timer_s - dt_s };
}

/// What is left after `dt_s` of a value that keeps `share` of itself in each [`UPDATE_S`].
pub(crate) fn kept_share(share: f32, dt_s: f32) -> f32 {
    // The power is built from its binary digits, which takes one root at the game's step.
    const WHOLE: u16 = 1 << 10;
    let mut digits: u16 = round_to_integer(dt_s / UPDATE_S * f32::from(WHOLE));
    let (mut factor, mut kept) = (snap(clamp(share, 0.0, 1.0)), 1.0);
    while digits > 0 {
        for _ in 0..digits / WHOLE {
            kept = snap(kept * factor);
        }
        (digits, factor) = (digits % WHOLE * 2, sqrt(factor));
    }
    kept
}
