//! The player's controller, and what is known of its stick.

use updraft_input::Calibration;
use updraft_math::Vec2;
use updraft_rumble::{Device, Pad, Port};

use super::{Home, Shared};
use crate::options::Options;

impl Shared {
    pub fn pad(&self) -> Pad {
        self.input.pad.unwrap_or_default()
    }

    /// Whether a controller that play needs is missing.
    pub fn is_unplugged(&self) -> bool {
        self.input.pad.is_none() || self.party.is_on && self.empty_port().is_some()
    }

    /// How far the stick is pushed, from −1 to 1 on each axis, before any curve.
    pub fn deflection(&self) -> Vec2 {
        self.deflection_by(self.stick.calibration)
    }

    /// The same, if this were the player's calibration.
    pub fn deflection_by(&self, calibration: Calibration) -> Vec2 {
        // The calibration is of the player's stick alone.
        let calibration = self.active_port().map_or(calibration, |_| Calibration::default());
        calibration.deflection_beyond(self.pad(), self.options.dead_zone)
    }

    /// In a duel, the port to read in place of the player's.
    pub fn active_port(&self) -> Option<Port> {
        let port = self.cannon.as_ref().filter(|_| self.home == Home::Pause)?.wanted_pad()?;
        let is_there = self.input.ports[port.index()].device == Device::Controller;
        (is_there && self.input.player != Some(port)).then_some(port)
    }

    /// Passes the options on to the stick.
    pub fn apply_options(&mut self) {
        let Options { curve, invert_pitch, dead_zone, .. } = self.options;
        let layout = self.options.bindings();
        self.dress();
        let stick = &mut self.stick;
        if stick.layout != layout {
            self.gate.forget();
        }
        (stick.curve, stick.invert_pitch) = (curve, invert_pitch);
        (stick.dead_zone, stick.layout) = (dead_zone, layout);
    }

    /// Takes up what the player has measured, and saves it.
    pub fn calibrate(&mut self, calibration: Calibration) {
        (self.stick.calibration, self.is_stick_strange) = (calibration, false);
        self.options.calibration = Some(calibration);
        self.keep_settings();
    }

    /// A controller takes its centre afresh when it is plugged in, and the next stick may not reach
    /// as far as the last. A go that is under way keeps the reach that it has been played with.
    #[cold]
    pub fn change_controller(&mut self) {
        if self.home == Home::Pause {
            let Calibration { x, y } = &mut self.stick.calibration;
            (x.centre, y.centre, self.is_stick_strange) = (0, 0, true);
        } else {
            self.stick.calibration = Calibration::default();
        }
    }

    /// Drops what was kept of an earlier controller's stick, now that its go is over.
    pub fn forget_strange_stick(&mut self) {
        if core::mem::take(&mut self.is_stick_strange) {
            self.stick.calibration = Calibration::default();
        }
    }
}
