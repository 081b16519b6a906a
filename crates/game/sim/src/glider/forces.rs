//! The glider's lift and drag, in body axes. Flight has no mass.

use updraft_math::{Magnitude, Mat3, Vec2, Vec3, clamp, max, min, sqrt, vec3};

use crate::body::rough_angle_rad;
use crate::curve;
use crate::decay::{NEGLIGIBLE, snap, snap_vector};

/// The lift coefficient by the angle of attack in degrees.
const LIFT_BY_ATTACK: [(f32, f32); 21] = [
    (-90.0, 0.0),
    (-15.0, 0.005),
    (-12.0, 0.01),
    (-9.0, 0.02),
    (-5.0, 0.03),
    (0.0, 0.1),
    (3.0, 0.4),
    (4.0, 0.4),
    (4.4, 0.5),
    (4.6, 0.85),
    (4.9, 1.05),
    (5.2, 1.0),
    (6.0, 0.85),
    (7.0, 1.05),
    (8.0, 1.43),
    (9.0, 1.65),
    (10.0, 1.85),
    (11.0, 1.85),
    (12.0, 1.15),
    (15.0, 0.8),
    (18.0, 0.5),
];
/// The share of that by airspeed.
const LIFT_BY_SPEED: [(f32, f32); 9] = [
    (0.0, 0.0),
    (0.5, 1.0),
    (20.0, 1.0),
    (30.0, 0.9),
    (35.0, 0.75),
    (40.0, 0.54),
    (50.0, 0.35),
    (60.0, 0.12),
    (100.0, 0.0),
];
const LIFT_PER_M: f32 = 3.0;
const GREATEST_LIFT_MPS2: f32 = 200.0;
const LEAST_FLOW_MPS: f32 = 0.1;
/// The share of the lift that a full flare spills.
const FLARE_SPILL: f32 = 0.87;
const THIN_AIR_FROM_M: f32 = 1000.0;
const THIN_AIR_DEPTH_M: f32 = 100.0;

/// The drag coefficient by ground speed. Below 24 m/s it is thrust, which sets the trim speed.
const DRAG_BY_SPEED: [(f32, f32); 17] = [
    (0.0, 0.0),
    (0.3, 0.6),
    (7.0, 0.6),
    (13.0, -1.3),
    (15.0, -2.0),
    (18.0, -2.2),
    (20.0, -2.5),
    (21.0, -1.8),
    (23.9, -1.0),
    (24.0, 0.0),
    (24.1, 1.0),
    (25.0, 1.8),
    (33.5, 2.5),
    (36.0, 0.5),
    (61.0, 0.5),
    (61.5, 20.0),
    (100.0, 50.0),
];
const DRAG_PER_M: f32 = 0.003;
const NO_DRAG_ABOVE_MPS: f32 = 100.0;
const NO_UPWARD_DRAG_BELOW_MPS: f32 = 10.0;
const LEAST_EXPOSURE: f32 = 0.1;

/// The lift along the body's z. `relative_air_mps` is the air's velocity less the craft's.
pub(super) fn lift_mps2(relative_air_mps: Vec3, flare: f32, altitude_m: f32) -> f32 {
    let (along_mps, up_mps) = (relative_air_mps.y.abs(), relative_air_mps.z);
    if along_mps < LEAST_FLOW_MPS {
        return 0.0;
    }
    let flow_mps = sqrt(along_mps * along_mps + up_mps * up_mps);
    let attack_rad = rough_angle_rad(along_mps, up_mps, flow_mps);
    let coefficient = curve::sample(&LIFT_BY_ATTACK, attack_rad.to_degrees())
        * curve::sample(&LIFT_BY_SPEED, flow_mps);
    let whole_mps2 = min(GREATEST_LIFT_MPS2, LIFT_PER_M * snap(coefficient) * up_mps * up_mps);
    let density = clamp(1.0 - (altitude_m - THIN_AIR_FROM_M) / THIN_AIR_DEPTH_M, 0.0, 1.0);
    snap(whole_mps2 * (1.0 - FLARE_SPILL * sqrt(flare.abs())) * density)
}

/// The drag on a craft whose velocity over the ground, in body axes, is `velocity_mps`.
pub(super) fn drag_mps2(velocity_mps: Vec3, rotation: &Mat3, scale: f32, dt_s: f32) -> Vec3 {
    let speed_mps = velocity_mps.magnitude();
    if speed_mps > NO_DRAG_ABOVE_MPS {
        return Vec3::ZERO;
    }
    // The up axis with the heading turned out of it, so that drag is the same on every heading.
    let heading = rotation.y_axis.truncate().direction_or(Vec2::Y);
    let lean = rotation.z_axis.truncate();
    let up = vec3(lean.perp_dot(heading), lean.dot(heading), rotation.z_axis.z);
    let exposure = max(LEAST_EXPOSURE, up.dot(velocity_mps).abs() / max(speed_mps, NEGLIGIBLE));
    let per_m = DRAG_PER_M * scale * exposure * snap(curve::sample(&DRAG_BY_SPEED, speed_mps));
    // However long the step, drag does no more than stop the craft.
    let mut drag_mps2 = velocity_mps.map(|part| -part * min(per_m * part.abs(), 1.0 / dt_s));
    if speed_mps < NO_UPWARD_DRAG_BELOW_MPS {
        drag_mps2.z = 0.0;
    }
    snap_vector(drag_mps2)
}
