//! The five terms of the gyrocopter's acceleration, in body axes. Flight has no mass.
//!
//! "Relative air" is the air's velocity less the craft's: flying forward makes its y negative,
//! and sinking makes its z positive.

use updraft_math::{Vec3, clamp, min, sin_cos, vec3};

use super::controls::signed_square;
use crate::craft::GRAVITY_MPS2;
use crate::curve;
use crate::decay::snap_vector;

/// The speed at which half power balances drag.
pub const CRUISE_SPEED_MPS: f32 = 51.587_303;

/// Drag (m/s²) by the square of the airspeed along one axis.
const DRAG: [(f32, f32); 3] = [(0.0, 0.0), (2_661.218_8, 4.2), (6_944.389, 7.56)];
const WIND_PUSH_PER_S: f32 = 0.21;

const ROTOR_LIFT_PER_M: f32 = 0.3;
const GREATEST_ROTOR_LIFT_MPS2: f32 = 200.0;
/// The rotor needs this much forward airspeed to give all its lift.
const ROTOR_FULL_SPEED_MPS: f32 = 5.0;
const LEAST_ROTOR_SHARE: f32 = 0.05;

const FULL_THRUST_MPS2: f32 = 8.4;
const PITCHED_THRUST_SHARE: f32 = 0.9;
const ENGINE_LIFT_MPS2: f32 = 26.6;
/// The share of [`ENGINE_LIFT_MPS2`] by forward airspeed.
const ENGINE_LIFT: [(f32, f32); 5] =
    [(0.0, 0.0), (10.0, 0.15), (20.0, 0.4), (50.0, 1.2), (100.0, 1.5)];
const THIN_AIR_FROM_M: f32 = 700.0;
const THIN_AIR_DEPTH_M: f32 = 100.0;

/// What the engine does above 800 m, where it has faded to nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ceiling {
    /// It gives nothing.
    #[default]
    Hold,
    /// It works in reverse, and the harder the higher.
    PushDown,
}

/// The sine and cosine of the roll. Lift is turned back through it, so banking costs no height.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    pub(super) sin: f32,
    pub(super) cos: f32,
}

impl Bank {
    /// The bank at a roll angle.
    pub fn new(roll_rad: f32) -> Self {
        let (sin, cos) = sin_cos(roll_rad);
        Self { sin, cos }
    }

    /// The direction of lift.
    fn upright(self) -> Vec3 {
        vec3(-self.sin, 0.0, self.cos)
    }
}

/// What the engine's term depends on, apart from the air and the bank.
#[derive(Clone, Copy, Debug)]
pub struct Drive {
    /// From 0 to 1, and 0 with the engine off.
    pub power: f32,
    /// Height above the sea.
    pub altitude_m: f32,
    /// The rule above 800 m.
    pub ceiling: Ceiling,
    /// Whether thrust is cut by a tenth: see [`thrust_is_cut`].
    pub thrust_cut: bool,
}

/// Everything that [`Forces::sum`] depends on.
#[derive(Clone, Copy, Debug)]
pub struct Forces {
    /// The world's up axis.
    pub up: Vec3,
    /// The relative air of the step before, on which drag acts.
    pub previous_relative_air_mps: Vec3,
    /// The relative air now.
    pub relative_air_mps: Vec3,
    /// From [`felt_wind`].
    pub felt_wind_mps: Vec3,
    /// The bank.
    pub bank: Bank,
    /// The engine.
    pub drive: Drive,
    /// The share of the rotor's and the engine's lift that acts: less than 1 after a landing.
    pub lift_share: f32,
    /// A knock or a tumble suspends the rotor and the engine.
    pub suspended: bool,
}

impl Forces {
    /// Drag, gravity, air, rotor and engine together.
    pub fn sum(&self) -> Vec3 {
        let passive =
            drag(self.previous_relative_air_mps) - self.up * GRAVITY_MPS2 + air(self.felt_wind_mps);
        if self.suspended {
            return snap_vector(passive);
        }
        let driven = rotor(self.relative_air_mps, self.bank)
            + engine(&self.drive, self.relative_air_mps.y, self.bank);
        snap_vector(passive + driven * vec3(self.lift_share, 1.0, self.lift_share))
    }
}

/// Drag, which acts on each axis separately.
pub fn drag(relative_air_mps: Vec3) -> Vec3 {
    relative_air_mps.map(|speed| curve::sample(&DRAG, speed * speed).copysign(speed))
}

/// The wind as the craft feels it: nothing on the ground, and fading below cruising speed.
pub fn felt_wind(wind_mps: Vec3, ground_speed_mps: f32, airborne: bool) -> Vec3 {
    let share = if airborne { min(1.0, ground_speed_mps / CRUISE_SPEED_MPS) } else { 0.0 };
    wind_mps * (share * share)
}

/// The wind's own push.
pub fn air(felt_wind_mps: Vec3) -> Vec3 {
    felt_wind_mps * WIND_PUSH_PER_S
}

/// The rotor's resistance to air passing through its disc.
pub fn rotor(relative_air_mps: Vec3, bank: Bank) -> Vec3 {
    let through_mps = relative_air_mps.z * bank.cos - relative_air_mps.x * bank.sin;
    let lift = min(GREATEST_ROTOR_LIFT_MPS2, ROTOR_LIFT_PER_M * signed_square(through_mps));
    let forward = relative_air_mps.y / ROTOR_FULL_SPEED_MPS;
    bank.upright() * (lift * clamp(forward * forward, LEAST_ROTOR_SHARE, 1.0))
}

/// Any pitch at all costs a tenth of the thrust in forward flight, unless level hold is on.
pub fn thrust_is_cut(pitch_rad: f32, forward_speed_mps: f32, level_hold: bool) -> bool {
    pitch_rad != 0.0 && forward_speed_mps > 0.0 && !level_hold
}

/// The engine's thrust, and the lift that it adds with speed.
pub fn engine(drive: &Drive, relative_air_y_mps: f32, bank: Bank) -> Vec3 {
    let thinness = min(1.0, 1.0 - (drive.altitude_m - THIN_AIR_FROM_M) / THIN_AIR_DEPTH_M);
    let output = match drive.ceiling {
        Ceiling::Hold if thinness < 0.0 => 0.0,
        _ => drive.power * thinness,
    };
    let thrust_share = if drive.thrust_cut { PITCHED_THRUST_SHARE } else { 1.0 };
    let lift = ENGINE_LIFT_MPS2 * output * curve::sample(&ENGINE_LIFT, -relative_air_y_mps);
    bank.upright() * lift + Vec3::Y * (FULL_THRUST_MPS2 * output * thrust_share)
}
