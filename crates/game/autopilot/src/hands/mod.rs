//! From what the autopilot wants to what it does with the controller.

pub(super) mod glider;
pub(super) mod gyro;

use updraft_craft::Craft;
use updraft_math::{Vec2, clamp};

use super::track::{Action, Wish};

/// Slower than this, the craft is flown as though it were doing this, to keep divisions safe.
pub(super) const LEAST_SPEED_MPS: f32 = 10.0;
/// The throttle is left alone this near the power that is wanted.
const POWER_TOLERANCE: f32 = 0.01;

/// How the controller is held until the next thought.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grip {
    /// The shares of full bank and pitch, with the stick's signs.
    pub response: Vec2,
    /// The power to bring the engine to. For the glider, any at all is a flare.
    pub power: f32,
    pub aim: bool,
}

impl Grip {
    pub fn for_wish(craft: &Craft, wish: &Wish) -> Self {
        let (response, power) = match craft {
            Craft::Gyro(craft) => (gyro::response(craft, wish), gyro::power(craft, wish)),
            Craft::Glider(craft) => {
                let flaring = matches!(wish.action, Action::Brake | Action::Flare);
                (glider::response(craft, wish), flaring.into())
            }
        };
        Self { response, power, aim: wish.action == Action::Aim }
    }

    /// Whether to hold the buttons that raise and lower the power.
    pub fn throttle(&self, craft: &Craft) -> (bool, bool) {
        let Some(engine) = craft.engine() else { return (self.power > 0.0, false) };
        let shortfall = self.power - engine.power;
        // With no button held the power drifts to cruise, so each end needs its button all the time.
        let up = shortfall > POWER_TOLERANCE || self.power == 1.0;
        (up, shortfall < -POWER_TOLERANCE || self.power == 0.0)
    }
}

/// Taps keys so that, over time, they give as much as a stick would.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fingers {
    /// The response that has been wanted and not given, in taps.
    owed: Vec2,
}

impl Fingers {
    /// The keys to hold until the next thought: −1, 0 or 1 on each axis.
    pub fn tap(&mut self, response: Vec2) -> Vec2 {
        self.owed = (self.owed + response).map(|owed| clamp(owed, -1.5, 1.5));
        // A key is never tapped against the way that is wanted now.
        let key = |owed: f32, wanted: f32| {
            if owed.abs() > 0.5 && owed * wanted > 0.0 { 1f32.copysign(owed) } else { 0.0 }
        };
        let keys = Vec2::new(key(self.owed.x, response.x), key(self.owed.y, response.y));
        self.owed -= keys;
        keys
    }
}
