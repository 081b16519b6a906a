//! The autopilot's arms and legs in free fall, and its hands on the canopy's lines.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_math::{Vec3, asin, clamp, max, min, sin_cos, sqrt, vec2};
use updraft_sim::skydiver::{Skydiver, Stage, fall_sink_mps};

use crate::hands::Hands;
use crate::{Action, Agility, Grip, Manoeuvre};

/// Each speed ahead has a shallow tilt and a steep one. The steep one is for this much more sink.
const DIVING_MPS: f32 = 8.0;
/// The stick does a quarter less when it is pulled back.
const BACK_STICK_SHARE: f32 = 0.75;
/// Spreading out takes time, so it is done in long pulses. Their effect goes with the square of
/// their length, and would slow the fall by this much as they join up.
const PULSE_STEPS: u32 = 24;
const PULSED_MPS: f32 = 3.7;

impl Hands for Skydiver {
    fn agility(&self, _: f32, _: f32) -> Agility {
        let (tightest_radps, turning) = (self.full_turn_radps(), -self.slewed_stick().x);
        Agility { tightest_radps, turning, best_climb_mps: self.velocity_mps().z }
    }

    fn grip(&self, wish: &Manoeuvre, _: Vec3) -> Grip {
        let right = clamp(-wish.turn_radps / self.full_turn_radps(), -1.0, 1.0);
        if self.stage() == Stage::Canopy || wish.action == Action::Open {
            let (power, is_by_less) =
                ((wish.action != Action::None).into(), wish.action == Action::Open);
            return Grip { response: vec2(right, 0.0), power, is_by_less };
        }
        let mut push = asin(sqrt(min(wish.speed_mps.abs() / self.fastest_track_mps(), 1.0))) / PI;
        let excess_mps = fall_sink_mps(sin_cos(FRAC_PI_2 * push).0) + wish.climb_mps;
        if excess_mps < -DIVING_MPS && wish.speed_mps >= 0.0 {
            push = 1.0 - push;
        } else if wish.speed_mps < 0.0 {
            push /= -BACK_STICK_SHARE;
        }
        let power = sqrt(min(max(excess_mps, 0.0) / PULSED_MPS, 1.0));
        Grip { response: vec2(right, push), power, is_by_less: false }
    }

    fn buttons(&self, grip: &Grip, steps: u32) -> [bool; 2] {
        let is_held = (steps % PULSE_STEPS) as f32 + 0.5 < grip.power * PULSE_STEPS as f32;
        [is_held && !grip.is_by_less, is_held && grip.is_by_less]
    }

    /// It is left standing: in free flight, A would drop it again.
    fn ground_buttons(&self, _: bool) -> [bool; 2] {
        [false; 2]
    }
}
