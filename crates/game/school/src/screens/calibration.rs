//! Measuring the stick: first at rest, then round its rim.

use updraft_input::{self as input, Click, LEAST_REACH, Travel};
use updraft_math::Vec2;
use updraft_rumble::{Buttons, Pad};
use updraft_wording::{Message, Tone};

use super::conduct::{Conduct, Facts};
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Calibrate stick", "For a worn or off-centre stick", Screen::Calibration);

/// A stick further out than this is being held.
const FARTHEST_CENTRE: u8 = 40;

#[derive(Clone, Debug)]
pub(crate) struct Calibration {
    /// `None` until the centre has been taken.
    measured: Option<input::Calibration>,
    prompt: Option<Message>,
}

impl Conduct for Calibration {
    const FACTS: Facts = Facts::new("calibration", "Calibrate stick");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        let prompt = Message::new(Tone::Neutral, "Let go of the stick, then press A\nB cancels");
        Self { measured: None, prompt: Some(prompt) }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Message::age(&mut self.prompt);
        let is_cancelled = pressed.intersects(Buttons::B | Buttons::START);
        let Some(pad) = shared.input.pad.filter(|_| !is_cancelled) else { return Transition::Back };
        if let Some(measured) = &mut self.measured {
            measured.x.include(pad.stick_x);
            measured.y.include(pad.stick_y);
        }
        if pressed.contains(Buttons::A) {
            shared.click = Some(Click::Choose);
            match self.confirm(pad) {
                Ok(calibration) => {
                    shared.calibrate(calibration);
                    shared.navigator.disarm();
                    shared.notices.post("calibrated", Tone::Good, "Stick calibrated");
                    return Transition::Back;
                }
                Err((tone, words)) => self.prompt = Some(Message::new(tone, words)),
            }
        }
        Transition::Stay
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let calibration = self.so_far(shared);
        let deflection = shared.deflection_by(calibration);
        Foreground::Calibration(StickTrial {
            calibration,
            deflection,
            prompt: self.prompt.as_ref(),
        })
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::ControlOptions)
    }

    fn study_stick(_: Pad, _: &mut Shared) {}

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.prompt.as_ref()
    }
}

impl Calibration {
    /// What has been measured, or until then what the stick has.
    pub fn so_far(&self, shared: &Shared) -> input::Calibration {
        self.measured.unwrap_or(shared.stick.calibration)
    }

    /// Takes a press of A. Gives the finished calibration, or else what to do next.
    fn confirm(&mut self, pad: Pad) -> Result<input::Calibration, (Tone, &'static str)> {
        let reaches = |axis: Travel| axis.below.min(axis.above) >= LEAST_REACH;
        match self.measured {
            Some(measured) if reaches(measured.x) && reaches(measured.y) => Ok(measured),
            Some(_) => Err((Tone::Warning, "Push it fully left, right, up and down\nthen press A")),
            None if pad.stick_x.unsigned_abs().max(pad.stick_y.unsigned_abs())
                > FARTHEST_CENTRE =>
            {
                Err((Tone::Warning, "The stick is not at rest\nLet go of it, then press A"))
            }
            None => {
                let at = |centre| Travel { centre, below: 0, above: 0 };
                self.measured = Some(input::Calibration { x: at(pad.stick_x), y: at(pad.stick_y) });
                Err((Tone::Neutral, "Roll the stick right round its rim\nthen press A"))
            }
        }
    }
}

/// A calibration to draw.
#[derive(Clone, Copy, Debug)]
pub struct StickTrial<'a> {
    /// As far as it has been measured.
    pub calibration: input::Calibration,
    /// How far the stick is pushed by that, from −1 to 1 on each axis.
    pub deflection: Vec2,
    /// What to do next.
    pub prompt: Option<&'a Message>,
}
