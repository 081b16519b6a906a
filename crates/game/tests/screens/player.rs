//! Someone to press the buttons, who checks every word on every screen while doing so.

use std::sync::LazyLock;

use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_formats::task::Task;
use updraft_game::input::Input;
use updraft_game::{Content, Game, LINE_CHARACTERS, Message, Screen};
use updraft_rumble::{Buttons, Pad, Rumble};

static FIRST_FLIGHT: LazyLock<Flyable> = LazyLock::new(|| {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let source = Source::read(format!("{root}/tasks/first-flight.toml")).unwrap();
    Flyable::read(&source, format!("{root}/assets/islands")).unwrap()
});

pub fn buttons(buttons: Buttons) -> Pad {
    Pad { buttons, ..Pad::default() }
}

pub fn stick(stick_x: i8, stick_y: i8) -> Pad {
    Pad { stick_x, stick_y, ..Pad::default() }
}

fn text(message: Option<&Message>) -> String {
    message.map_or(String::new(), |it| it.lines().collect::<Vec<_>>().join(" / "))
}

#[derive(Clone)]
pub struct Player {
    pub game: Game,
    pub task: Task,
    /// The ports. Its pad is replaced at every step.
    pub input: Input,
}

impl Player {
    /// At the title, with the first task changed by `edit`.
    pub fn with_task(edit: impl FnOnce(&mut Task)) -> Self {
        let mut task = FIRST_FLIGHT.task.clone();
        edit(&mut task);
        let game = Game::new(&Self::content(&task));
        Self { game, task, input: Input::scripted(None) }
    }

    pub fn at_title() -> Self {
        let mut player = Self::with_task(|_| ());
        player.wait(1);
        player
    }

    /// Some way down the runway, with A just let go.
    pub fn rolling() -> Self {
        let mut player = Self::at_title();
        player.choose("Fly");
        player.hold(buttons(Buttons::A), 400);
        player.wait(1);
        player
    }

    pub fn content(task: &Task) -> Content<'_> {
        Content { task, terrain: FIRST_FLIGHT.terrain().unwrap() }
    }

    pub fn step(&mut self, pad: Option<Pad>) {
        self.input.pad = pad;
        self.game.step(&self.input, &Self::content(&self.task));

        let game = &self.game;
        if ![Screen::Flight, Screen::MotorTest].contains(&game.screen()) {
            assert_eq!(game.rumble(), Rumble::OFF);
        }
        assert!(game.notice().is_none_or(|notice| notice.lines().count() == 1));
        let help = game.menu().map(|menu| menu.selected_row().help);
        let messages = [game.message(), game.notice()].into_iter().flatten();
        for line in messages.flat_map(Message::lines).chain(help) {
            let printable = line.bytes().all(|byte| (b' '..=b'~').contains(&byte));
            assert!(printable && (1..=LINE_CHARACTERS).contains(&line.len()), "{line:?}");
        }
    }

    pub fn hold(&mut self, pad: Pad, steps: usize) {
        (0..steps).for_each(|_| self.step(Some(pad)));
    }

    pub fn wait(&mut self, steps: usize) {
        self.hold(Pad::default(), steps);
    }

    pub fn press(&mut self, button: Buttons) {
        self.hold(buttons(button), 1);
        self.wait(1);
    }

    pub fn select(&mut self, label: &str) {
        let menu = self.game.menu().expect("this screen should have a menu");
        let place = menu.rows().position(|row| row.label == label).expect(label);
        while self.game.menu().unwrap().selected() != place {
            self.press(Buttons::DOWN);
        }
    }

    pub fn choose(&mut self, label: &str) {
        self.select(label);
        self.press(Buttons::A);
    }

    pub fn message(&self) -> String {
        text(self.game.message())
    }

    pub fn notice(&self) -> String {
        text(self.game.notice())
    }

    pub fn report(&self) -> String {
        let mut report = String::new();
        self.game.report(&mut report).unwrap();
        report
    }

    /// Checks some of the report's `key=value` pairs.
    #[track_caller]
    pub fn expect(&self, pairs: &str) {
        let report = self.report();
        for pair in pairs.split(' ') {
            assert!(report.split(' ').any(|it| it == pair), "no {pair} in {report}");
        }
    }

    pub fn strength(&self) -> u8 {
        self.game.strength().sixteenths()
    }
}
