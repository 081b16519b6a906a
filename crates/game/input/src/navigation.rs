//! The stick and the buttons as menu presses.

use updraft_math::{Vec2, max};
use updraft_rumble::Buttons;

/// The stick points somewhere beyond this deflection, which is well past any drift.
const ENGAGE: f32 = 0.65;
/// It stops pointing below this one, so that a trembling hand does not press twice.
const RELEASE: f32 = 0.45;
const REPEAT_DELAY_STEPS: u8 = 24;
const REPEAT_PERIOD_STEPS: u8 = 8;

const VERTICAL: Buttons = Buttons::UP.union(Buttons::DOWN);
const HORIZONTAL: Buttons = Buttons::LEFT.union(Buttons::RIGHT);

/// Finds new presses. The stick counts as the D-pad, and a held direction repeats.
#[derive(Clone, Debug, Default)]
pub struct Navigator {
    held: Buttons,
    pointing: Buttons,
    /// The stick has been seen near its centre. One that is stuck over never scrolls.
    armed: bool,
    repeat_in_steps: u8,
}

impl Navigator {
    /// The buttons that were pressed in this step of 1/60 s.
    pub fn presses(&mut self, buttons: Buttons, deflection: Vec2) -> Buttons {
        self.point(deflection);
        let mut held = buttons | self.pointing;
        // A worn D-pad can report both.
        for opposites in [VERTICAL, HORIZONTAL] {
            if held.contains(opposites) {
                held.remove(opposites);
            }
        }
        let pressed = held - core::mem::replace(&mut self.held, held);
        let directions = held & (VERTICAL | HORIZONTAL);
        if directions.is_empty() || pressed.intersects(directions) {
            self.repeat_in_steps = REPEAT_DELAY_STEPS;
        } else if self.repeat_in_steps > 1 {
            self.repeat_in_steps -= 1;
        } else {
            self.repeat_in_steps = REPEAT_PERIOD_STEPS;
            return pressed | directions;
        }
        pressed
    }

    /// Like [`Navigator::presses`] for the buttons alone, with no repeats. It is much quicker.
    pub fn button_presses(&mut self, buttons: Buttons) -> Buttons {
        self.repeat_in_steps = REPEAT_DELAY_STEPS;
        buttons - core::mem::replace(&mut self.held, buttons)
    }

    /// Ignores the stick until it has been centred, for a menu that opens in the middle of a turn.
    pub fn disarm(&mut self) {
        (self.armed, self.pointing) = (false, Buttons::empty());
    }

    fn point(&mut self, deflection: Vec2) {
        let Vec2 { x, y } = deflection;
        self.armed |= max(x.abs(), y.abs()) < RELEASE;
        let ways =
            [(Buttons::UP, y), (Buttons::DOWN, -y), (Buttons::RIGHT, x), (Buttons::LEFT, -x)];
        if ways.iter().any(|&(way, push)| way == self.pointing && push >= RELEASE) {
            return;
        }
        let farthest = ways.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a });
        let engaged = farthest.filter(|&(_, push)| self.armed && push >= ENGAGE);
        self.pointing = engaged.map_or(Buttons::empty(), |(way, _)| way);
    }
}

#[cfg(test)]
mod tests {
    use updraft_math::vec2;
    use updraft_rumble::Pad;

    use super::*;
    use crate::Calibration;

    /// The steps, of 50, on which anything is pressed.
    fn pressed_on(mut input: impl FnMut(usize) -> (Buttons, Vec2)) -> heapless::Vec<usize, 50> {
        let mut navigator = Navigator::default();
        navigator.presses(Buttons::empty(), Vec2::ZERO);
        let mut pressed = |step| {
            let (buttons, deflection) = input(step);
            !navigator.presses(buttons, deflection).is_empty()
        };
        (0..50).filter(|&step| pressed(step)).collect()
    }

    #[test]
    fn directions_repeat_and_buttons_do_not() {
        assert_eq!(pressed_on(|_| (Buttons::DOWN, Vec2::ZERO)), [0, 24, 32, 40, 48]);
        assert_eq!(pressed_on(|_| (Buttons::empty(), Vec2::Y)), [0, 24, 32, 40, 48]);
        assert_eq!(pressed_on(|_| (Buttons::A, Vec2::ZERO)), [0]);
    }

    #[test]
    fn a_trembling_diagonal_is_one_direction() {
        let tremble = |step: usize| [vec2(0.6, 0.7), vec2(0.7, 0.6)][step % 2];
        assert_eq!(pressed_on(|step| (Buttons::empty(), tremble(step))), [0, 24, 32, 40, 48]);
    }

    #[test]
    fn drift_and_a_worn_pad_press_nothing() {
        let drift = Pad { stick_x: -30, stick_y: 30, ..Pad::default() };
        assert!(pressed_on(|_| (VERTICAL, Calibration::default().deflection(drift))).is_empty());
    }

    #[test]
    fn a_stick_that_was_never_centred_presses_nothing() {
        let mut navigator = Navigator::default();
        assert!((0..100).all(|_| navigator.presses(Buttons::empty(), Vec2::Y).is_empty()));
    }
}
