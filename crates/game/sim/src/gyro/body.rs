//! The craft as a rigid body.

use updraft_math::{Magnitude, Mat3, Vec3, attitude, max, sin_cos, vec3, wrap_angle};

use super::forces::Bank;
use crate::craft::Attitude;
use crate::decay::{snap, snap_vector};

const MASS_KG: f32 = 250.0;
const INERTIA_KG_M2: f32 = 100.0;
/// Turns an impulse per unit of mass, times its arm, into a change of rotation rate.
const MASS_PER_INERTIA: f32 = MASS_KG / INERTIA_KG_M2;
/// Twice what the craft can fly at. It keeps absurd winds from feeding the uncapped terms.
const GREATEST_SPEED_MPS: f32 = 200.0;
/// Keeps a tumble readable, and within what one step can integrate.
const GREATEST_RATE_RADPS: f32 = 8.0;
/// Heading is undefined with the nose straight up or down, which only a tumble reaches.
const LEAST_PITCH_COSINE: f32 = 0.2;

/// How fast each angle of an [`Attitude`] changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttitudeRates {
    pub heading_radps: f32,
    pub pitch_radps: f32,
    pub roll_radps: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Body {
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    /// Set through [`Body::set_attitude`], which keeps `rotation` in step.
    pub attitude: Attitude,
    pub rotation: Mat3,
    /// The rotation rate in body axes.
    pub rate_radps: Vec3,
}

impl Body {
    pub fn new(position_m: Vec3, velocity_mps: Vec3, attitude: Attitude) -> Self {
        let (rotation, rate_radps) = (Mat3::IDENTITY, Vec3::ZERO);
        let mut body = Self { position_m, velocity_mps, attitude, rotation, rate_radps };
        body.set_attitude(attitude);
        body.tidy();
        body
    }

    pub fn set_attitude(&mut self, angles: Attitude) {
        let [heading_rad, pitch_rad, roll_rad] =
            [angles.heading_rad, angles.pitch_rad, angles.roll_rad].map(|a| snap(wrap_angle(a)));
        self.attitude = Attitude { heading_rad, pitch_rad, roll_rad };
        self.rotation = attitude(heading_rad, pitch_rad, roll_rad);
    }

    /// A world vector in body axes.
    pub fn local(&self, vector: Vec3) -> Vec3 {
        snap_vector(self.rotation.transpose() * vector)
    }

    /// Where a point of the body is in the world.
    pub fn locate(&self, arm_m: Vec3) -> Vec3 {
        self.position_m + self.rotation * arm_m
    }

    /// How fast a point of the body moves through the world.
    pub fn velocity_at(&self, arm_m: Vec3) -> Vec3 {
        snap_vector(self.velocity_mps + self.rotation * self.rate_radps.cross(arm_m))
    }

    /// The attitude after turning at `rates` for a step.
    pub fn turned(&self, rates: AttitudeRates, dt_s: f32) -> Attitude {
        Attitude {
            heading_rad: self.attitude.heading_rad + rates.heading_radps * dt_s,
            pitch_rad: self.attitude.pitch_rad + rates.pitch_radps * dt_s,
            roll_rad: self.attitude.roll_rad + rates.roll_radps * dt_s,
        }
    }

    /// Sets the rotation rate that moves the angles at `rates`.
    pub fn set_rates(&mut self, rates: AttitudeRates, bank: Bank) {
        let (sin_pitch, cos_pitch) = sin_cos(self.attitude.pitch_rad);
        let yaw_radps = rates.heading_radps * cos_pitch;
        self.rate_radps = snap_vector(vec3(
            rates.pitch_radps * bank.cos - yaw_radps * bank.sin,
            rates.roll_radps + rates.heading_radps * sin_pitch,
            rates.pitch_radps * bank.sin + yaw_radps * bank.cos,
        ));
    }

    /// Moves and turns freely for a step.
    pub fn coast(&mut self, bank: Bank, dt_s: f32) {
        self.tidy();
        let rate = self.rate_radps;
        let (sin_pitch, cos_pitch) = sin_cos(self.attitude.pitch_rad);
        let cos_pitch = max(cos_pitch.abs(), LEAST_PITCH_COSINE).copysign(cos_pitch);
        let heading_radps = (rate.z * bank.cos - rate.x * bank.sin) / cos_pitch;
        let rates = AttitudeRates {
            heading_radps,
            pitch_radps: rate.x * bank.cos + rate.z * bank.sin,
            roll_radps: rate.y - heading_radps * sin_pitch,
        };
        self.set_attitude(self.turned(rates, dt_s));
        self.position_m += self.velocity_mps * dt_s;
    }

    /// How a push along the world's `direction`, at `arm_m`, acts on the body.
    pub fn lever(&self, arm_m: Vec3, direction: Vec3) -> Lever {
        let moment_m = arm_m.cross(self.local(direction));
        let share = 1.0 / (1.0 + MASS_PER_INERTIA * moment_m.length_squared());
        Lever { direction, moment_m, share }
    }

    /// How fast the lever's point moves in its direction.
    pub fn speed_along(&self, lever: &Lever) -> f32 {
        snap(self.velocity_mps.dot(lever.direction) + self.rate_radps.dot(lever.moment_m))
    }

    /// Applies an impulse per unit of mass.
    pub fn push(&mut self, lever: &Lever, impulse_mps: f32) {
        self.velocity_mps += lever.direction * impulse_mps;
        self.rate_radps += lever.moment_m * (impulse_mps * MASS_PER_INERTIA);
    }

    /// Holds the speeds to their limits, and snaps what has died away to zero.
    pub fn tidy(&mut self) {
        let limit = |vector: Vec3, greatest: f32| {
            let vector = snap_vector(vector);
            if vector.length_squared() > greatest * greatest {
                snap_vector(vector * (greatest / vector.magnitude()))
            } else {
                vector
            }
        };
        self.position_m = snap_vector(self.position_m);
        self.velocity_mps = limit(self.velocity_mps, GREATEST_SPEED_MPS);
        self.rate_radps = limit(self.rate_radps, GREATEST_RATE_RADPS);
    }

    pub fn halt(&mut self) {
        self.velocity_mps = Vec3::ZERO;
        self.rate_radps = Vec3::ZERO;
    }
}

/// A point of the body and a direction to push it in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lever {
    direction: Vec3,
    moment_m: Vec3,
    /// The impulse that changes the point's speed by 1 m/s. The rest comes from turning.
    pub share: f32,
}
