//! A step in the air: the stall, the flare and the attitude.

use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, min, sin_cos, sqrt, vec3, wrap_angle};

use super::{Glider, STALL_WARNING_MPS, control_power, forces, wind_factor};
use crate::aerofoil::{self, PITCH_LEVELLING_RAD_PER_M, ROLL_LEVELLING_RAD_PER_M};
use crate::craft::{Event, Events, GRAVITY_MPS2, report};
use crate::curve;
use crate::decay::{approach, snap, snap_vector};

const PITCH_RADPS2: f32 = 3.2;
const ROLL_RADPS2: f32 = 2.8;

/// The wing stops lifting below this speed, until it passes the next.
const STALL_MPS: f32 = 4.0;
const RECOVERY_MPS: f32 = 12.0;
const ROCKING_RADPS2: f32 = 5.0;
const ROCKING_PHASE_RADPS: f32 = 6.0;

/// The flare by how long the button has been held: the pilot swings up, back, and out.
const FLARE: [(f32, f32); 4] = [(0.0, 0.0), (0.1, 0.2), (0.3, -0.2), (FULL_FLARE_S, 1.0)];
const FULL_FLARE_S: f32 = 0.5;
const FLARE_RELEASE_PER_S: f32 = 1.0;
/// The share of the lift that also acts backward in a flare.
const FLARE_BRAKE: f32 = 0.25;
const FLARE_ROLL_SHARE: f32 = 0.3;
/// The push on the bar lifts the nose hard up to this flare, and then starts again gently.
const FLARE_PUSH_END: f32 = 0.65;
const EARLY_FLARE_RADPS2: f32 = 7.07;
const LATE_FLARE_RADPS2: f32 = 5.0;

impl Glider {
    pub(super) fn fly(&mut self, wind_mps: Vec3, flaring: bool, dt_s: f32, events: &mut Events) {
        self.watch_for_stall(events);
        let to_body = self.body.rotation.transpose();
        let velocity_mps = snap_vector(to_body * self.body.velocity_mps);
        let gravity_mps2 = to_body.z_axis * -GRAVITY_MPS2;
        let factor = wind_factor(self.weight);
        let relative_air_mps = snap_vector(to_body * (wind_mps * factor) - velocity_mps);
        let lift_mps2 = if self.stalled {
            0.0
        } else {
            forces::lift_mps2(relative_air_mps, self.flare, self.body.position_m.z)
        };
        let brake_mps2 = if self.flare == 0.0 { 0.0 } else { FLARE_BRAKE * lift_mps2 };
        let acceleration_mps2 = gravity_mps2
            + vec3(0.0, -brake_mps2, lift_mps2)
            + forces::SAIL.drag_mps2(velocity_mps, &self.body.rotation, factor, dt_s);

        let turning_radps2 = self.pitch_and_roll_radps2(gravity_mps2, flaring).extend(0.0);
        aerofoil::advance(&mut self.body, acceleration_mps2, turning_radps2, velocity_mps.x, dt_s);
        self.work_flare(flaring, dt_s);
        self.rocking_rad = if self.warning {
            wrap_angle(self.rocking_rad + ROCKING_PHASE_RADPS * dt_s)
        } else {
            0.0
        };
    }

    /// How deep the stall is: 0 from 8 m/s up, and 1 from 4 m/s down. It drops the nose and rocks
    /// the wings.
    pub fn stall(&self) -> f32 {
        if !self.stall_warning() {
            return 0.0;
        }
        let slow_mps = STALL_WARNING_MPS - self.body.velocity_mps.magnitude();
        let depth = clamp(slow_mps / (STALL_WARNING_MPS - STALL_MPS), 0.0, 1.0);
        snap(depth * depth)
    }

    fn watch_for_stall(&mut self, events: &mut Events) {
        let speed_mps = self.body.velocity_mps.magnitude();
        let warning = speed_mps < STALL_WARNING_MPS;
        let stalled = if self.stalled { speed_mps <= RECOVERY_MPS } else { speed_mps < STALL_MPS };
        if warning && !self.warning {
            report(events, Event::StallWarning);
        }
        if stalled && !self.stalled {
            report(events, Event::Stalled);
        }
        (self.warning, self.stalled) = (warning, stalled);
    }

    fn pitch_and_roll_radps2(&self, gravity_mps2: Vec3, flaring: bool) -> Vec2 {
        let stall = self.stall();
        let power = control_power(self.weight);
        // Weight shift does nothing about an axis that points straight up.
        let reach = |axis: Vec3| power * axis.truncate().magnitude();
        let unweighted_mps2 = snap(gravity_mps2.z + GRAVITY_MPS2);
        let off_axis_mps2 =
            |along: f32| sqrt(along * along + unweighted_mps2 * unweighted_mps2).copysign(along);

        let mut pitch =
            -PITCH_RADPS2 * reach(self.body.rotation.y_axis) * lerp(self.stick.y, 1.0, stall);
        let mut roll = ROLL_RADPS2 * reach(self.body.rotation.x_axis) * self.stick.x;
        if flaring {
            roll *= FLARE_ROLL_SHARE;
            if self.flare > FLARE_PUSH_END {
                pitch += LATE_FLARE_RADPS2 * (self.flare - FLARE_PUSH_END);
            } else if self.flare > 0.0 {
                pitch += EARLY_FLARE_RADPS2 * self.flare;
            }
        }
        if !self.stalled {
            pitch += PITCH_LEVELLING_RAD_PER_M * off_axis_mps2(gravity_mps2.y);
        }
        roll -= ROLL_LEVELLING_RAD_PER_M * off_axis_mps2(gravity_mps2.x);
        if stall > 0.0 {
            roll += ROCKING_RADPS2 * stall * sin_cos(self.rocking_rad).0;
        }
        Vec2::new(pitch, roll)
    }

    pub(super) fn work_flare(&mut self, flaring: bool, dt_s: f32) {
        if flaring {
            self.flaring_s = min(self.flaring_s + dt_s, FULL_FLARE_S);
            self.flare = snap(curve::sample(&FLARE, self.flaring_s));
        } else {
            self.flaring_s = 0.0;
            self.flare = snap(approach(self.flare, 0.0, FLARE_RELEASE_PER_S * dt_s));
        }
    }
}
