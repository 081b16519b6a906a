//! Where presses lead, found by trying them on a copy of the game.

use std::collections::{HashSet, VecDeque};

use updraft_game::{Game, Hosted, Screen};
use updraft_input::Input;
use updraft_rumble::{Buttons, Pad};

/// A press lets go before and after, so that it is one of its own whatever else was held.
pub fn strokes(buttons: Buttons) -> [(Pad, u32); 3] {
    [(Pad::default(), 1), (Pad { buttons, ..Pad::default() }, 2), (Pad::default(), 1)]
}

/// The presses that go down the game's menu to a row, and choose it.
pub fn presses_for_row(game: &Game, row: usize) -> Vec<Buttons> {
    let rows =
        game.menu().map_or(0, |it| (row + it.rows().len() - it.selected()) % it.rows().len());
    [vec![Buttons::DOWN; rows], vec![Buttons::A]].concat()
}

/// A copy of the game, which takes the very steps that the scribe's would.
#[derive(Clone)]
pub struct Foresight<'a> {
    pub hosted: Box<Hosted<'a>>,
    /// What it hears besides the pad.
    pub input: Input,
}

impl Foresight<'_> {
    pub fn game(&self) -> &Game {
        &self.hosted.game
    }

    /// Waits until the screen takes every press, and says how many steps that took.
    pub fn read(&mut self) -> u32 {
        let mut steps = 0;
        while !self.game().is_listening() {
            self.step(Pad::default());
            steps += 1;
        }
        steps
    }

    /// The game after each of these has been pressed on a screen that was listening.
    pub fn after(&self, presses: &[Buttons]) -> Self {
        let mut future = self.clone();
        for &buttons in presses {
            future.read();
            for (pad, steps) in strokes(buttons) {
                (0..steps).for_each(|_| future.step(pad));
            }
        }
        future
    }

    /// The presses that lead to a wanted state in the fewest moves, if any do.
    pub fn way_to(self, is_wanted: impl Fn(&Game) -> bool) -> Option<Vec<Buttons>> {
        if is_wanted(self.game()) {
            return Some(Vec::new());
        }
        let mut seen = HashSet::from([place(self.game())]);
        let mut frontier = VecDeque::from([(self, Vec::new())]);
        while let Some((mut here, way)) = frontier.pop_front() {
            here.read();
            for presses in moves(here.game()) {
                let (there, way) = (here.after(&presses), [&way[..], &presses].concat());
                if is_wanted(there.game()) {
                    return Some(way);
                } else if seen.insert(place(there.game())) {
                    frontier.push_back((there, way));
                }
            }
        }
        None
    }

    fn step(&mut self, pad: Pad) {
        (self.input.pad, self.input.pads[0]) = (Some(pad), Some(pad));
        self.hosted.step(&self.input);
    }
}

/// What can be done on a screen, each as its presses.
fn moves(game: &Game) -> Vec<Vec<Buttons>> {
    match game.menu() {
        Some(menu) => {
            let rows = (0..menu.rows().len()).map(|row| presses_for_row(game, row));
            rows.chain([vec![Buttons::B]]).collect()
        }
        None => {
            let buttons = [Buttons::A, Buttons::B, Buttons::START, Buttons::DOWN, Buttons::RIGHT];
            buttons.map(|it| vec![it]).into()
        }
    }
}

/// The same for two states that lead to the same screens.
fn place(game: &Game) -> String {
    let rows: Vec<_> = game.menu().iter().flat_map(|it| it.rows()).map(|row| row.label).collect();
    let is_choosing = matches!(game.screen(), Screen::Pilots | Screen::Courses | Screen::Briefing);
    format!("{:?}", (game.screen(), rows, is_choosing.then(|| game.course())))
}
