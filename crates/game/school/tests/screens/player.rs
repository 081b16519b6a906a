//! Someone to press the buttons, who checks every word on every screen while doing so.

use std::sync::LazyLock;

use updraft_craft::Pilot;
use updraft_formats::task::Task;
use updraft_game::{Game, Hosted, SaveRequest, Screen};
use updraft_input::Input;
use updraft_rumble::{Buttons, Pad, Rumble};
use updraft_save::Save;
use updraft_wording::{LINE_CHARACTERS, Message};

pub static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| updraft_baker::pack::bake("../../..".as_ref()).unwrap());
static NEW_GAME: LazyLock<Player> = LazyLock::new(|| Player::with_save(Save::default()));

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
    pub hosted: Box<Hosted<'static>>,
    /// The ports. Its pad is replaced at every step.
    pub input: Input,
    /// What has been asked of the save.
    pub requests: Vec<SaveRequest>,
}

impl Player {
    /// Just switched on.
    pub fn with_save(save: Save) -> Self {
        Self::with_pack(&PACK, save)
    }

    pub fn with_pack(pack: &'static [u8], save: Save) -> Self {
        let hosted = Box::new(Hosted::new(pack, save).unwrap());
        Self { hosted, input: Input::scripted(None), requests: Vec::new() }
    }

    pub fn new() -> Self {
        NEW_GAME.clone()
    }

    pub fn at_title() -> Self {
        let mut player = Self::new();
        player.wait(1);
        player
    }

    /// At the start of the first task, changed by `edit`.
    pub fn with_task(edit: impl FnOnce(&mut Task)) -> Self {
        let mut player = Self::at_title();
        player.start("first-flight");
        let mut task = player.hosted.content().task.clone();
        edit(&mut task);
        player.hosted.fly(task);
        player
    }

    /// Some way down the runway, with A just let go.
    pub fn rolling() -> Self {
        let mut player = Self::at_title();
        player.start("first-flight");
        player.hold(buttons(Buttons::A), 400);
        player.wait(1);
        player
    }

    pub fn game(&self) -> &Game {
        &self.hosted.game
    }

    pub fn start(&mut self, name: &str) {
        self.hosted.start(self.hosted.entry(name).expect(name), Pilot::default());
    }

    /// Has the autopilot play on to the results.
    pub fn finish(&mut self) {
        self.autopilot_until(|game| !game.screen().is_play());
    }

    pub fn step(&mut self, pad: Option<Pad>) {
        (self.input.pad, self.input.pads[0]) = (pad, pad);
        self.hosted.step(&self.input);
        self.requests.extend(self.hosted.game.take_save_request());

        let game = self.game();
        if !game.screen().is_play() && game.screen() != Screen::MotorTest {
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

    #[track_caller]
    pub fn select(&mut self, label: &str) {
        let pair = format!(" item={} ", label.to_lowercase().replace(' ', "-"));
        for _ in 0..64 {
            if self.report().contains(&pair) {
                return;
            }
            self.press(Buttons::DOWN);
        }
        panic!("no {label} in {}", self.report());
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.select(label);
        self.answer(Buttons::A);
    }

    /// Presses a button once the screen has been up for long enough to take it.
    pub fn answer(&mut self, button: Buttons) {
        while !self.game().is_listening() {
            self.wait(1);
        }
        self.press(button);
    }

    /// The value of one of the report's keys.
    pub fn value(&self, key: &str) -> String {
        let report = self.report();
        let value = report.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        value.expect(key).to_owned()
    }

    /// Has the autopilot play until something is so.
    #[track_caller]
    pub fn autopilot_until(&mut self, is_so: impl Fn(&Game) -> bool) {
        while !is_so(self.game()) {
            assert!(self.game().screen().is_play(), "play ended first: {}", self.report());
            assert!(self.game().screen_steps() < 100_000, "stuck at {}", self.report());
            let pads = self.hosted.autopilot_pads();
            self.input.pads =
                std::array::from_fn(|port| self.input.pads[port].and(Some(pads[port])));
            self.step(Some(pads[0]));
        }
    }

    /// Holds a reading until something is so.
    #[track_caller]
    pub fn hold_until(&mut self, pad: Pad, is_so: impl Fn(&Game) -> bool) {
        for _ in 0..60_000 {
            if is_so(self.game()) {
                return;
            }
            self.step(Some(pad));
        }
        panic!("stuck at {}", self.report());
    }

    pub fn message(&self) -> String {
        text(self.game().message())
    }

    pub fn notice(&self) -> String {
        text(self.game().notice())
    }

    pub fn report(&self) -> String {
        let mut report = String::new();
        self.game().report(&mut report).unwrap();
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
        self.game().strength().sixteenths()
    }
}
