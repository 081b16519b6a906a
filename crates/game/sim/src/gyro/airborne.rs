//! A step in the air.

use core::f32::consts::{FRAC_PI_3, FRAC_PI_4};

use updraft_math::{Vec3, max};

use super::Gyro;
use super::body::AttitudeRates;
use super::controls::signed_square;
use super::forces::{self, Bank};
use crate::craft::Weight;
use crate::decay::{NEGLIGIBLE, lag};

/// The bank at which full stick settles.
pub const FULL_BANK_RAD: f32 = FRAC_PI_3;
/// The pitch at which full stick settles.
pub const FULL_PITCH_RAD: f32 = FRAC_PI_4;

const PITCH_RATE_RAD_PER_M: f32 = 0.0064;
/// Pitch control is a little stronger below this speed and weaker above it.
const PITCH_REFERENCE_MPS: f32 = 47.619;
const PITCH_FADE_MPS: f32 = 31.746;
/// Likewise for turning.
const TURN_REFERENCE_MPS: f32 = 39.682_54;
/// A craft that yaws more slowly than this is flying straight.
const STRAIGHT_YAW_RADPS: f32 = 1e-4;
const SIDESLIP_DECAY_PER_S: f32 = 6.0;

/// How fast the heading turns at a forward speed, for each unit of the bank's sine.
pub fn turn_rate_radps(weight: Weight, forward_speed_mps: f32) -> f32 {
    let slower = (TURN_REFERENCE_MPS - forward_speed_mps) / TURN_REFERENCE_MPS;
    let gain = 1.0 + slower * if slower > 0.0 { 1.5 } else { 0.3 };
    max(0.0, forward_speed_mps) * max(0.0, gain) / weight.turn_constant_m()
}

/// How fast full stick pitches a level craft at a forward speed.
pub fn pitch_rate_radps(forward_mps: f32) -> f32 {
    let slower_mps = PITCH_REFERENCE_MPS - forward_mps;
    let pitch_gain = if slower_mps > 0.0 {
        1.0 + 0.5 * slower_mps / PITCH_REFERENCE_MPS
    } else {
        max(0.0, 1.0 + 0.3 * slower_mps / PITCH_FADE_MPS)
    };
    PITCH_RATE_RAD_PER_M * pitch_gain * forward_mps.abs()
}

impl Gyro {
    /// Flies for a step, and returns the sideways acceleration for [`Gyro::damp_sideslip`].
    pub(super) fn fly(&mut self, wind_mps: Vec3, dt_s: f32) -> f32 {
        let bank = Bank::new(self.body.attitude.roll_rad);
        let velocity = self.body.local(self.body.velocity_mps);
        let mut rates = self.commanded_rates(velocity.y, bank);
        self.watch_for_level_hold(wind_mps, rates);
        let pitch_rad = self.body.attitude.pitch_rad;
        let thrust_cut = forces::thrust_is_cut(pitch_rad, velocity.y, self.holding_level());
        let mut acceleration = self.feel_forces(wind_mps, bank, thrust_cut);
        self.assist(&mut acceleration, &mut rates, bank, dt_s);
        let sideways_mps2 = acceleration.x;

        // This swings the velocity round with the nose. Nothing else makes the craft turn.
        if velocity.z < velocity.y && !self.descending_vertically() {
            acceleration += self.body.rate_radps.cross(velocity);
        }
        self.body.velocity_mps += self.body.rotation * acceleration * dt_s;
        self.body.set_rates(rates, bank);
        let mut attitude = self.body.turned(rates, dt_s);
        // Pitch never quite dies away, which keeps the thrust cut on.
        if pitch_rad != 0.0 && attitude.pitch_rad.abs() < NEGLIGIBLE {
            attitude.pitch_rad = NEGLIGIBLE.copysign(attitude.pitch_rad);
        }
        self.body.set_attitude(attitude);
        self.body.tidy();
        self.body.position_m += self.body.velocity_mps * dt_s;
        sideways_mps2
    }

    /// The stick commands angles: each rate is what is asked for less what has been reached.
    fn commanded_rates(&self, forward_mps: f32, bank: Bank) -> AttitudeRates {
        let attitude = self.body.attitude;
        let authority_radps = pitch_rate_radps(forward_mps) * bank.cos;
        AttitudeRates {
            heading_radps: -turn_rate_radps(self.weight, forward_mps) * bank.sin,
            pitch_radps: -authority_radps
                * (signed_square(self.stick.y) + attitude.pitch_rad / FULL_PITCH_RAD),
            roll_radps: signed_square(self.stick.x) - attitude.roll_rad / FULL_BANK_RAD,
        }
    }

    /// In straight flight, sideslip that the air already opposes dies quickly.
    pub(super) fn damp_sideslip(&mut self, sideways_mps2: f32, dt_s: f32) {
        let slip_mps = self.body.local(self.body.velocity_mps).x;
        if self.body.rate_radps.z.abs() < STRAIGHT_YAW_RADPS && sideways_mps2 * slip_mps < 0.0 {
            let change_mps = lag(slip_mps, 0.0, SIDESLIP_DECAY_PER_S, dt_s) - slip_mps;
            self.body.velocity_mps += self.body.rotation.x_axis * change_mps;
        }
    }
}
