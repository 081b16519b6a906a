//! What the hang glider and the wings share: how they lift, drag and turn. Flight has no mass.

use updraft_math::{Magnitude, Mat3, Vec2, Vec3, max, min, sqrt, vec3};

use crate::body::{Body, held_to, rough_angle_rad};
use crate::craft::shape;
use crate::curve;
use crate::decay::{NEGLIGIBLE, lag, snap, snap_vector};

const GREATEST_LIFT_MPS2: f32 = 200.0;
const LEAST_FLOW_MPS: f32 = 0.1;
const DRAG_PER_M: f32 = 0.003;
const NO_DRAG_ABOVE_MPS: f32 = 100.0;
const NO_UPWARD_DRAG_BELOW_MPS: f32 = 10.0;
const LEAST_EXPOSURE: f32 = 0.1;

const STICK_LAG_PER_S: f32 = 3.0;
/// How hard the hanging pilot levels the wing, for each m/s² by which gravity is off its axis.
pub(crate) const PITCH_LEVELLING_RAD_PER_M: f32 = 0.34;
pub(crate) const ROLL_LEVELLING_RAD_PER_M: f32 = 0.29;
/// How hard sideslip swings the nose after it.
const WEATHERCOCK_RAD_PER_M2: f32 = 0.15;
const RATE_DECAY_PER_S: f32 = 3.0;
pub(crate) const GREATEST_RATE_RADPS: f32 = 8.0;

/// The curves of one kind of wing.
pub(crate) struct Aerofoil {
    /// The lift coefficient by the angle of attack in degrees.
    pub lift_by_attack: &'static [(f32, f32)],
    /// The share of that by airspeed.
    pub lift_by_speed: &'static [(f32, f32)],
    pub lift_per_m: f32,
    /// The drag coefficient by ground speed. Where it is negative it is thrust.
    pub drag_by_speed: &'static [(f32, f32)],
}

impl Aerofoil {
    /// The lift along the body's z. `relative_air_mps` is the air's velocity less the craft's.
    pub fn lift_mps2(&self, relative_air_mps: Vec3) -> f32 {
        let (along_mps, up_mps) = (relative_air_mps.y.abs(), relative_air_mps.z);
        if along_mps < LEAST_FLOW_MPS {
            return 0.0;
        }
        let flow_mps = sqrt(along_mps * along_mps + up_mps * up_mps);
        let attack_rad = rough_angle_rad(along_mps, up_mps, flow_mps);
        let coefficient = curve::sample(self.lift_by_attack, attack_rad.to_degrees())
            * curve::sample(self.lift_by_speed, flow_mps);
        min(GREATEST_LIFT_MPS2, self.lift_per_m * snap(coefficient) * up_mps * up_mps)
    }

    /// The drag on a craft whose velocity over the ground, in body axes, is `velocity_mps`.
    pub fn drag_mps2(&self, velocity_mps: Vec3, rotation: &Mat3, scale: f32, dt_s: f32) -> Vec3 {
        let speed_mps = velocity_mps.magnitude();
        if speed_mps > NO_DRAG_ABOVE_MPS {
            return Vec3::ZERO;
        }
        // The up axis with the heading turned out of it, so that drag is the same on every heading.
        let heading = rotation.y_axis.truncate().direction_or(Vec2::Y);
        let lean = rotation.z_axis.truncate();
        let up = vec3(lean.perp_dot(heading), lean.dot(heading), rotation.z_axis.z);
        let exposure = max(LEAST_EXPOSURE, up.dot(velocity_mps).abs() / max(speed_mps, NEGLIGIBLE));
        let per_m =
            DRAG_PER_M * scale * exposure * snap(curve::sample(self.drag_by_speed, speed_mps));
        // However long the step, drag does no more than stop the craft.
        let mut drag_mps2 = velocity_mps.map(|part| -part * min(per_m * part.abs(), 1.0 / dt_s));
        if speed_mps < NO_UPWARD_DRAG_BELOW_MPS {
            drag_mps2.z = 0.0;
        }
        snap_vector(drag_mps2)
    }
}

/// Eases the shaped stick towards where the pilot holds it.
pub(crate) fn lag_stick(lagged: Vec2, stick: Vec2, dt_s: f32) -> Vec2 {
    let axis = |from, to| snap(lag(from, shape(to), STICK_LAG_PER_S, dt_s));
    Vec2::new(axis(lagged.x, stick.x), axis(lagged.y, stick.y))
}

/// Moves and turns for a step under accelerations in body axes, while sideslip swings the nose.
pub(crate) fn advance(
    body: &mut Body,
    acceleration_mps2: Vec3,
    mut turning_radps2: Vec3,
    slip_mps: f32,
    dt_s: f32,
) {
    turning_radps2.z -= WEATHERCOCK_RAD_PER_M2 * slip_mps * slip_mps.abs();
    let decayed_radps = body.rate_radps.map(|rate| lag(rate, 0.0, RATE_DECAY_PER_S, dt_s));
    body.rate_radps = held_to(decayed_radps + turning_radps2 * dt_s, GREATEST_RATE_RADPS);
    body.position_m += body.velocity_mps * dt_s;
    body.velocity_mps += body.rotation * acceleration_mps2 * dt_s;
    body.turn(dt_s);
}
