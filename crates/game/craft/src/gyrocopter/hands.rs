//! The autopilot's hands on the gyrocopter's stick and throttle.

use updraft_math::{Vec2, Vec3, asin, clamp, max, min, vec2};
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::{
    CRUISE_POWER, FULL_BANK_RAD, FULL_PITCH_RAD, Gyro, pitch_rate_radps, turn_rate_radps,
};

use crate::hands::Hands;
use crate::{Action, Agility, Descent, Grip, LEAST_SPEED_MPS, Manoeuvre};

/// The stick leads the bank by this many times the error, which quickens the slow roll.
const BANK_LEAD: f32 = 1.3;
/// How quickly an error in the climb is taken out.
const CLIMB_GAIN_PER_S: f32 = 1.4;
/// Any steeper and the craft loses speed even at full power.
const STEEPEST_CLIMB_RAD: f32 = 0.6;
const STEEPEST_DIVE_RAD: f32 = 0.55;
/// Below this speed, or this share of a slower one that is wanted, the nose comes down.
const LEAST_CLIMBING_SPEED_MPS: f32 = 22.0;
const LEAST_CLIMBING_SHARE: f32 = 0.6;
const POWER_PER_SPEED_S_PER_M: f32 = 0.03;
const POWER_PER_CLIMB_S_PER_M: f32 = 0.02;
/// The throttle is slow, so it is closed only to brake.
const LEAST_POWER: f32 = 0.1;
/// The sine of the steepest bank.
const FULL_BANK_SINE: f32 = 0.866;
/// The steepest slope that it can keep climbing.
const HARD_CLIMB_SLOPE: f32 = 0.55;
/// The throttle is left alone this near the power that is wanted.
const POWER_TOLERANCE: f32 = 0.01;

pub(super) const DESCENT: Descent =
    Descent { slope: 0.15, final_m: 400.0, steepest_slope: 0.3, circuit_slope: 0.16 };

impl Hands for Gyro {
    fn agility(&self, speed_mps: f32, _: f32) -> Agility {
        let (tightest_radps, turning) = turn(self);
        Agility { tightest_radps, turning, best_climb_mps: HARD_CLIMB_SLOPE * speed_mps }
    }

    fn grip(&self, wish: &Manoeuvre, _: Vec3) -> Grip {
        Grip { response: response(self, wish), power: power(self, wish), is_by_less: false }
    }

    fn buttons(&self, grip: &Grip, _: u32) -> [bool; 2] {
        let shortfall = grip.power - self.engine().power;
        // With no button held the power drifts to cruise, so each end needs its button all the time.
        let more = shortfall > POWER_TOLERANCE || grip.power == 1.0;
        [more, shortfall < -POWER_TOLERANCE || grip.power == 0.0]
    }

    fn ground_buttons(&self, takes_off: bool) -> [bool; 2] {
        [takes_off, !takes_off]
    }
}

fn forward_mps(craft: &Gyro) -> f32 {
    clamp(craft.velocity_mps().dot(craft.rotation().y_axis), LEAST_SPEED_MPS, 100.0)
}

/// The rate of the tightest turn, and the share of it that the craft is making to the left.
fn turn(craft: &Gyro) -> (f32, f32) {
    let tightest_radps = turn_rate_radps(craft.weight(), forward_mps(craft)) * FULL_BANK_SINE;
    (tightest_radps, craft.rotation().x_axis.z / FULL_BANK_SINE)
}

/// The shares of full bank and pitch to ask for, found by running the craft's response backwards.
fn response(craft: &Gyro, wish: &Manoeuvre) -> Vec2 {
    let attitude = craft.attitude();
    let bank_rad = asin(FULL_BANK_SINE * clamp(-wish.turn_radps / turn(craft).0, -1.0, 1.0));
    let bank_rad = bank_rad + BANK_LEAD * (bank_rad - attitude.roll_rad);

    let speed_mps = forward_mps(craft);
    let least_mps = min(LEAST_CLIMBING_SPEED_MPS, LEAST_CLIMBING_SHARE * wish.speed_mps);
    let spare_speed = clamp(speed_mps / max(least_mps, 1.1 * LEAST_SPEED_MPS) - 1.0, -0.2, 1.0);
    let pitch_rad = attitude.pitch_rad + (wish.climb_mps - craft.velocity_mps().z) / speed_mps;
    let pitch_rad = clamp(pitch_rad, -STEEPEST_DIVE_RAD, STEEPEST_CLIMB_RAD * spare_speed);
    let authority_radps = pitch_rate_radps(speed_mps) * max(0.5, craft.rotation().z_axis.z);
    let nose_up = CLIMB_GAIN_PER_S * (pitch_rad - attitude.pitch_rad) / authority_radps
        + attitude.pitch_rad / FULL_PITCH_RAD;
    // A stick that is pulled back at a crawl holds the craft in a vertical descent.
    let most_nose_up = if spare_speed < 0.0 { 0.0 } else { 1.0 };
    vec2(clamp(bank_rad / FULL_BANK_RAD, -1.0, 1.0), -clamp(nose_up, -1.0, most_nose_up))
}

/// The power that holds the wished speed in the wished climb.
fn power(craft: &Gyro, wish: &Manoeuvre) -> f32 {
    if wish.action == Action::Brake {
        return 0.0;
    }
    let level = CRUISE_POWER * wish.speed_mps / CRUISE_SPEED_MPS;
    let slow_mps = wish.speed_mps - forward_mps(craft);
    let power =
        level + POWER_PER_SPEED_S_PER_M * slow_mps + POWER_PER_CLIMB_S_PER_M * wish.climb_mps;
    clamp(power, LEAST_POWER, 1.0)
}
