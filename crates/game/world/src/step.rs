//! The game's fixed step of time.

use updraft_math::lerp;

/// How many times a second the game is stepped, on every TV system.
pub const STEPS_PER_S: u32 = 60;
/// The time that one step takes.
pub const STEP_S: f32 = 1.0 / STEPS_PER_S as f32;

/// Moves a value one step towards a target. It snaps at the end, since a value that decayed for ever
/// would become a denormal.
pub fn ease(value: &mut f32, target: f32, rate_per_s: f32) {
    let is_there = (target - *value).abs() < 1e-4;
    *value = if is_there { target } else { lerp(*value, target, rate_per_s * STEP_S) };
}
