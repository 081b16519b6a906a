//! An engine and its tank.

use updraft_math::max;

use crate::decay::snap;

/// The share of a tank below which the pilot is warned.
pub const LOW_FUEL: f32 = 0.15;

/// An engine and its tank.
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
    /// Burns one step's fuel, at so many tanks a second, and stops if that empties the tank.
    pub fn burn(&mut self, rate_per_s: f32, dt_s: f32) {
        if self.running {
            self.fuel = snap(max(0.0, self.fuel - rate_per_s * dt_s));
            self.running = self.fuel > 0.0;
        }
    }

    /// The power that is really delivered.
    pub fn output(&self) -> f32 {
        if self.running { self.power } else { 0.0 }
    }
}
