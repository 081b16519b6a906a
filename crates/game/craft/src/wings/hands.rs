//! The autopilot's arms in the wings, which it beats by tapping as a person does.

use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, max, min, sin_cos, smoothstep, sqrt, vec2};
use updraft_sim::craft::GRAVITY_MPS2;
use updraft_sim::glider::control_power;
use updraft_sim::wings::{
    BRAKE_PER_M, GLIDE_SINK_MPS, GLIDE_SPEED_MPS, HOVER_MPS2, HOVER_STROKE_RAD, NO_HOVER_MPS, Wings,
};

use crate::bar::Bar;
use crate::hands::Hands;
use crate::{Action, Agility, Grip, LEAST_SPEED_MPS, Manoeuvre};

const BAR: Bar = Bar { full_bank_tangent: 1.43, pull_per_rad: 0.65, pull_per_rate_s: 0.59 };
/// How fast full stick yaws an upright pilot, for each unit of control power.
const FULL_YAW_RADPS: f32 = 1.87;
/// The stick yaws up to the first of these speeds, and banks from the second.
const BANKING_MPS: [f32; 2] = [8.0, 20.0];
/// The wings are beaten for no more speed than this.
const CRUISING_MPS: f32 = 28.0;
/// It tries for a climb of up to the first, and counts on the second.
const BEST_CLIMB_MPS: f32 = 13.0;
const SURE_CLIMB_MPS: f32 = 10.0;
const STEEPEST_SINK_MPS: f32 = 10.0;
/// The stick and the taps lead the bank, the pitch and the effort by this many times their errors.
const BANK_LEAD: f32 = 0.4;
const PITCH_LEAD: f32 = 0.2;
const EFFORT_LEAD: f32 = 2.5;
/// The pitch makes up this share of an error in the climb, and the effort the rest.
const PITCH_SHARE: f32 = 0.5;
/// The nose may rise this far for each m/s above the slowest, and never further than this.
const PITCH_RAD_S_PER_M: f32 = 0.04;
const SLOWEST_MPS: f32 = 14.0;
const STEEPEST_RAD: f32 = 0.55;
/// Nor does it drop further than this below the path that is wanted.
const DEEPEST_DIP_RAD: f32 = 0.04;
/// What each m/s of climb, and of speed that is lacking, adds to the square of the effort.
const CLIMB_EFFORT_S_PER_M: f32 = 0.16;
const SPEED_EFFORT_S_PER_M: f32 = 0.11;

/// It brakes with this effort, down to this speed, and then hovers.
const BRAKING_EFFORT: f32 = 3.0;
const HOVERING_MPS: f32 = 10.0;
/// How quickly a hover's errors in the speed and in the climb are taken out.
const SPEED_GAIN_PER_S: f32 = 0.6;
const CLIMB_GAIN_PER_S: f32 = 1.2;
const STEEPEST_HOVER_RAD: f32 = 0.3;

/// There is time for six taps a second. Each takes this long, and they are spread in this order.
const SLOT_STEPS: u32 = 10;
const TAP_STEPS: u32 = 5;
const SLOTS: [u8; 12] = [0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11];
/// The effort at which the fastest tapping settles.
const TAPPED_EFFORT: f32 = 3.85;

impl Hands for Wings {
    fn agility(&self, speed_mps: f32, _: f32) -> Agility {
        let speed_mps = max(speed_mps, GLIDE_SPEED_MPS);
        let (tightest_radps, turning) = BAR.turn(&self.rotation(), self.weight(), speed_mps);
        Agility { tightest_radps, turning, best_climb_mps: SURE_CLIMB_MPS }
    }

    fn grip(&self, wish: &Manoeuvre, _: Vec3) -> Grip {
        let (axes, weight) = (self.rotation(), self.weight());
        let speed_mps = max(self.velocity_mps().magnitude(), LEAST_SPEED_MPS);
        let is_by_less = wish.action == Action::Flare;
        let (pitch_rad, effort) = if is_by_less { hover(self, wish) } else { cruise(self, wish) };

        let (tightest_radps, turning) = BAR.turn(&axes, weight, speed_mps);
        let bank = clamp(wish.turn_radps / tightest_radps, -1.0, 1.0);
        let yaw = wish.turn_radps / (FULL_YAW_RADPS * control_power(weight));
        let banking = smoothstep(BANKING_MPS[0], BANKING_MPS[1], speed_mps);
        let left = lerp(yaw, bank + BANK_LEAD * (bank - turning), banking);
        // The sine stands in for the angle.
        let pitch_rad = pitch_rad + PITCH_LEAD * (pitch_rad - axes.y_axis.z);
        let pull = BAR.pull(&axes, pitch_rad, banking * tightest_radps * turning);
        let response = vec2(-left, -pull / control_power(weight)).map(|it| clamp(it, -1.0, 1.0));
        let power = (effort + EFFORT_LEAD * (effort - self.effort())) / TAPPED_EFFORT;
        Grip { response, power: clamp(power, 0.0, 1.0), is_by_less }
    }

    fn buttons(&self, grip: &Grip, steps: u32) -> [bool; 2] {
        let slot = SLOTS[(steps / SLOT_STEPS) as usize % SLOTS.len()];
        let is_due = f32::from(slot) + 0.5 < grip.power * SLOTS.len() as f32;
        let taps = is_due && steps % SLOT_STEPS < TAP_STEPS;
        [taps && !grip.is_by_less, taps && grip.is_by_less]
    }

    fn ground_buttons(&self, takes_off: bool) -> [bool; 2] {
        [takes_off, false]
    }
}

/// The pitch that gives the climb, and the effort that pays for it and for the speed.
fn cruise(craft: &Wings, wish: &Manoeuvre) -> (f32, f32) {
    let velocity_mps = craft.velocity_mps();
    let speed_mps = max(velocity_mps.magnitude(), LEAST_SPEED_MPS);
    let climb_mps = clamp(wish.climb_mps, -STEEPEST_SINK_MPS, BEST_CLIMB_MPS);
    let lack_mps = clamp(wish.speed_mps, GLIDE_SPEED_MPS, CRUISING_MPS) - speed_mps;
    let highest_rad = clamp(PITCH_RAD_S_PER_M * (speed_mps - SLOWEST_MPS), -0.1, STEEPEST_RAD);
    let pitch_rad =
        craft.rotation().y_axis.z + PITCH_SHARE * (climb_mps - velocity_mps.z) / speed_mps;
    let squared =
        CLIMB_EFFORT_S_PER_M * (climb_mps + GLIDE_SINK_MPS) + SPEED_EFFORT_S_PER_M * lack_mps;
    // Hard flapping lifts whatever the pitch, and a nose that fought it would dive when it eased.
    let lowest_rad = climb_mps / speed_mps - DEEPEST_DIP_RAD;
    (min(max(pitch_rad, lowest_rad), highest_rad), sqrt(max(squared, 0.0)))
}

/// The pitch that gives the speed along the nose, and the effort that gives the climb.
fn hover(craft: &Wings, wish: &Manoeuvre) -> (f32, f32) {
    let velocity_mps = craft.velocity_mps();
    let nose = craft.rotation().y_axis.truncate().direction_or(Vec2::Y);
    let (ahead_mps, speed_mps) = (velocity_mps.truncate().dot(nose), velocity_mps.magnitude());
    if craft.stroke_rad() < HOVER_STROKE_RAD || speed_mps > HOVERING_MPS {
        return (0.0, BRAKING_EFFORT);
    }
    let ahead_mps2 = SPEED_GAIN_PER_S * (wish.speed_mps - ahead_mps)
        + BRAKE_PER_M * wish.speed_mps * wish.speed_mps.abs();
    let up_mps2 = GRAVITY_MPS2 + CLIMB_GAIN_PER_S * (wish.climb_mps - velocity_mps.z);
    let lift_mps2 = HOVER_MPS2 * sin_cos(craft.stroke_rad()).0 * (1.0 - speed_mps / NO_HOVER_MPS);
    let effort = min(sqrt(max(up_mps2, 0.0) / lift_mps2), TAPPED_EFFORT);
    (clamp(-ahead_mps2 / GRAVITY_MPS2, -STEEPEST_HOVER_RAD, STEEPEST_HOVER_RAD), effort)
}
