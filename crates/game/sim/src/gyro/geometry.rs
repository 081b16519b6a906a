//! Where the gyrocopter's parts are, in body axes: x right, y forward, z up, from its origin.

use core::f32::consts::FRAC_1_SQRT_2;

use updraft_math::{Vec3, vec3};

/// The origin's height above level ground when parked.
pub const ORIGIN_HEIGHT_M: f32 = 0.9;
/// The bottom of the nose wheel.
pub const NOSE_WHEEL_M: Vec3 = vec3(0.0, 1.3, -ORIGIN_HEIGHT_M);
/// The bottom of the left main wheel.
pub const LEFT_WHEEL_M: Vec3 = vec3(-0.8, -0.45, -ORIGIN_HEIGHT_M);
/// The bottom of the right main wheel.
pub const RIGHT_WHEEL_M: Vec3 = vec3(0.8, -0.45, -ORIGIN_HEIGHT_M);
/// The skid under the tail, which touches with the nose about 14° up.
pub const TAIL_SKID_M: Vec3 = vec3(0.0, -2.3, -0.45);
/// The pod's chin.
pub const CHIN_M: Vec3 = vec3(0.0, 1.9, -0.45);
/// The centre of the rotor.
pub const ROTOR_HUB_M: Vec3 = vec3(0.0, 0.0, 1.5);
/// The length of a blade.
pub const ROTOR_RADIUS_M: f32 = 3.2;

/// The points that may touch the ground without harm. The wheels come first.
pub(super) const GEAR_M: [Vec3; 4] = [NOSE_WHEEL_M, LEFT_WHEEL_M, RIGHT_WHEEL_M, TAIL_SKID_M];
/// The chin, the keel, and the top of the mast.
pub(super) const HULL_M: [Vec3; 3] = [CHIN_M, vec3(0.0, 0.2, -0.55), ROTOR_HUB_M];
/// Eight points round the rotor's rim.
pub(super) const ROTOR_RIM_M: [Vec3; 8] = {
    let (far, near) = (ROTOR_RADIUS_M, ROTOR_RADIUS_M * FRAC_1_SQRT_2);
    let height = ROTOR_HUB_M.z;
    [
        vec3(0.0, far, height),
        vec3(near, near, height),
        vec3(far, 0.0, height),
        vec3(near, -near, height),
        vec3(0.0, -far, height),
        vec3(-near, -near, height),
        vec3(-far, 0.0, height),
        vec3(-near, near, height),
    ]
};
