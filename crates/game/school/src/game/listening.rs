//! What the game makes of the controller before any screen acts on it.

use updraft_input::{CLOSERS, Calibration, Input};
use updraft_rumble::{Buttons, Pad};
use updraft_wording::READING_STEPS;
use updraft_world::step::STEPS_PER_S;

use super::{Game, Home};
use crate::screens::{Screen, tally};

/// A controller that takes over in a duel reads as at rest for one frame, and the slowest frame
/// is this many steps.
const GUEST_STEPS: u8 = 6;
/// A second tap comes within this time of the first.
const DOUBLE_TAP_STEPS: u32 = STEPS_PER_S / 2;
/// What a question or a licence takes to read, when it comes unasked.
const UNASKED_STEPS: u32 = 2 * STEPS_PER_S;

const CHOOSERS: Buttons = Buttons::A.union(Buttons::START);

impl Game {
    /// Takes in a step's input, and gives the presses that the screen is to act on.
    pub(super) fn listen(&mut self, input: &Input) -> Buttons {
        if self.input.player.is_some() && input.player != self.input.player {
            self.change_controller(input);
        }
        self.input = *input;
        let guest = self.active_port();
        if core::mem::replace(&mut self.guest, guest) != guest && self.screen == Screen::Cannon {
            self.gate.hand_over(GUEST_STEPS);
        }
        let Some(pad) = input.pad else { return Buttons::empty() };
        if self.screen == Screen::Flight {
            return self.navigator.button_presses(pad.buttons);
        }
        self.study_stick(pad);
        // A press that came too early counts once it is due, if the button is still down by then.
        let pressed =
            self.navigator.presses(pad.buttons, self.deflection()) | (self.early & pad.buttons);
        self.early = pressed & self.ignored_buttons();
        pressed - self.early
    }

    /// A controller takes its centre afresh when it is plugged in, and the next stick may not reach
    /// as far as the last. A go that is under way keeps the reach that it has been played with.
    #[cold]
    fn change_controller(&mut self, input: &Input) {
        if self.home == Home::Pause {
            let Calibration { x, y } = &mut self.stick.calibration;
            (x.centre, y.centre, self.is_stick_strange) = (0, 0, true);
        } else {
            self.stick.calibration = Calibration::default();
        }
        if self.screen.is_play() && input.pad.is_some() {
            self.gate.hand_over(1);
        }
    }

    /// Drops what was kept of an earlier controller's stick, now that its go is over.
    pub(super) fn forget_strange_stick(&mut self) {
        if core::mem::take(&mut self.is_stick_strange) {
            self.stick.calibration = Calibration::default();
        }
    }

    /// Learns what can be learned of the stick outside play. In a pause and on the results, the
    /// hand may still be holding a turn.
    fn study_stick(&mut self, pad: Pad) {
        match (self.screen, self.home) {
            (Screen::Calibration, _) | (_, Home::Pause | Home::Results) => {}
            (Screen::MotorTest, _) if pad.buttons.contains(Buttons::Z) => {
                self.stick.learn_reach(pad);
            }
            _ => self.stick.idle(pad),
        }
    }

    /// Whether the screen has been up for long enough to be read, and so takes every press.
    pub fn is_listening(&self) -> bool {
        self.ignored_buttons().is_empty()
    }

    /// The buttons that would dismiss the screen before it can be read.
    fn ignored_buttons(&self) -> Buttons {
        let (buttons, until_steps) = match self.screen {
            // These come unasked, while the player may be tapping anything.
            Screen::Results if self.line_count() == 0 => (CLOSERS, READING_STEPS),
            Screen::Results => (CLOSERS, tally::READ_STEPS),
            Screen::Ending | Screen::ConfirmOverwrite => (CLOSERS, UNASKED_STEPS),
            // The button that opens these also closes them. Moving the selection shows that the
            // player has seen the screen.
            Screen::Briefing
            | Screen::Controls
            | Screen::Instructor
            | Screen::Map
            | Screen::Replay
            | Screen::Album
            | Screen::ConfirmQuit
            | Screen::ConfirmErase
                if self.selected == 0 =>
            {
                // In a pause, Start is the way back to play from any menu.
                (if self.home == Home::Pause { Buttons::A } else { CHOOSERS }, DOUBLE_TAP_STEPS)
            }
            _ => return Buttons::empty(),
        };
        if self.screen_steps < until_steps { buttons } else { Buttons::empty() }
    }
}
