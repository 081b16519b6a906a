//! From where the autopilot wants to go to what it does with the stick.

use updraft_math::{Magnitude, Vec2, asin, atan2, clamp, max, sin_cos, vec2};
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::{
    CRUISE_POWER, FULL_BANK_RAD, FULL_PITCH_RAD, Gyro, pitch_rate_radps, turn_rate_radps,
};

/// Slower than this, the craft is flown as though it were doing this, to keep divisions safe.
const LEAST_SPEED_MPS: f32 = 10.0;
/// The stick leads the bank by this many times the error, which quickens the slow roll.
const BANK_LEAD: f32 = 2.0;
/// How quickly an error in the climb is taken out.
const CLIMB_GAIN_PER_S: f32 = 1.6;
/// Any steeper and the craft loses speed even at full power.
const STEEPEST_CLIMB_RAD: f32 = 0.6;
const STEEPEST_DIVE_RAD: f32 = 0.55;
/// Below this speed the nose comes down, whatever else is wanted.
const LEAST_CLIMBING_SPEED_MPS: f32 = 22.0;
const POWER_PER_SPEED_S_PER_M: f32 = 0.03;
const POWER_PER_CLIMB_S_PER_M: f32 = 0.02;
/// The throttle is slow, so it is never quite closed in the air.
const LEAST_POWER: f32 = 0.1;
/// The sine of the steepest bank.
const FULL_BANK_SINE: f32 = 0.866;

/// What the autopilot wants of the craft.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    /// Positive turns left.
    pub turn_radps: f32,
    pub climb_mps: f32,
    pub speed_mps: f32,
}

/// The craft's motion over the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub place_m: Vec2,
    pub altitude_m: f32,
    /// The unit vector along which it travels, which wind turns away from its heading.
    pub direction: Vec2,
    pub speed_mps: f32,
    /// Of its tightest turn.
    pub turn_radius_m: f32,
    /// The share of that turn that it is making, with positive to the left.
    pub turning: f32,
}

impl Track {
    pub fn of(craft: &Gyro) -> Self {
        let level_mps = craft.velocity_mps().truncate();
        let speed_mps = max(level_mps.magnitude(), LEAST_SPEED_MPS);
        Self {
            place_m: craft.position_m().truncate(),
            altitude_m: craft.position_m().z,
            direction: level_mps.direction_or(Vec2::Y),
            speed_mps,
            turn_radius_m: speed_mps / (turn_per_bank_radps(craft) * FULL_BANK_SINE),
            turning: craft.rotation().x_axis.z / FULL_BANK_SINE,
        }
    }

    /// How far the craft must turn left to travel along `direction`.
    pub fn turn_to_rad(&self, direction: Vec2) -> f32 {
        angle_rad(self.direction, direction)
    }
}

/// The leftward angle from one direction to another.
pub(super) fn angle_rad(from: Vec2, to: Vec2) -> f32 {
    atan2(from.perp_dot(to), from.dot(to))
}

fn forward_mps(craft: &Gyro) -> f32 {
    craft.velocity_mps().dot(craft.rotation().y_axis)
}

fn turn_per_bank_radps(craft: &Gyro) -> f32 {
    turn_rate_radps(craft.weight(), clamp(forward_mps(craft), LEAST_SPEED_MPS, 100.0))
}

/// The shares of full bank and pitch to ask for, found by running the craft's response backwards.
pub(super) fn response(craft: &Gyro, wish: Wish) -> Vec2 {
    let attitude = craft.attitude();
    let bank_sine = -wish.turn_radps / turn_per_bank_radps(craft);
    let bank_rad = asin(clamp(bank_sine, -FULL_BANK_SINE, FULL_BANK_SINE));
    let bank_rad = bank_rad + BANK_LEAD * (bank_rad - attitude.roll_rad);

    let speed_mps = clamp(forward_mps(craft), LEAST_SPEED_MPS, 100.0);
    let spare_speed = clamp(speed_mps / LEAST_CLIMBING_SPEED_MPS - 1.0, -0.2, 1.0);
    let pitch_rad = attitude.pitch_rad + (wish.climb_mps - craft.velocity_mps().z) / speed_mps;
    let pitch_rad = clamp(pitch_rad, -STEEPEST_DIVE_RAD, STEEPEST_CLIMB_RAD * spare_speed);
    let authority_radps = pitch_rate_radps(speed_mps) * max(0.5, sin_cos(attitude.roll_rad).1);
    let nose_up = CLIMB_GAIN_PER_S * (pitch_rad - attitude.pitch_rad) / authority_radps
        + attitude.pitch_rad / FULL_PITCH_RAD;
    // A stick that is pulled back at a crawl holds the craft in a vertical descent.
    let most_nose_up = if spare_speed < 0.0 { 0.0 } else { 1.0 };
    vec2(clamp(bank_rad / FULL_BANK_RAD, -1.0, 1.0), -clamp(nose_up, -1.0, most_nose_up))
}

/// The power that holds the wished speed in the wished climb.
pub(super) fn power(craft: &Gyro, wish: Wish) -> f32 {
    let level = CRUISE_POWER * wish.speed_mps / CRUISE_SPEED_MPS;
    let slow_mps = wish.speed_mps - craft.velocity_mps().magnitude();
    let power =
        level + POWER_PER_SPEED_S_PER_M * slow_mps + POWER_PER_CLIMB_S_PER_M * wish.climb_mps;
    clamp(power, LEAST_POWER, 1.0)
}
