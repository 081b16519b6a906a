//! The throttle and the tank.

use updraft_math::max;

use super::Gyro;
use crate::craft::{Controls, Event, Events, State, report};
use crate::curve;
use crate::decay::{approach, snap};

/// The share of a tank below which the pilot is warned.
pub const LOW_FUEL: f32 = 0.15;
/// Where the power returns to in flight with no button held.
pub const CRUISE_POWER: f32 = 0.5;

/// Tanks per second, by power.
const BURN_RATE: [(f32, f32); 3] = [(0.0, 0.001), (0.5, 0.002), (1.0, 0.005)];
/// How fast the power returns to cruise, as a share of its rate under a button.
const RETURN_SHARE: f32 = 0.5;
/// Likewise, how fast it dies away before the first take-off.
const DIE_AWAY_SHARE: f32 = 0.25;

/// The engine and its tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engine {
    /// Whether it is on.
    pub running: bool,
    /// The throttle, from 0 to 1.
    pub power: f32,
    /// What is left of a full tank, from 0 to 1.
    pub fuel: f32,
}

impl Engine {
    /// The tanks per second that this power burns while the engine runs.
    pub fn burn_rate_per_s(&self) -> f32 {
        curve::sample(&BURN_RATE, self.power)
    }

    /// Burns one step's fuel, and stops if that empties the tank.
    pub fn burn(&mut self, dt_s: f32) {
        if self.running {
            self.fuel = snap(max(0.0, self.fuel - self.burn_rate_per_s() * dt_s));
            self.running = self.fuel > 0.0;
        }
    }

    /// The power that is really delivered.
    pub(super) fn output(&self) -> f32 {
        if self.running { self.power } else { 0.0 }
    }
}

impl Gyro {
    pub(super) fn work_throttle(&mut self, controls: Controls, dt_s: f32, events: &mut Events) {
        let pressed = controls.throttle_up && !self.throttle_was_up;
        self.throttle_was_up = controls.throttle_up;
        if pressed && !self.engine.running && (!self.has_flown || self.engine.fuel > 0.0) {
            self.engine.running = true;
            report(events, Event::EngineStarted);
        }
        let (target, rate_share) = if controls.throttle_up {
            (1.0, 1.0)
        } else if controls.throttle_down {
            (0.0, 1.0)
        } else if self.has_flown && self.state != State::AtRest {
            (CRUISE_POWER, RETURN_SHARE)
        } else {
            (0.0, DIE_AWAY_SHARE)
        };
        let step = self.weight.throttle_rate_per_s() * rate_share * dt_s;
        self.engine.power = snap(approach(self.engine.power, target, step));
    }

    pub(super) fn use_fuel(&mut self, refuelling: bool, dt_s: f32, events: &mut Events) {
        let before = self.engine;
        if refuelling {
            self.engine.fuel = 1.0;
            if !self.was_refuelling {
                report(events, Event::Refuelled);
            }
        } else {
            self.engine.burn(dt_s);
        }
        self.was_refuelling = refuelling;
        if before.fuel >= LOW_FUEL && self.engine.fuel < LOW_FUEL {
            report(events, Event::FuelLow);
        }
        if before.running && !self.engine.running {
            report(events, Event::FuelEmpty);
            report(events, Event::EngineStopped);
        }
    }

    pub(super) fn stop_engine(&mut self, events: &mut Events) {
        if core::mem::take(&mut self.engine.running) {
            report(events, Event::EngineStopped);
        }
    }
}
