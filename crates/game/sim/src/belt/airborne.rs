//! A step under the pilot's control: thrust, the brake, fuel and the attitude.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Magnitude, Vec3, clamp, max, sin_cos, vec3};

use super::{Belt, Controls, drag_per_m, thrust_mps2, wind_factor_per_s};
use crate::body::rough_angle_rad;
use crate::craft::{Event, Events, LOW_FUEL, report};
use crate::decay::{UPDATE_S, approach, kept_share, lag, snap, snap_vector};

/// How fast the brake takes speed away.
pub const BRAKE_MPS2: f32 = 59.6;
/// Thrust and climb fade above this height.
pub const CEILING_M: f32 = 928.5;
const CEILING_DEPTH_M: f32 = 105.5;
/// Thrust fades to nothing at this speed, over the next.
const NO_THRUST_MPS: f32 = 120.0;
const THRUST_FADE_MPS: f32 = 40.0;

/// The throttle with A. B gives 1.
pub(super) const FULL_THROTTLE: f32 = 2.0;
const THROTTLE_LAG_PER_S: f32 = 18.0;
const RELEASE_LAG_PER_S: f32 = 12.0;
/// The tanks that a second of the brake burns.
pub const BRAKE_BURN_PER_S: f32 = 0.03;
/// The tanks that a second of full thrust burns.
pub const FULL_BURN_PER_S: f32 = 0.0025;
/// The tanks that a second of half thrust burns.
pub const HALF_BURN_PER_S: f32 = 0.001;
const HOLD_FADE_PER_S: f32 = 3.3333;
const HOLD_UPRIGHT_PER_S: f32 = 1.5;
const STAND_UPRIGHT_PER_S: f32 = 8.0;

const YAW_RADPS2: f32 = 10.5;
const PITCH_RADPS2: f32 = 3.0;
const ROLL_RADPS2: f32 = 0.5;
const PITCH_LEVELLING_RAD_PER_M: f32 = 0.34;
const ROLL_LEVELLING_RAD_PER_M: f32 = 0.31;
const PITCH_FRICTION_RADPS2: f32 = 5.0;
const ROLL_DECAY_PER_S: f32 = 5.0;
const YAW_DECAY_PER_S: f32 = 9.0;
/// How fast full stick turns the pilot.
pub const FULL_TURN_RADPS: f32 = YAW_RADPS2 / YAW_DECAY_PER_S;

impl Belt {
    pub(super) fn fly(&mut self, controls: Controls, wind_mps: Vec3, dt_s: f32) {
        self.work_throttle(controls, dt_s);
        let mut velocity_mps = self.body.local(self.body.velocity_mps);
        let mut acceleration_mps2 = self.drag_mps2(velocity_mps);
        if self.hold == 0.0 {
            acceleration_mps2 += self.body.gravity_mps2();
            if !self.is_standing() {
                acceleration_mps2 += self.body.local(wind_mps) * wind_factor_per_s(self.weight);
            }
        }
        if self.stunned_s == 0.0 {
            if !controls.brake || self.fuel == 0.0 {
                self.aim_nozzles(controls, dt_s);
            } else if let Some(kept) = self.brake(dt_s) {
                (velocity_mps, acceleration_mps2) = (velocity_mps * kept, Vec3::ZERO);
            }
            acceleration_mps2 += self.thrust(dt_s);
        }
        // This carries the velocity round a turn.
        let grip_per_s = self.weight.pick([0.35, 0.65, 0.5]) * self.throttle;
        acceleration_mps2.x -= grip_per_s * velocity_mps.x;
        self.steer(dt_s);
        self.body.velocity_mps += self.body.rotation * snap_vector(acceleration_mps2) * dt_s;
        self.right_itself(dt_s);
        self.body.position_m += self.body.rotation * velocity_mps * dt_s;
        self.body.turn(dt_s);
    }

    pub(super) fn drag_mps2(&self, velocity_mps: Vec3) -> Vec3 {
        velocity_mps * velocity_mps.abs() * -drag_per_m(self.weight)
    }

    fn work_throttle(&mut self, controls: Controls, dt_s: f32) {
        let (target, rate_per_s) = match controls {
            Controls { brake: true, .. } => (0.0, THROTTLE_LAG_PER_S),
            Controls { full: true, .. } => (FULL_THROTTLE, THROTTLE_LAG_PER_S),
            Controls { half: true, .. } => (1.0, THROTTLE_LAG_PER_S),
            Controls { .. } => (0.0, RELEASE_LAG_PER_S),
        };
        self.throttle =
            if self.fuel > 0.0 { lag(self.throttle, target, rate_per_s, dt_s) } else { 0.0 };
    }

    /// Aims the nozzles against the horizon, whatever the lean, and lets the brake's hold go.
    fn aim_nozzles(&mut self, controls: Controls, dt_s: f32) {
        let forward = self.body.rotation.y_axis;
        let pitch_rad = rough_angle_rad(forward.truncate().magnitude(), forward.z, 1.0);
        self.nozzle_rad = snap(-pitch_rad - FRAC_PI_2 * self.stick.y);
        let fade = if controls.full || controls.half { 1.0 } else { HOLD_FADE_PER_S * dt_s };
        self.hold = snap(max(0.0, self.hold - fade));
    }

    /// Brakes, and returns the share of the velocity that is left, unless the tank runs dry.
    fn brake(&mut self, dt_s: f32) -> Option<f32> {
        self.burn(BRAKE_BURN_PER_S * dt_s);
        self.nozzle_rad = snap(FRAC_PI_2 * sin_cos(self.flutter_rad).1);
        if self.fuel == 0.0 {
            self.hold = 0.0;
            return None;
        }
        self.hold = 1.0;
        let (speed_mps, loss_mps) = (self.body.velocity_mps.magnitude(), BRAKE_MPS2 * dt_s);
        let kept = snap(1.0 - loss_mps / max(speed_mps, loss_mps));
        self.body.velocity_mps = snap_vector(self.body.velocity_mps * kept);
        Some(kept)
    }

    /// Burns a step's fuel, and returns the thrust in body axes.
    fn thrust(&mut self, dt_s: f32) -> Vec3 {
        if self.throttle > 0.0 {
            self.burn(dt_s * if self.throttle > 1.0 { FULL_BURN_PER_S } else { HALF_BURN_PER_S });
        }
        if self.fuel == 0.0 {
            return Vec3::ZERO;
        }
        let spare_mps = NO_THRUST_MPS - self.body.velocity_mps.magnitude();
        let mut share = self.throttle * clamp(spare_mps / THRUST_FADE_MPS, 0.0, 1.0);
        let above_m = self.body.position_m.z - CEILING_M;
        if above_m > 0.0 && self.body.velocity_mps.z >= 0.0 {
            let thin = max(0.0, 1.0 - above_m / CEILING_DEPTH_M);
            share *= thin;
            self.body.velocity_mps.z *= kept_share(thin, dt_s);
        }
        let (sin, cos) = sin_cos(self.nozzle_rad);
        vec3(0.0, -sin, cos) * (thrust_mps2(self.weight) * snap(share))
    }

    fn burn(&mut self, tanks: f32) {
        self.fuel = snap(max(0.0, self.fuel - tanks));
    }

    /// Fills the tank in a refuelling zone, and reports what has become of `before` tanks.
    pub(super) fn watch_fuel(&mut self, before: f32, refuelling: bool, events: &mut Events) {
        if refuelling {
            self.fuel = 1.0;
            if !self.was_refuelling {
                report(events, Event::Refuelled);
            }
        }
        self.was_refuelling = refuelling;
        if before >= LOW_FUEL && self.fuel < LOW_FUEL {
            report(events, Event::FuelLow);
        }
        if before > 0.0 && self.fuel == 0.0 {
            report(events, Event::FuelEmpty);
            report(events, Event::EngineStopped);
        }
    }

    fn steer(&mut self, dt_s: f32) {
        let (mut pitch_radps2, mut roll_radps2) = (0.0, 0.0);
        if self.hold == 0.0 && !self.is_standing() {
            let power = self.throttle * self.body.rotation.y_axis.truncate().magnitude();
            let levelling_mps2 = self.body.levelling_mps2();
            pitch_radps2 =
                PITCH_LEVELLING_RAD_PER_M * levelling_mps2.x - PITCH_RADPS2 * power * self.stick.y;
            roll_radps2 =
                ROLL_LEVELLING_RAD_PER_M * levelling_mps2.y + ROLL_RADPS2 * power * self.stick.x;
        }
        // Friction stops all but a hard push from building up, so the pitch mostly creeps.
        let rate = self.body.rate_radps;
        self.body.rate_radps = vec3(
            self.pitch_swing_radps + pitch_radps2 * UPDATE_S,
            lag(rate.y, 0.0, ROLL_DECAY_PER_S, dt_s) + roll_radps2 * dt_s,
            lag(rate.z, 0.0, YAW_DECAY_PER_S, dt_s) - YAW_RADPS2 * self.stick.x * dt_s,
        );
        let swing_radps = self.pitch_swing_radps + pitch_radps2 * dt_s;
        self.pitch_swing_radps = snap(approach(swing_radps, 0.0, PITCH_FRICTION_RADPS2 * dt_s));
    }

    /// The brake's hold brings the pilot upright, and so does standing.
    fn right_itself(&mut self, dt_s: f32) {
        let rate_per_s = match self.is_standing() {
            true => STAND_UPRIGHT_PER_S,
            false if self.hold > 0.0 => HOLD_UPRIGHT_PER_S,
            false => return self.up = self.body.rotation.z_axis,
        };
        self.body.stand_on(self.up);
        let part = |from, to| lag(from, to, rate_per_s, dt_s);
        let up = vec3(part(self.up.x, 0.0), part(self.up.y, 0.0), part(self.up.z, 1.0));
        self.up = snap_vector(snap_vector(up).direction_or(Vec3::Z));
    }
}
