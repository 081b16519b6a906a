//! A step in the air: the forces, the lean and the attitude.

use updraft_math::{Magnitude, Vec3, clamp, max, min, sin_cos, vec3};

use super::Wings;
use crate::aerofoil::{self, Aerofoil, PITCH_LEVELLING_RAD_PER_M, ROLL_LEVELLING_RAD_PER_M};
use crate::decay::{snap, snap_vector};
use crate::glider::{self, control_power, wind_factor};

/// The glider's curve, but for three knots at small angles.
const LIFT_BY_ATTACK: [(f32, f32); 21] = {
    let mut knots = glider::LIFT_BY_ATTACK;
    (knots[4], knots[6], knots[7]) = ((-5.0, 0.05), (3.0, 0.15), (4.0, 0.2));
    knots
};
const FEATHERS: Aerofoil = Aerofoil {
    lift_by_attack: &LIFT_BY_ATTACK,
    lift_by_speed: &[
        (0.0, 0.0),
        (0.5, 0.1),
        (5.0, 0.25),
        (10.0, 0.8),
        (20.0, 1.0),
        (30.0, 0.9),
        (35.0, 0.75),
        (40.0, 0.54),
        (50.0, 0.35),
        (60.0, 0.22),
        (100.0, 0.0),
    ],
    lift_per_m: 0.525,
    drag_by_speed: &[
        (3.0, 0.0),
        (7.0, 0.6),
        (13.0, -1.3),
        (15.0, -2.0),
        (18.0, -2.2),
        (20.0, -2.5),
        (21.0, -1.8),
        (23.9, -1.0),
        (24.0, 0.0),
        (24.1, 1.0),
        (25.0, 2.0),
        (33.5, 2.2),
        (36.0, 2.0),
        (51.0, 1.8),
        (67.0, 1.3),
        (81.5, 20.0),
        (100.0, 50.0),
    ],
};
/// The wings give nothing at this height.
pub const CEILING_M: f32 = 950.0;
const THIN_AIR_DEPTH_M: f32 = 75.0;
/// Just after take-off, gravity is whole only from this height.
const FULL_GRAVITY_M: f32 = 3.0;

const PRONE_RAD: f32 = 1.57;
const PRONE_MPS: f32 = 25.0;
/// Below both of these the pilot's feet swing down for the ground.
const PERCHING_MPS: f32 = 10.0;
const PERCHING_M: f32 = 4.0;
const PERCHING_RAD_PER_M: f32 = 0.628;

const PITCH_RADPS2: f32 = 5.12;
/// Flying backward pushes the nose down as so much stick would.
const BACKWARD_STICK_PER_MPS: f32 = 0.2;
const ROLL_RADPS2: f32 = 5.04;
const FULL_ROLL_MPS: f32 = 20.0;
/// Roll fades with the speed above this, once that is over [`FULL_ROLL_MPS`].
const STIFFENING_MPS: f32 = 15.0;
const LEAST_ROLL_SHARE: f32 = 0.25;
pub(super) const YAW_RADPS2: f32 = 5.6;

impl Wings {
    /// Flies for a step, from `height_m` above the ground.
    pub(super) fn fly(&mut self, wind_mps: Vec3, height_m: f32, dt_s: f32) {
        let (body, factor) = (&self.body, wind_factor(self.weight));
        let (velocity_mps, speed_mps) =
            (body.local(body.velocity_mps), body.velocity_mps.magnitude());
        let relative_air_mps =
            snap_vector(body.local(wind_mps * vec3(1.0, 1.0, factor)) - velocity_mps);
        let push_mps2 = self.stroke.push_mps2(speed_mps, velocity_mps, relative_air_mps);
        let lift_mps2 = FEATHERS.lift_mps2(relative_air_mps);
        let density = clamp((CEILING_M - body.position_m.z) / THIN_AIR_DEPTH_M, 0.0, 1.0);
        let gravity_share =
            if self.rising_s > 0.0 { clamp(height_m / FULL_GRAVITY_M, 0.0, 1.0) } else { 1.0 };
        let acceleration_mps2 = body.gravity_mps2() * snap(gravity_share)
            + snap_vector(vec3(0.0, push_mps2.x, push_mps2.y + lift_mps2)) * density
            + FEATHERS.drag_mps2(velocity_mps, &body.rotation, factor, dt_s);

        self.lean_rad = lean_rad(speed_mps, height_m);
        let turning_radps2 = self.turning_radps2(speed_mps, velocity_mps.y, relative_air_mps.y);
        aerofoil::advance(&mut self.body, acceleration_mps2, turning_radps2, velocity_mps.x, dt_s);
    }

    /// The stick yaws an upright pilot and rolls a prone one.
    fn turning_radps2(&self, speed_mps: f32, forward_mps: f32, following_air_mps: f32) -> Vec3 {
        let (axes, (prone, upright)) = (self.body.rotation, sin_cos(self.lean_rad));
        let pitch = match following_air_mps > 0.0 {
            true => BACKWARD_STICK_PER_MPS * following_air_mps,
            false => self.stick.y,
        };
        let supple = FULL_ROLL_MPS / max(FULL_ROLL_MPS, speed_mps - STIFFENING_MPS);
        let bite = min(1.0, forward_mps.abs() / FULL_ROLL_MPS) * max(LEAST_ROLL_SHARE, supple);
        let asked_radps2 = vec3(
            -PITCH_RADPS2 * axes.y_axis.truncate().magnitude() * pitch,
            ROLL_RADPS2 * axes.x_axis.truncate().magnitude() * self.stick.x * prone * bite,
            -YAW_RADPS2 * self.stick.x * upright,
        );
        let levelling_mps2 = self.body.levelling_mps2().extend(0.0);
        asked_radps2 * control_power(self.weight)
            + levelling_mps2 * vec3(PITCH_LEVELLING_RAD_PER_M, ROLL_LEVELLING_RAD_PER_M, 0.0)
    }
}

fn lean_rad(speed_mps: f32, height_m: f32) -> f32 {
    let lean_rad = PRONE_RAD * min(1.0, speed_mps / PRONE_MPS);
    let greatest_rad = max(0.0, PRONE_RAD - PERCHING_RAD_PER_M * (PERCHING_M - height_m));
    snap(if speed_mps < PERCHING_MPS { min(lean_rad, greatest_rad) } else { lean_rad })
}
