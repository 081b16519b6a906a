//! The throttle and the tank.

use super::Gyro;
use crate::craft::{Controls, Event, Events, LOW_FUEL, State, report};
use crate::curve;
use crate::decay::{approach, snap};

/// Where the power returns to in flight with no button held.
pub const CRUISE_POWER: f32 = 0.5;

/// Tanks per second, by power.
const BURN_RATE: [(f32, f32); 3] = [(0.0, 0.001), (0.5, 0.002), (1.0, 0.005)];
/// How fast the power returns to cruise, as a share of its rate under a button.
const RETURN_SHARE: f32 = 0.5;
/// Likewise, how fast it dies away before the first take-off.
const DIE_AWAY_SHARE: f32 = 0.25;

/// The tanks per second that a power burns while the engine runs.
pub fn burn_rate_per_s(power: f32) -> f32 {
    curve::sample(&BURN_RATE, power)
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
            self.engine.burn(burn_rate_per_s(self.engine.power), dt_s);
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
