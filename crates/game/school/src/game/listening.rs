//! What the game makes of the controller before any screen acts on it.

use updraft_input::Input;
use updraft_rumble::Buttons;

use super::Game;
use crate::screens::Screen;

/// A controller that takes over in a duel reads as at rest for one frame, and the slowest frame
/// is this many steps.
const GUEST_STEPS: u8 = 6;

impl Game {
    /// Takes in a step's input, and gives the presses that the screen is to act on.
    pub(super) fn listen(&mut self, input: &Input) -> Buttons {
        let (screen, shared) = (self.screen(), &mut self.shared);
        if shared.input.player.is_some()
            && input.player != shared.input.player
            && !shared.party.is_on
        {
            shared.change_controller();
            if screen.is_play() && input.pad.is_some() {
                shared.gate.hand_over(1);
            }
        }
        shared.input = *input;
        if shared.party.is_on {
            shared.listen_to_all(screen.is_play());
        }
        let guest = shared.active_port();
        if core::mem::replace(&mut shared.guest, guest) != guest && screen == Screen::Cannon {
            shared.gate.hand_over(GUEST_STEPS);
        }
        let Some(pad) = shared.input.pad else { return Buttons::empty() };
        // Under Together, one player's held button must not hide another's press of the same.
        let others =
            if shared.party.is_on { shared.party.closers_pressed() } else { Buttons::empty() };
        if matches!(screen, Screen::Flight | Screen::Bout) {
            return shared.navigator.button_presses(pad.buttons) | (others & Buttons::START);
        }
        self.showing.study_stick(pad, shared);
        let deflection = self.shared.deflection_by(self.calibration());
        // A press that came too early counts once it is due, if the button is still down by then.
        let pressed = self.shared.navigator.presses(pad.buttons, deflection)
            | others
            | (self.early & pad.buttons);
        self.early = pressed & self.ignored_buttons();
        pressed - self.early
    }

    /// Whether the screen has been up for long enough to be read, and so takes every press.
    pub fn is_listening(&self) -> bool {
        self.ignored_buttons().is_empty()
    }

    fn ignored_buttons(&self) -> Buttons {
        let guard = self.showing.guard(&self.shared);
        if self.shared.screen_steps < guard.until_steps { guard.buttons } else { Buttons::empty() }
    }
}
