//! One player's controller, and its Rumble Pak.

use updraft_console::clock::{Instant, microseconds};
use updraft_console::serial::Serial;
use updraft_math::{Vec2, clamp, vec2};
use updraft_rumble::{Buttons, Controllers, Pak, Rumble, Strength};

/// A stick at rest may read this much, and a worn one reaches only the other.
const DEAD_COUNTS: f32 = 7.0;
const FULL_COUNTS: f32 = 70.0;

/// The controller on which a button was first pressed, and until then the leftmost. Controllers and
/// paks may be plugged in and pulled out at any time.
pub struct Controller {
    driver: Controllers<Serial>,
    last_read: Instant,
    held: Buttons,
    strength: Strength,
}

/// One reading of the controller. With none plugged in, it is at rest.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// To the right and forward, each from −1 to 1.
    pub stick: Vec2,
    held: Buttons,
    held_before: Buttons,
}

impl Input {
    /// Whether the buttons are down.
    pub fn holds(&self, buttons: Buttons) -> bool {
        self.held.contains(buttons)
    }

    /// Whether they are down, and were not at the reading before.
    pub fn presses(&self, buttons: Buttons) -> bool {
        self.holds(buttons) && !self.held_before.contains(buttons)
    }
}

impl Controller {
    pub(crate) fn new(serial: Serial) -> Self {
        let (driver, held) = (Controllers::new(serial), Buttons::empty());
        Self { driver, last_read: Instant::now(), held, strength: Strength::OFF }
    }

    /// Reads the buttons and the stick, and works the motor. Call it once in every frame.
    pub fn read(&mut self) -> Input {
        let earlier = core::mem::replace(&mut self.last_read, Instant::now());
        let elapsed_us = microseconds(self.last_read.ticks_since(earlier));
        let pad = self.driver.update(elapsed_us, Rumble::player(self.strength)).unwrap_or_default();
        Input {
            stick: vec2(share(pad.stick_x), share(pad.stick_y)),
            held: pad.buttons,
            held_before: core::mem::replace(&mut self.held, pad.buttons),
        }
    }

    /// Sets how hard the Rumble Pak shakes, from the next [`read`](Self::read) on. After 30 s
    /// without a break the motor rests, until it has been set to [`Strength::OFF`].
    pub fn rumble(&mut self, strength: Strength) {
        self.strength = strength;
    }

    /// What is in the controller's slot.
    pub fn pak(&self) -> Pak {
        self.driver.player().map_or(Pak::None, |port| self.driver.ports()[port.index()].pak)
    }

    /// Asks the Rumble Pak whether its motor runs. It is for tests in ares: what a real pak
    /// answers is not known.
    pub fn is_motor_running(&mut self) -> bool {
        self.driver.player().and_then(|port| self.driver.read_motor(port)).unwrap_or(false)
    }

    /// The whole driver, for more players, longer pulses or the cartridge's EEPROM.
    pub fn into_driver(self) -> Controllers<Serial> {
        self.driver
    }
}

fn share(counts: i8) -> f32 {
    let live = f32::from(counts) - clamp(counts.into(), -DEAD_COUNTS, DEAD_COUNTS);
    clamp(live / (FULL_COUNTS - DEAD_COUNTS), -1.0, 1.0)
}
