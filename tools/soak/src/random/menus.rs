//! On every other screen. Where a press leads is found by trying it on a copy of the game.

use updraft_game::{Course, Game, Screen};
use updraft_rumble::{Buttons, Pad};
use updraft_world::step::STEPS_PER_S;

use super::{Player, hands};
use crate::courses::Listed;
use crate::coverage::EXTREME_STICKS;
use crate::errands;
use crate::foresight::presses_for_row;

/// More than the longest way through the menus takes.
const MOST_MOVES: u32 = 60;

impl Player<'_, '_> {
    /// Wanders for at least this long.
    pub(super) fn browse(&mut self, steps: u32) {
        let end_steps = self.scribe.real_time_steps() + steps;
        while self.scribe.real_time_steps() < end_steps {
            match self.screen() {
                Screen::Flight | Screen::Cannon | Screen::Bout | Screen::Unplugged => {
                    self.thrash(STEPS_PER_S / 2);
                    self.scribe.press(Buttons::START);
                }
                _ if self.random.u8(..6) == 0 => self.fumble(),
                Screen::Calibration => self.calibrate(),
                _ if self.scribe.game().menu().is_some() => self.choose_something_new(),
                _ => self.fiddle(),
            }
        }
    }

    /// Goes to a course, begins it even if it is locked, and tries the ends of the stick.
    pub(super) fn travel_to(&mut self, listed: &Listed) {
        let course = &listed.course;
        if course.page.pastime().is_some() {
            errands::invite_friends(self.scribe, self.random.usize(..4));
        }
        let is_open = course.page.pastime().is_none() && self.walk_to(course);
        if is_open {
            self.browse_briefing();
        }
        if !is_open || self.scribe.game().course() != course || !self.scribe.is_playing() {
            self.start(listed);
        }
        for [stick_x, stick_y] in EXTREME_STICKS {
            self.scribe.hold(Pad { stick_x, stick_y, ..Pad::default() }, 1);
        }
        self.thrash(STEPS_PER_S);
    }

    /// Resumes, retries, or begins whichever course is selected.
    pub(super) fn return_to_play(&mut self) {
        for _ in 0..MOST_MOVES {
            if self.scribe.is_playing() {
                return;
            }
            let is_nearer = |game: &Game| {
                game.screen().is_play() || matches!(game.screen(), Screen::Pilots | Screen::Turn)
            };
            match (self.screen(), self.row_that_leads(is_nearer)) {
                (_, Some(row)) => self.scribe.choose_row(row),
                (Screen::Pilots | Screen::Turn, _) => self.scribe.press(Buttons::A),
                (Screen::Courses, _) => {
                    self.scribe.press(Buttons::A);
                    if self.screen() == Screen::Courses {
                        self.scribe.press(Buttons::LEFT);
                    }
                }
                _ => self.go_back(),
            }
        }
    }

    /// Says whether it has got to the briefing.
    fn walk_to(&mut self, course: &Course) -> bool {
        let is_in_wing = |game: &Game| game.listing().pages().any(|page| page == course.page);
        for _ in 0..MOST_MOVES {
            let game = self.scribe.game();
            let press = match game.screen() {
                Screen::Courses if game.course() == course => {
                    self.scribe.press(Buttons::A);
                    return self.screen() == Screen::Briefing;
                }
                Screen::Courses if game.course().page == course.page => Buttons::DOWN,
                Screen::Courses if is_in_wing(game) => Buttons::RIGHT,
                Screen::Pilots if is_in_wing(game) => {
                    [Buttons::A, Buttons::RIGHT, Buttons::DOWN][self.random.usize(..3)]
                }
                Screen::Flight | Screen::Cannon | Screen::Bout => Buttons::START,
                _ => {
                    let row = self.row_that_leads(|game| match game.screen() {
                        Screen::Pilots => is_in_wing(game),
                        other => {
                            other == Screen::Programme && self.screen() != Screen::Programme
                                || matches!(
                                    other,
                                    Screen::ConfirmQuit | Screen::Courses | Screen::Ending
                                )
                        }
                    });
                    match row {
                        Some(row) => self.scribe.choose_row(row),
                        None => self.go_back(),
                    }
                    continue;
                }
            };
            self.scribe.press(press);
        }
        false
    }

    fn browse_briefing(&mut self) {
        self.glance();
        self.choose_something_new();
        if self.scribe.game().menu().is_none() && !self.scribe.is_playing() {
            self.fiddle();
        }
        self.return_to_play();
    }

    /// Chooses the row that has been chosen least, or goes back.
    fn choose_something_new(&mut self) {
        let Some(menu) = self.scribe.game().menu() else { return };
        let rows = menu.rows().enumerate();
        let rows =
            rows.map(|(row, it)| (Some(row), (it.label, self.after_row(row).screen() as u8)));
        let back = (None, ("", self.screen() as u8));
        let mut ways: Vec<_> = rows.chain([back]).collect();
        self.random.shuffle(&mut ways);
        let times_chosen = |(_, key): &(_, _)| self.choices.get(key).copied().unwrap_or(0);
        let (row, key) = ways.into_iter().min_by_key(times_chosen).unwrap_or(back);
        *self.choices.entry(key).or_default() += 1;
        match row {
            Some(row) => self.scribe.choose_row(row),
            None => self.go_back(),
        }
        // Settings also go the other way, and to their ends.
        if self.scribe.game().menu().is_some_and(|menu| menu.selected_row().value.is_some()) {
            let buttons = [Buttons::LEFT, Buttons::RIGHT][self.random.usize(..2)];
            let steps = hands::steps(&mut self.random, 2 * STEPS_PER_S);
            self.scribe.hold(Pad { buttons, ..Pad::default() }, steps);
        }
        self.glance();
    }

    /// Tries out a screen that has no menu, and moves on.
    fn fiddle(&mut self) {
        let screen = self.screen();
        let spared = match screen {
            // A works the motors and hurries a replay; elsewhere it leaves.
            Screen::MotorTest | Screen::Replay => Buttons::START | Buttons::B,
            _ => Buttons::START | Buttons::B | Buttons::A,
        };
        let is_moving = matches!(screen, Screen::MotorTest | Screen::Replay | Screen::Instructor);
        let most_steps = if is_moving { STEPS_PER_S } else { STEPS_PER_S / 4 };
        for _ in 0..self.random.u8(1..8) {
            let pad = hands::wild(&mut self.random, spared);
            self.scribe.hold(pad, hands::steps(&mut self.random, most_steps));
        }
        match screen {
            Screen::Pilots | Screen::Courses if self.random.bool() => self.scribe.press(Buttons::A),
            Screen::Lobby | Screen::Turn if self.random.bool() => self.scribe.press(Buttons::START),
            _ => self.go_back(),
        }
    }

    /// Goes through with it, for a stick that may be like no other.
    fn calibrate(&mut self) {
        let [stick_x, stick_y] = [(); 2].map(|()| self.random.i8(-45..=45));
        self.scribe.wait(1);
        self.scribe.hold(Pad { buttons: Buttons::A, stick_x, stick_y }, 1);
        for _ in 0..self.random.u8(4..30) {
            self.scribe.hold(hands::wild(&mut self.random, Buttons::all()), 2);
        }
        self.scribe.press(Buttons::A);
        self.glance();
        if self.screen() == Screen::Calibration {
            self.go_back();
        }
    }

    fn fumble(&mut self) {
        if self.random.u8(..5) == 0 {
            return self.unplug();
        }
        for _ in 0..self.random.u8(1..6) {
            let pad = hands::wild(&mut self.random, Buttons::empty());
            self.scribe.hold(pad, hands::steps(&mut self.random, 8));
        }
    }

    fn glance(&mut self) {
        self.scribe.wait(hands::steps(&mut self.random, STEPS_PER_S / 2));
    }

    fn go_back(&mut self) {
        match self.screen() {
            Screen::MotorTest | Screen::Standings => self.scribe.press(Buttons::START),
            _ => self.scribe.press(Buttons::B),
        }
    }

    fn row_that_leads(&self, is_wanted: impl Fn(&Game) -> bool) -> Option<usize> {
        (0..self.scribe.game().menu()?.rows().len()).find(|&row| is_wanted(&self.after_row(row)))
    }

    fn after_row(&self, row: usize) -> Game {
        let presses = presses_for_row(self.scribe.game(), row);
        self.scribe.foresee().after(&presses).hosted.game
    }
}
