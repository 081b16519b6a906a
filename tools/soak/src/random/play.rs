//! In a flight or a cannon game.

use updraft_game::Screen;
use updraft_rumble::Buttons;
use updraft_world::step::STEPS_PER_S;

use super::{Player, hands};

/// The most of a course that is skipped at once, and on the way to its results.
const SKIP_STEPS: u32 = 40 * STEPS_PER_S;
const FINISHING_STEPS: u32 = 90 * STEPS_PER_S;

impl Player<'_, '_> {
    /// Plays the course at hand, again if need be, until this much real time has passed.
    pub(super) fn play_until(&mut self, end_steps: u32) {
        while self.scribe.real_time_steps() < end_steps {
            if !self.scribe.is_playing() {
                self.browse(2 * STEPS_PER_S);
                self.return_to_play();
                continue;
            }
            match self.random.u8(..40) {
                0 => self.unplug(),
                1 | 2 => self.scribe.press(Buttons::START),
                3 | 4 => {
                    let steps = self.random.u32(1..=SKIP_STEPS);
                    self.skip(steps);
                }
                5..=12 => self.scribe.autopilot(self.random.u32(1..=4 * STEPS_PER_S)),
                // A reading that changes at every step.
                13 | 14 => (0..30).for_each(|_| self.thrash(1)),
                _ => self.thrash(2 * STEPS_PER_S),
            }
        }
    }

    /// Holds anything but Start.
    pub(super) fn thrash(&mut self, most_steps: u32) {
        let pad = hands::wild(&mut self.random, Buttons::START);
        let friends = if self.scribe.game().is_together() { self.scribe.guests() } else { 0 };
        let guests: Vec<_> =
            (0..friends).map(|_| hands::wild(&mut self.random, Buttons::START)).collect();
        self.scribe.hold_all(pad, &guests, hands::steps(&mut self.random, most_steps));
    }

    /// Has the autopilot finish the course, if it can do that soon.
    pub(super) fn reach_results(&mut self) {
        if self.scribe.is_playing() {
            self.skip(FINISHING_STEPS);
        }
        if matches!(self.screen(), Screen::Results | Screen::Standings) {
            // For the score to be counted up.
            self.scribe.wait(self.random.u32(1..=2 * STEPS_PER_S));
        }
    }

    fn skip(&mut self, steps: u32) {
        self.scribe.fast();
        self.scribe.autopilot(steps);
        self.scribe.real_time();
    }
}
