//! Where the glider's parts are, in body axes: x right, y forward, z up, from the pilot's chest.

use updraft_math::{Vec3, vec3};

/// The origin's height above level ground when the pilot stands.
pub const ORIGIN_HEIGHT_M: f32 = 1.3;
/// The pilot's feet, swung down to land.
pub const FEET_M: Vec3 = vec3(0.0, 0.0, -ORIGIN_HEIGHT_M);
/// The point of the wing.
pub const NOSE_M: Vec3 = vec3(0.0, 2.0, 1.2);
/// The back of the keel.
pub const TAIL_M: Vec3 = vec3(0.0, -1.4, 1.2);
/// The left wing tip.
pub const LEFT_TIP_M: Vec3 = vec3(-4.5, -1.2, 1.2);
/// The right wing tip.
pub const RIGHT_TIP_M: Vec3 = vec3(4.5, -1.2, 1.2);

/// The points that must not touch the ground.
pub const WING_M: [Vec3; 4] = [NOSE_M, TAIL_M, LEFT_TIP_M, RIGHT_TIP_M];
