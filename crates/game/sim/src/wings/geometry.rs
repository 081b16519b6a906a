//! Where the winged pilot's body is, in body axes: x right, y forward, z up, from the chest.

use updraft_math::{Vec3, sin_cos, vec3};

use crate::decay::snap_vector;

/// The origin's height above level ground when the pilot stands.
pub const ORIGIN_HEIGHT_M: f32 = 1.5;
/// How far a wing tip is from the middle.
pub const HALF_SPAN_M: f32 = 1.8;
const HEAD_M: f32 = 1.4;
const SHOULDER_M: f32 = 0.5;

/// The feet, the head and the wing tips of a pilot who leans forward by `lean_rad`.
pub fn probes_m(lean_rad: f32) -> [Vec3; 4] {
    let (sin, cos) = sin_cos(lean_rad);
    let (spine, span_m) = (snap_vector(vec3(0.0, sin, cos)), Vec3::X * HALF_SPAN_M);
    let shoulders_m = spine * SHOULDER_M;
    [spine * -ORIGIN_HEIGHT_M, spine * HEAD_M, shoulders_m - span_m, shoulders_m + span_m]
}
