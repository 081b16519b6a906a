//! What the presses mean that are the same on every menu.

use updraft_input::Click;
use updraft_rumble::Buttons;

use super::Transition;
use crate::shared::{Home, Shared};

#[derive(Clone, Copy, Debug)]
pub(super) enum Intent {
    /// A, or Start outside a pause.
    Choose,
    /// A step of 1 or −1 in one of the two.
    Move { down: i8, right: i8 },
    /// B, Start in a pause, or nothing at all. The screen has only to pass it on.
    Go(Transition),
}

impl Intent {
    /// Reads the presses, and clicks for a choice.
    #[inline(never)]
    pub fn of(pressed: Buttons, shared: &mut Shared) -> Self {
        let starts = pressed.contains(Buttons::START);
        let by = |more, less| i8::from(pressed.contains(more)) - i8::from(pressed.contains(less));
        let (down, right) = (by(Buttons::DOWN, Buttons::UP), by(Buttons::RIGHT, Buttons::LEFT));
        if starts && shared.home == Home::Pause {
            shared.click = Some(Click::Back);
            Self::Go(Transition::Play)
        } else if pressed.contains(Buttons::B) {
            Self::Go(Transition::Back)
        } else if starts || pressed.contains(Buttons::A) {
            shared.click = Some(Click::Choose);
            Self::Choose
        } else if down != 0 || right != 0 {
            Self::Move { down, right: if down == 0 { right } else { 0 } }
        } else {
            Self::Go(Transition::Stay)
        }
    }

    /// What it does to a screen with nothing to choose.
    pub fn dismiss(self) -> Transition {
        match self {
            Self::Choose => Transition::Back,
            Self::Move { .. } => Transition::Stay,
            Self::Go(transition) => transition,
        }
    }
}

/// The place `by` further round a ring of `count`.
pub(super) fn around(place: usize, by: i8, count: usize) -> usize {
    (place + 2 * count).wrapping_add_signed(by.into()) % count
}

/// Moves a selection, with a click unless it is there already.
pub(super) fn select(selection: &mut usize, place: usize, click: &mut Option<Click>) {
    if core::mem::replace(selection, place) != place {
        *click = Some(Click::Move);
    }
}
