//! A step on the ground: rolling, braking, steering, stopping and taking off.

use updraft_math::{Magnitude, Vec3, clamp, max, min, sin_cos, vec3};

use super::Gyro;
use super::contact::{self, Contact, FRICTION};
use super::forces::Bank;
use super::geometry::{LEFT_WHEEL_M, NOSE_WHEEL_M};
use crate::craft::{Event, Events, GRAVITY_MPS2, State, report};
use crate::curve;
use crate::decay::{lag, snap};
use crate::ground::{Ground, Surface};

const ROLLING_DRAG_PER_S: f32 = 0.35;
const SIDE_GRIP_PER_S: f32 = 1.2;
/// Both rise by this much off the runway, after the first flight.
const ROUGH_FACTOR: f32 = 1.1;
/// The brake at no power. It comes off as the power rises.
const BRAKE_PER_S: f32 = 0.3;
const RUNWAY_BRAKE_SHARE: f32 = 0.8;
/// The brake bites harder at a crawl, by speed.
const BRAKE_BITE: [(f32, f32); 2] = [(0.0, 9.0), (2.0, 1.0)];

const ROUGH_STEERING_RAD: f32 = 15f32.to_radians();
/// The nose wheel's greatest angle on a runway, by speed.
const RUNWAY_STEERING_RAD: [(f32, f32); 3] = [(57.0, 0.0), (64.0, 5f32.to_radians()), (71.0, 0.0)];
const WHEELBASE_M: f32 = NOSE_WHEEL_M.y - LEFT_WHEEL_M.y;
/// The nose wheel skids in any harder turn.
const GREATEST_CORNERING_MPS2: f32 = 6.0;
const ROTATION_DECAY_PER_S: f32 = 6.0;

/// A wheel this near the ground is rolling on it.
const WHEEL_TRAVEL_M: f32 = 0.15;
/// The load that keeps the wheels down until they have unloaded.
const LEAST_LOAD_MPS2: f32 = 1.0;
/// The nose wheel is free from this share of the unloading on. Fitted to the take-off speed.
const NOSE_FREE_SHARE: f32 = 0.64;

const REST_SPEED_MPS: f32 = 0.1;
/// Any more power keeps the craft above [`REST_SPEED_MPS`] against the brake.
const IDLE_POWER: f32 = 0.03;

impl Gyro {
    pub(super) fn roll(&mut self, ground: &impl Ground, dt_s: f32, events: &mut Events) {
        let gear = Contact::of_gear(&self.body, ground);
        let down = gear.map(|contact| contact.gap_m < WHEEL_TRAVEL_M);
        let bank = Bank::new(self.body.attitude.roll_rad);
        let velocity = self.body.local(self.body.velocity_mps);
        let on_runway = gear[0].surface == Surface::Runway;
        let mut acceleration = self.feel_forces(Vec3::ZERO, bank, false);

        let unloading = acceleration.z * dt_s / self.weight.unloading_impulse_mps();
        self.unloaded_share = snap(clamp(self.unloaded_share + unloading, 0.0, 1.0));
        acceleration.z = min(acceleration.z, -LEAST_LOAD_MPS2);

        let three_wheels = down[..3] == [true; 3] && self.unloaded_share < NOSE_FREE_SHARE;
        acceleration -= self.resistance_per_s(velocity.y, on_runway, three_wheels) * velocity;
        let mut acceleration = self.body.rotation * acceleration;
        if three_wheels && self.idling() {
            acceleration -= held_by_brake(gear[0].normal);
        }
        self.body.velocity_mps += acceleration * dt_s;

        let steering_radps = if down[0] { self.steering_radps(velocity.y, on_runway) } else { 0.0 };
        let settle = |rate, target| lag(rate, target, ROTATION_DECAY_PER_S, dt_s);
        let rate = self.body.rate_radps;
        self.body.rate_radps =
            vec3(settle(rate.x, 0.0), settle(rate.y, 0.0), settle(rate.z, steering_radps));
        contact::support(&mut self.body, &gear, dt_s);
        self.body.coast(bank, dt_s);

        if self.unloaded_share == 1.0 {
            self.leave_ground();
            self.announce_take_off(events);
        } else if down == [false; 4] {
            self.leave_ground();
        } else if three_wheels && self.idling() && self.has_stopped() {
            self.state = State::AtRest;
            self.body.halt();
            self.relative_air_mps = Vec3::ZERO;
            report(events, Event::Stopped);
            self.rest(events);
        }
    }

    /// Stands still until the power comes up.
    pub(super) fn rest(&mut self, events: &mut Events) {
        if !self.idling() {
            self.state = State::OnWheels;
        } else if self.has_flown && self.engine.power == 0.0 {
            self.stop_engine(events);
        }
    }

    fn idling(&self) -> bool {
        self.engine.output() < IDLE_POWER
    }

    fn has_stopped(&self) -> bool {
        self.body.velocity_mps.magnitude() < REST_SPEED_MPS
    }

    fn leave_ground(&mut self) {
        self.state = State::Airborne;
        self.unloaded_share = 0.0;
        self.body.rate_radps = Vec3::ZERO;
    }

    /// The share of its speed along each body axis that the craft loses each second.
    fn resistance_per_s(&self, forward_mps: f32, on_runway: bool, three_wheels: bool) -> Vec3 {
        let roughness = if self.has_flown && !on_runway { ROUGH_FACTOR } else { 1.0 };
        let brake = BRAKE_PER_S
            * (1.0 - self.engine.output())
            * curve::sample(&BRAKE_BITE, forward_mps.abs())
            * if on_runway { RUNWAY_BRAKE_SHARE } else { 1.0 };
        let rolling = if three_wheels { ROLLING_DRAG_PER_S * roughness + brake } else { 0.0 };
        vec3(SIDE_GRIP_PER_S * roughness, rolling, 0.0)
    }

    /// The yaw rate that the nose wheel asks for.
    fn steering_radps(&self, forward_mps: f32, on_runway: bool) -> f32 {
        let lock_rad = match (self.has_flown, on_runway) {
            (false, _) => return 0.0,
            (true, false) => ROUGH_STEERING_RAD,
            (true, true) => curve::sample(&RUNWAY_STEERING_RAD, forward_mps),
        };
        let (sin, cos) = sin_cos(-self.stick.x * lock_rad);
        let greatest_radps = GREATEST_CORNERING_MPS2 / max(1.0, forward_mps.abs());
        snap(clamp(forward_mps * sin / (cos * WHEELBASE_M), -greatest_radps, greatest_radps))
    }
}

/// As much of gravity's pull down a slope as friction can hold. Without this a brake that is
/// proportional to speed would let the craft creep down any hill for ever.
fn held_by_brake(normal: Vec3) -> Vec3 {
    let pull = contact::along_ground(Vec3::NEG_Z * GRAVITY_MPS2, normal);
    pull.direction_or(Vec3::ZERO) * min(pull.magnitude(), FRICTION * GRAVITY_MPS2 * normal.z)
}
