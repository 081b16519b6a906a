//! What there is to draw and to feel.

use updraft_math::Vec2;
use updraft_rumble::{Port, Rumble, Strength};

use super::{Click, Game};
use crate::camera::Camera;
use crate::effects::Effects;
use crate::flight::Flight;
use crate::input::Calibration;
use crate::message::Message;
use crate::options::Options;
use crate::scene::Scene;
use crate::screens::{Menu, PortRow, Screen};

impl Game {
    /// What is being shown.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Steps since the screen opened.
    pub fn screen_steps(&self) -> u32 {
        self.screen_steps
    }

    /// The screen's menu, if it has one.
    pub fn menu(&self) -> Option<Menu> {
        let items = self.screen.items();
        let menu = Menu { items, selected: self.selected, options: self.options };
        (!items.is_empty()).then_some(menu)
    }

    /// News or a hint in flight; on other screens, what to do next. A briefing takes several
    /// lines, and anything else at most two.
    pub fn message(&self) -> Option<&Message> {
        match self.screen {
            Screen::Flight => self.attempt.message(),
            _ => self.prompt.as_ref(),
        }
    }

    /// One line about a controller or a pak, to show over any screen.
    pub fn notice(&self) -> Option<&Message> {
        self.notices.message()
    }

    /// Whether the flight on show is the autopilot's, behind the title and its screens.
    pub fn is_attract(&self) -> bool {
        self.home == Screen::Title
    }

    /// What a menu did in the last step.
    pub fn click(&self) -> Option<Click> {
        self.click
    }

    /// The flight on show, with its pilot, camera, effects and latest events.
    pub fn scene(&self) -> &Scene {
        if self.is_attract() { &self.attract.scene } else { &self.attempt.scene }
    }

    /// The flight on show.
    pub fn flight(&self) -> &Flight {
        &self.scene().flight
    }

    /// The camera that watches it.
    pub fn camera(&self) -> &Camera {
        &self.scene().camera
    }

    /// What moves round it only for show.
    pub fn effects(&self) -> &Effects {
        &self.scene().effects
    }

    /// How far the player's stick is pushed, from −1 to 1 on each axis, before any curve.
    pub fn deflection(&self) -> Vec2 {
        self.calibration().deflection(self.input.pad.unwrap_or_default())
    }

    /// The stick's travel; on the calibration screen, as far as it has been measured.
    pub fn calibration(&self) -> Calibration {
        let measured = self.calibrator.measured().filter(|_| self.screen == Screen::Calibration);
        measured.unwrap_or(self.stick.calibration)
    }

    /// The player's settings.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The four ports, from left to right.
    pub fn port_rows(&self) -> [PortRow; 4] {
        Port::ALL.map(|port| PortRow::new(port, &self.input))
    }

    /// The strength being asked for, which is off except in flight and in the motor test.
    pub fn strength(&self) -> Strength {
        match self.screen {
            Screen::Flight => self.options.rumble.scale(self.attempt.strength()),
            Screen::MotorTest => self.motor_test.strength(),
            _ => Strength::OFF,
        }
    }

    /// What the motors should do now: the player's in flight, and all four in the motor test.
    pub fn rumble(&self) -> Rumble {
        let (strength, pulses) = (self.strength(), self.options.pulses);
        match self.screen {
            Screen::Flight => Rumble { pulses, ..Rumble::player(strength) },
            Screen::MotorTest => Rumble { ports: [strength; 4], pulses, ..Rumble::OFF },
            _ => Rumble::OFF,
        }
    }
}
