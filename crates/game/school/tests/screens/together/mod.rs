//! Two to four playing together, from the lobby to the podium.

mod bouts;
mod lobby;
mod turns;

use updraft_game::Screen;
use updraft_game::screens::Foreground;
use updraft_party::{Bout, Placing};
use updraft_rumble::{Buttons, Pad};

use crate::player::{Player, buttons};

impl Player {
    /// In the lobby, with so many controllers plugged in and joined.
    fn in_lobby(controllers: usize) -> Self {
        let mut player = Self::at_title();
        player.input.pads[..controllers].fill(Some(Pad::default()));
        player.choose("Together");
        (1..controllers).for_each(|port| player.press_on(port, Buttons::A));
        player
    }

    /// The same, with a game and some of its settings chosen by their words, and not yet started.
    fn choosing(controllers: usize, settings: &[(&str, &str)]) -> Self {
        let mut player = Self::in_lobby(controllers);
        player.press(Buttons::START);
        player.set(settings);
        player
    }

    #[track_caller]
    fn set(&mut self, settings: &[(&str, &str)]) {
        for (row, value) in settings {
            self.select(row);
            let is_set = (0..20).any(|_| {
                self.press(Buttons::RIGHT);
                self.value("value") == *value
            });
            assert!(is_set, "no {value} for {row}");
        }
    }

    /// Starts what is chosen, and goes past its card.
    fn go(&mut self) {
        self.choose("Start");
        self.answer(Buttons::A);
        assert!(self.game().screen().is_play(), "{}", self.report());
    }

    fn hold_on(&mut self, port: usize, pad: Pad, steps: usize) {
        self.input.pads[port] = Some(pad);
        self.hold(if port == 0 { pad } else { Pad::default() }, steps);
        self.input.pads[port] = Some(Pad::default());
    }

    fn press_on(&mut self, port: usize, button: Buttons) {
        self.hold_on(port, buttons(button), 1);
        self.wait(1);
    }

    fn bout(&self) -> &Bout {
        self.game().bout().unwrap()
    }

    /// Has the autopilot take every turn that is left.
    fn play_out(&mut self) -> Vec<Placing> {
        for turn in 0.. {
            assert!(turn < 9, "stuck at {}", self.report());
            if self.game().screen() == Screen::Standings {
                break;
            }
            self.finish();
            if self.game().screen() == Screen::Turn {
                self.answer(Buttons::A);
            }
        }
        let Foreground::Standings(board) = self.game().foreground() else { unreachable!() };
        board.placings.all().to_vec()
    }

    /// The names of the courses that start with a word.
    fn courses(word: &str) -> Vec<&'static str> {
        Self::new().hosted.names().filter(|it| it.starts_with(word)).collect()
    }
}
