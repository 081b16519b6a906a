//! The calibration screen: first the stick at rest, then round its rim.

use updraft_input::{Calibration, LEAST_REACH, Travel};
use updraft_rumble::Pad;
use updraft_wording::{Message, Tone};

/// A stick further out than this is being held.
const FARTHEST_CENTRE: u8 = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct Calibrator {
    /// `None` until the centre has been taken.
    measured: Option<Calibration>,
}

impl Calibrator {
    pub fn first_prompt() -> Message {
        Message::new(Tone::Neutral, "Let go of the stick, then press A\nB cancels")
    }

    pub fn observe(&mut self, pad: Pad) {
        if let Some(measured) = &mut self.measured {
            measured.x.include(pad.stick_x);
            measured.y.include(pad.stick_y);
        }
    }

    /// Takes a press of A. Gives the finished calibration, or else what to do next.
    pub fn confirm(&mut self, pad: Pad) -> Result<Calibration, (Tone, &'static str)> {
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
                self.measured = Some(Calibration { x: at(pad.stick_x), y: at(pad.stick_y) });
                Err((Tone::Neutral, "Roll the stick right round its rim\nthen press A"))
            }
        }
    }

    pub fn measured(&self) -> Option<Calibration> {
        self.measured
    }
}
