//! Where the pilot's body is, in body axes: x right, y forward, z up, from the belt.

use updraft_math::{Vec3, vec3};

use crate::craft::Weight;

/// How far the body reaches to each side, ahead and behind.
pub const REACH_M: f32 = 0.6;

/// The origin's height above level ground when the pilot stands.
pub fn origin_height_m(weight: Weight) -> f32 {
    weight.pick([0.8, 1.3, 1.15])
}

/// The feet, the head, and the four sides.
pub fn probes_m(weight: Weight) -> [Vec3; 6] {
    [
        vec3(0.0, 0.0, -origin_height_m(weight)),
        vec3(0.0, 0.0, weight.pick([0.6, 0.8, 0.7])),
        vec3(REACH_M, 0.0, 0.0),
        vec3(-REACH_M, 0.0, 0.0),
        vec3(0.0, REACH_M, 0.0),
        vec3(0.0, -REACH_M, 0.0),
    ]
}
