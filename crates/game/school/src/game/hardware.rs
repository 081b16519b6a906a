//! The screens that try out the controller: the motor test and the calibration.

use updraft_input::Click;
use updraft_rumble::{Buttons, Pad};
use updraft_wording::{Message, Tone};
use updraft_world::step::STEPS_PER_S;

use super::Game;
use crate::screens::MotorTest;

const RUN_LIMIT_MESSAGE_STEPS: u32 = 4 * STEPS_PER_S;

impl Game {
    pub(super) fn test_motors(&mut self, pressed: Buttons, pad: Pad) {
        let backs_out = pressed.contains(Buttons::B) && !self.motor_test.is_active();
        if backs_out || pressed.contains(Buttons::START) {
            self.go_back();
        } else if self.input.pad.is_none() {
            self.motor_test = MotorTest::default();
        } else if self.motor_test.step(pressed, pad.buttons, self.deflection()) {
            let message = Message::new(Tone::Neutral, "Stopped to spare the motor");
            self.prompt = Some(message.lasting(RUN_LIMIT_MESSAGE_STEPS));
        }
    }

    pub(super) fn calibrate(&mut self, pressed: Buttons, pad: Pad) {
        if self.input.pad.is_none() || pressed.intersects(Buttons::B | Buttons::START) {
            return self.go_back();
        }
        self.calibrator.observe(pad);
        if pressed.contains(Buttons::A) {
            match self.calibrator.confirm(pad) {
                Ok(calibration) => {
                    (self.stick.calibration, self.is_stick_strange) = (calibration, false);
                    self.options.calibration = Some(calibration);
                    self.keep_settings();
                    self.navigator.disarm();
                    self.notices.post("calibrated", Tone::Good, "Stick calibrated");
                    self.go_back();
                }
                Err((tone, words)) => self.prompt = Some(Message::new(tone, words)),
            }
            self.click = Some(Click::Choose);
        }
    }
}
