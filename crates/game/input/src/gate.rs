//! What play is allowed to see of the buttons, so that an interruption changes nothing.
//!
//! There is one rule for every way into and out of play: a button that went down or up while play
//! was stopped does nothing in play.

use updraft_rumble::{Buttons, Pad};

use super::Layout;

/// Play never sees Start, which pauses it. In a reading that has passed the gate, that bit says
/// instead that the aiming button came up unseen, so the sight is to be lowered without a shot.
/// Being part of the reading, it is kept in a replay.
pub(super) const HOLD_FIRE: Buttons = Buttons::START;

/// The buttons that can close a menu.
pub const CLOSERS: Buttons = Buttons::A.union(Buttons::B).union(Buttons::START);

/// Stands between the controller and play. Every step calls [`Gate::admit`] or [`Gate::wait`].
#[derive(Clone, Debug, Default)]
pub struct Gate {
    /// What play last saw held.
    seen: Buttons,
    /// Held since before play went on, and hidden until they are let go.
    hidden: Buttons,
    /// If play was stopped in the last step, the buttons that it may take as held throughout.
    carried: Option<Buttons>,
    /// For so many more steps, whatever is down was pressed before the controller was handed over.
    hand_over_steps: u8,
}

impl Gate {
    /// Follows a step in which play is stopped. `pressed` are the buttons that have just gone down.
    pub fn wait(&mut self, held: Buttons, pressed: Buttons) {
        self.hidden = (held - self.seen) | (pressed & CLOSERS);
        self.carried = Some(held - self.hidden);
    }

    /// Starts afresh for a new go, or for buttons that have new meanings.
    pub fn forget(&mut self) {
        self.seen = Buttons::empty();
    }

    /// Another controller is being read, and its first true reading comes within so many steps.
    pub fn hand_over(&mut self, steps: u8) {
        self.hand_over_steps = steps;
    }

    /// The reading for a step of play.
    pub fn admit(&mut self, pad: Pad, layout: Layout) -> Pad {
        if self.hand_over_steps > 0 {
            self.hand_over_steps -= 1;
            self.wait(pad.buttons, Buttons::empty());
        }
        self.hidden &= pad.buttons;
        self.seen = pad.buttons - self.hidden - HOLD_FIRE;
        let [_, _, aim, _] = layout.buttons();
        let mut buttons = self.seen;
        buttons.set(HOLD_FIRE, self.carried.take().is_some_and(|held| !held.contains(aim)));
        Pad { buttons, ..pad }
    }
}
