//! The autopilot's hands on the belt, which it flies in pulses as a person does.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Magnitude, Vec2, Vec3, atan2, clamp, max, vec2};
use updraft_sim::belt::{Belt, FULL_TURN_RADPS, drag_per_m, thrust_mps2, wind_factor_per_s};
use updraft_sim::craft::GRAVITY_MPS2;

use crate::hands::Hands;
use crate::{Agility, Grip, Manoeuvre};

/// How quickly errors in the speed and in the climb are taken out.
const SPEED_GAIN_PER_S: f32 = 1.1;
const CLIMB_GAIN_PER_S: f32 = 1.6;
/// The tangent of the furthest that it swings the nozzles, which a key can still do.
const GREATEST_LEAN: f32 = 1.25;
/// Even in a dive there is this much lift, so that there is thrust to steer by.
const LEAST_LIFT_MPS2: f32 = 3.0;
const BEST_CLIMB_MPS: f32 = 30.0;
/// Five pulses a second.
const PULSE_STEPS: u32 = 12;
/// The jets die away more slowly than they light, which is worth this many steps of each pulse.
const AFTERGLOW_STEPS: f32 = 1.67;

impl Hands for Belt {
    fn agility(&self, _: f32, _: f32) -> Agility {
        let turning = self.rate_radps().z / FULL_TURN_RADPS;
        Agility { tightest_radps: FULL_TURN_RADPS, turning, best_climb_mps: BEST_CLIMB_MPS }
    }

    /// Half of the grip's power is half thrust.
    fn grip(&self, wish: &Manoeuvre, air_mps: Vec3) -> Grip {
        let (rotation, velocity_mps, weight) =
            (self.rotation(), self.velocity_mps(), self.weight());
        let local_mps = rotation.transpose() * velocity_mps;
        let against_mps2 = rotation * (local_mps * local_mps.abs() * drag_per_m(weight))
            - air_mps * wind_factor_per_s(weight);
        let nose = rotation.y_axis.truncate().direction_or(Vec2::Y).extend(0.0);
        let climb_mps2 = CLIMB_GAIN_PER_S * (wish.climb_mps - velocity_mps.z);
        let up_mps2 = max(GRAVITY_MPS2 + against_mps2.z + climb_mps2, LEAST_LIFT_MPS2);
        let ahead_mps2 =
            against_mps2.dot(nose) + SPEED_GAIN_PER_S * (wish.speed_mps - velocity_mps.dot(nose));
        let ahead_mps2 = clamp(ahead_mps2, -GREATEST_LEAN * up_mps2, GREATEST_LEAN * up_mps2);
        let turn = clamp(-wish.turn_radps / FULL_TURN_RADPS, -1.0, 1.0);
        let power = vec2(ahead_mps2, up_mps2).magnitude() / (2.0 * thrust_mps2(weight));
        Grip {
            response: vec2(turn, atan2(ahead_mps2, up_mps2) / FRAC_PI_2),
            power: clamp(power, 0.0, 1.0),
            is_by_less: false,
        }
    }

    fn buttons(&self, grip: &Grip, steps: u32) -> [bool; 2] {
        let (beat, halves) = ((steps % PULSE_STEPS) as f32 + 0.5, 2.0 * grip.power);
        let lit_steps = halves * PULSE_STEPS as f32;
        let is_full = beat < lit_steps - PULSE_STEPS as f32;
        [is_full, !is_full && (halves >= 1.0 || beat < lit_steps - AFTERGLOW_STEPS)]
    }

    fn ground_buttons(&self, takes_off: bool) -> [bool; 2] {
        [false, takes_off]
    }
}
