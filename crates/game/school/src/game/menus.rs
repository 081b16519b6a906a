//! What each menu holds, and what a press does to it.

use updraft_craft::Pilot;
use updraft_input::Click;
use updraft_rumble::Buttons;
use updraft_wording::Tone;

use super::{Game, Home, SaveRequest};
use crate::catalogue::Wing;
use crate::options::{Group, Move, Setting};
use crate::screens::{Item, Items, Screen, Standing};
use crate::world::World;

impl Game {
    pub(super) fn list_items(&self) -> Items {
        let items: &[Item] = match self.screen {
            Screen::Title => &[
                Item::Enter(Wing::School),
                Item::Enter(Wing::FreeFlight),
                Item::Enter(Wing::Cannon),
                Item::Options,
                Item::MotorTest,
            ],
            Screen::Briefing => &Group::Briefing.items(),
            Screen::Pause => {
                &[Item::Resume, Item::Retry, Item::Map, Item::Controls, Item::Options, Item::Quit]
            }
            Screen::Results => {
                &[Item::Next, Item::Retry, Item::Replay, Item::Photos, Item::Courses]
            }
            Screen::Options => &[Item::ControlOptions, Item::SenseOptions, Item::Erase],
            Screen::ControlOptions => &Group::Controls.items(),
            Screen::SenseOptions => &Group::SoundAndPicture.items(),
            Screen::ConfirmQuit if self.verdict.is_some() => {
                &[Item::No("Go back to the pause menu"), Item::Yes("The result is kept")]
            }
            Screen::ConfirmQuit => {
                &[Item::No("Go back to the pause menu"), Item::Yes("This go will not be scored")]
            }
            Screen::ConfirmErase => {
                &[Item::No("Keep them"), Item::Yes("Every medal and star goes, for good")]
            }
            Screen::ConfirmOverwrite => &[
                Item::No("A newer version made it: play unsaved"),
                Item::Yes("The newer version's scores are lost"),
            ],
            _ => &[],
        };
        items.iter().copied().filter(|&item| self.offers(item)).collect()
    }

    fn offers(&self, item: Item) -> bool {
        let is_flown = self.cannon.is_none();
        match item {
            Item::Enter(wing) => self.career.first_to_do(wing).is_some(),
            Item::Instructor | Item::Set(Setting::Ghost) => is_flown && self.task.is_scored(),
            Item::Map | Item::Replay => is_flown,
            Item::Photos => is_flown && !self.attempt.scene.flight.photos().is_empty(),
            Item::Next => self.verdict().next.is_some(),
            Item::Erase => self.home == Home::Title,
            _ => true,
        }
    }

    #[inline(never)]
    pub(super) fn work_menu(&mut self, pressed: Buttons, world: &mut World) {
        let starts = pressed.contains(Buttons::START);
        let by = |more, less| i8::from(pressed.contains(more)) - i8::from(pressed.contains(less));
        let (down, right) = (by(Buttons::DOWN, Buttons::UP), by(Buttons::RIGHT, Buttons::LEFT));
        let is_settings = matches!(self.screen, Screen::ControlOptions | Screen::SenseOptions);
        if starts && self.home == Home::Pause {
            self.click = Some(Click::Back);
            self.resume();
        } else if pressed.contains(Buttons::B) || (starts && is_settings) {
            self.go_back();
        } else if starts || pressed.contains(Buttons::A) {
            self.click = Some(Click::Choose);
            self.confirm(world);
        } else if down != 0 || right != 0 {
            self.navigate(down, if down == 0 { right } else { 0 });
        }
    }

    fn navigate(&mut self, down: i8, right: i8) {
        let before = (self.selected, self.course, self.pilot);
        match (self.screen, self.items.get(self.selected)) {
            (Screen::Pilots, _) => {
                // In columns of two, by weight.
                let place = around(self.pilot as usize, down + 2 * right, Pilot::ALL.len());
                self.pilot = Pilot::ALL[place];
                self.keep_settings();
            }
            (Screen::Courses, _) => self.browse(down, right),
            (Screen::Album, _) => {
                let count = self.attempt.scene.flight.photos().len();
                self.selected = around(self.selected, down + right, count);
            }
            // Its items lie in a row.
            (Screen::Results, _) => {
                self.selected = around(self.selected, down + right, self.items.len());
            }
            (_, Some(&Item::Set(setting))) if right != 0 => self.adjust(setting, right),
            (_, Some(_)) => self.selected = around(self.selected, down, self.items.len()),
            (_, None) => {}
        }
        if before != (self.selected, self.course, self.pilot) {
            self.click = Some(Click::Move);
        }
    }

    /// Up and down go round the page, and left and right go round the wing's pages.
    fn browse(&mut self, down: i8, right: i8) {
        let catalogue = &self.career.catalogue;
        let (page, discipline) =
            (catalogue.0[self.course].page, catalogue.0[self.course].discipline);
        let pages = catalogue.pages(page.wing());
        let place =
            around(pages.clone().take_while(|&it| it < page).count(), right, pages.clone().count());
        let rows = catalogue.on(pages.clone().nth(place).unwrap_or(page));
        let first = rows.clone().next().map_or(self.course, |(index, _)| index);
        self.course = if right == 0 {
            first + around(self.course - first, down, rows.count())
        } else {
            rows.clone()
                .find(|(_, it)| it.discipline == discipline)
                .map_or(first, |(index, _)| index)
        };
    }

    fn adjust(&mut self, setting: Setting, by: i8) {
        setting.apply(&mut self.options, Move::By(by));
        self.apply_options();
        self.keep_settings();
        self.click = Some(Click::Adjust);
    }

    fn confirm(&mut self, world: &mut World) {
        match (self.screen, self.items.get(self.selected)) {
            (Screen::Pilots, _) => self.open(Screen::Courses),
            (Screen::Courses, _) if self.career.standing(self.course) == Standing::Locked => {
                self.click = Some(Click::Refuse);
            }
            (Screen::Courses, _) => self.travel(world),
            // A hurries it.
            (Screen::Replay, _) if !self.pad().buttons.contains(Buttons::START) => {
                self.click = None
            }
            (_, Some(&item)) => self.choose(item, world),
            (_, None) => self.go_back(),
        }
    }

    fn choose(&mut self, item: Item, world: &mut World) {
        match item {
            Item::Enter(wing) => {
                self.course = self.career.first_to_do(wing).unwrap_or(0);
                self.open(Screen::Pilots);
            }
            Item::Begin => self.begin(world),
            Item::Retry => {
                self.reset(world);
                self.begin(world);
            }
            Item::Next => {
                self.course = self.verdict().next.unwrap_or(self.course);
                self.travel(world);
            }
            Item::Instructor => self.show_instructor(world),
            Item::Replay => self.show_replay(world),
            Item::Map => self.show_map(world),
            Item::Resume => self.resume(),
            Item::Options => self.open(Screen::Options),
            Item::MotorTest => self.open(Screen::MotorTest),
            Item::Controls => self.open(Screen::Controls),
            Item::Quit => self.open(Screen::ConfirmQuit),
            Item::Photos => self.open(Screen::Album),
            Item::Courses => self.leave(),
            Item::ControlOptions => self.open(Screen::ControlOptions),
            Item::SenseOptions => self.open(Screen::SenseOptions),
            Item::Erase => self.open(Screen::ConfirmErase),
            Item::Calibrate => self.open(Screen::Calibration),
            Item::Set(setting) => self.adjust(setting, 1),
            Item::No(_) => self.go_back(),
            Item::Yes(_) => self.agree(),
        }
    }

    fn agree(&mut self) {
        match self.screen {
            Screen::ConfirmErase => {
                self.erase_results();
                self.notices.post("erased", Tone::Neutral, "Scores erased");
                self.go_back();
            }
            Screen::ConfirmOverwrite => {
                self.request(SaveRequest::Overwrite);
                self.open(Screen::Title);
            }
            _ => self.leave(),
        }
    }

    /// Goes back to the list, by way of the ending if that has just been earned.
    fn leave(&mut self) {
        if self.career.licence().is_some() && !self.career.save.has_seen_ending {
            self.career.save.has_seen_ending = true;
            self.request(SaveRequest::Write);
            self.open(Screen::Ending);
        } else {
            self.open(Screen::Courses);
        }
    }

    /// Puts the selection on an item, or at the top if the menu lacks it.
    pub(super) fn select(&mut self, item: Item) {
        self.selected = self.items.iter().position(|&it| it == item).unwrap_or(0);
    }

    pub(super) fn go_back(&mut self) {
        let home = match self.home {
            Home::Title => Screen::Title,
            Home::Briefing => Screen::Briefing,
            Home::Pause => Screen::Pause,
            Home::Results => Screen::Results,
        };
        let (screen, item) = match self.screen {
            Screen::Pilots => (home, Item::Enter(self.career.course(self.course).page.wing())),
            Screen::Options => (home, Item::Options),
            Screen::MotorTest => (home, Item::MotorTest),
            Screen::Controls => (home, Item::Controls),
            Screen::Instructor => (home, Item::Begin),
            Screen::Map => (home, Item::Map),
            Screen::ConfirmQuit => (home, Item::Quit),
            Screen::Replay => (home, Item::Replay),
            Screen::Album => (home, Item::Photos),
            Screen::ControlOptions => (Screen::Options, Item::ControlOptions),
            Screen::SenseOptions => (Screen::Options, Item::SenseOptions),
            Screen::ConfirmErase => (Screen::Options, Item::Erase),
            Screen::Calibration => (Screen::ControlOptions, Item::Calibrate),
            // These have no item to go back to.
            Screen::Courses => (Screen::Pilots, Item::Courses),
            Screen::Briefing => (Screen::Courses, Item::Courses),
            Screen::Ending | Screen::ConfirmOverwrite => (Screen::Title, Item::Courses),
            Screen::Pause => (self.play_screen(), Item::Resume),
            Screen::Results => {
                self.click = Some(Click::Back);
                return self.leave();
            }
            Screen::Title | Screen::Loading | Screen::Flight | Screen::Cannon => return,
            Screen::Unplugged => return,
        };
        self.click = Some(Click::Back);
        self.open(screen);
        self.select(item);
        if matches!(screen, Screen::Results | Screen::Briefing) {
            // It has been read once already, and any score counted up.
            self.screen_steps = crate::screens::tally::SETTLED_STEPS;
        }
    }
}

/// The place `by` further round a ring of `count`.
fn around(place: usize, by: i8, count: usize) -> usize {
    (place + 2 * count).wrapping_add_signed(by.into()) % count
}
