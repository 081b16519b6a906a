//! The state machine: which screen is up, and what a step does on it.

mod report;
mod view;

use updraft_rumble::{Buttons, Pad};

use crate::attempt::Attempt;
use crate::attract::Attract;
use crate::camera::Shot;
use crate::flight::STEPS_PER_S;
use crate::input::{Calibration, Input, Navigator, Stick};
use crate::message::{Message, Tone};
use crate::options::Options;
use crate::scene::Content;
use crate::screens::{Calibrator, Item, MotorTest, Notices, Screen};

const RUN_LIMIT_MESSAGE_STEPS: u32 = 4 * STEPS_PER_S;

/// What a menu did with a press, for the ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// The selection moved.
    Move,
    /// A setting changed.
    Adjust,
    /// Something was chosen.
    Choose,
    /// A screen was left.
    Back,
    /// What was chosen is locked.
    Refuse,
    /// A line of the score sheet appeared.
    Tally,
}

/// What is on the island.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The flight on show.
    Flight,
    /// A cannon game.
    Cannon,
    /// Only the island, as on a map.
    Nothing,
}

/// The whole game. The same inputs always give the same states, on the host and the console.
///
/// Call [`Game::step`] 60 times a second. Then draw what its other methods describe, and pass
/// [`Game::rumble`] to the controllers.
#[derive(Clone, Debug)]
pub struct Game {
    screen: Screen,
    /// The menu's selected row.
    selected: usize,
    /// The options lead back to this: the title or the pause menu.
    home: Screen,
    steps: u32,
    screen_steps: u32,

    input: Input,
    stick: Stick,
    navigator: Navigator,
    /// Held since a menu closed, and so hidden from the flight.
    spent: Buttons,
    options: Options,

    attract: Attract,
    attempt: Attempt,
    motor_test: MotorTest,
    calibrator: Calibrator,
    /// The message of any screen but the flight.
    prompt: Option<Message>,
    notices: Notices,
    click: Option<Click>,
}

impl Game {
    /// The title screen. This flies the attract flight's take-off, up to 1,200 steps of it.
    pub fn new(content: &Content) -> Self {
        Self {
            screen: Screen::Title,
            selected: 0,
            home: Screen::Title,
            steps: 0,
            screen_steps: 0,
            input: Input::default(),
            stick: Stick::default(),
            navigator: Navigator::default(),
            spent: Buttons::empty(),
            options: Options::default(),
            attract: Attract::new(content),
            attempt: Attempt::new(content, Default::default(), true),
            motor_test: MotorTest::default(),
            calibrator: Calibrator::default(),
            prompt: None,
            notices: Notices::default(),
            click: None,
        }
    }

    /// Advances by 1/60 s. A step that changes the screen does not also move the player's flight.
    pub fn step(&mut self, input: &Input, content: &Content) {
        self.steps = self.steps.wrapping_add(1);
        self.screen_steps = self.screen_steps.saturating_add(1);
        Message::age(&mut self.prompt);
        if self.input.player.is_some() && input.player != self.input.player {
            // The next stick may not reach as far as the last.
            self.stick.calibration = Calibration::default();
        }
        self.input = *input;
        let pad = input.pad.unwrap_or_default();
        let pressed = match input.pad {
            Some(pad) => self.listen(pad),
            None => Buttons::empty(),
        };

        match self.screen {
            Screen::Flight if input.pad.is_none() => self.open(Screen::Unplugged),
            Screen::Flight if pressed.contains(Buttons::START) => self.open(Screen::Pause),
            Screen::Flight => self.fly(pad, content),
            Screen::Unplugged if input.pad.is_some() => self.open(Screen::Flight),
            Screen::Unplugged => {}
            Screen::MotorTest => self.test_motors(pressed, pad),
            Screen::Calibration => self.calibrate(pressed, pad),
            Screen::Title
            | Screen::Pause
            | Screen::ConfirmQuit
            | Screen::Results
            | Screen::Options => self.work_menu(pressed, content),
        }

        if self.home == Screen::Title {
            self.attract.step(content);
        } else if self.screen == Screen::Results {
            self.attempt.scene.step(Default::default(), Shot::Results, pad.buttons, content);
        }
        self.notices.step(input, input.pad.is_none() && self.screen != Screen::Unplugged);
    }

    /// Learns what can be learned of the stick on this screen, and finds the new presses.
    fn listen(&mut self, pad: Pad) -> Buttons {
        self.spent &= pad.buttons;
        match self.screen {
            Screen::Flight | Screen::Unplugged | Screen::Calibration => {}
            Screen::MotorTest if pad.buttons.contains(Buttons::Z) => self.stick.learn_reach(pad),
            _ => self.stick.idle(pad),
        }
        self.navigator.presses(pad.buttons, self.stick.calibration.deflection(pad))
    }

    fn open(&mut self, screen: Screen) {
        (self.screen, self.selected, self.screen_steps, self.prompt) = (screen, 0, 0, None);
        match screen {
            Screen::Title => self.home = Screen::Title,
            Screen::Flight => self.home = Screen::Pause,
            Screen::Unplugged => {
                let words = "The controller is unplugged\nPlug one in to carry on";
                self.prompt = Some(Message::new(Tone::Warning, words));
            }
            Screen::Pause | Screen::Results => self.navigator.disarm(),
            Screen::MotorTest => self.motor_test = MotorTest::default(),
            Screen::Calibration => {
                self.calibrator = Calibrator::default();
                self.prompt = Some(Calibrator::first_prompt());
            }
            Screen::ConfirmQuit | Screen::Options => {}
        }
    }

    /// Goes back to a menu, with the item that led away from it selected.
    fn return_to(&mut self, screen: Screen, item: Item) {
        self.open(screen);
        self.selected = screen.items().iter().position(|&it| it == item).unwrap_or(0);
    }

    fn fly(&mut self, pad: Pad, content: &Content) {
        let pad = Pad { buttons: pad.buttons - self.spent, ..pad };
        self.attempt.step(self.stick.controls(pad), pad.buttons, content);
        if self.attempt.scene.is_over() {
            self.open(Screen::Results);
        }
    }

    fn work_menu(&mut self, pressed: Buttons, content: &Content) {
        let items = self.screen.items();
        let item = items[self.selected];
        let starts = pressed.contains(Buttons::START);
        if starts && self.home == Screen::Pause && self.screen != Screen::Results {
            self.open(Screen::Flight);
        } else if pressed.contains(Buttons::B) || (starts && self.screen == Screen::Options) {
            self.go_back();
        } else if starts || pressed.contains(Buttons::A) {
            self.choose(item, content);
        } else if pressed.contains(Buttons::DOWN) {
            self.selected = (self.selected + 1) % items.len();
        } else if pressed.contains(Buttons::UP) {
            self.selected = (self.selected + items.len() - 1) % items.len();
        } else if pressed.intersects(Buttons::LEFT | Buttons::RIGHT) {
            self.adjust(item, pressed.contains(Buttons::RIGHT));
        }
        // Only presses: an A that was held right through the pause goes on giving power.
        self.spent |= pressed;
    }

    fn choose(&mut self, item: Item, content: &Content) {
        match item {
            Item::Fly | Item::Retry => {
                self.attempt = Attempt::new(content, Default::default(), true);
                self.open(Screen::Flight);
            }
            Item::Resume => self.open(Screen::Flight),
            Item::Options => self.open(Screen::Options),
            Item::MotorTest => self.open(Screen::MotorTest),
            Item::Calibrate => self.open(Screen::Calibration),
            Item::Quit => self.open(Screen::ConfirmQuit),
            Item::Stay => self.go_back(),
            Item::Leave | Item::Title => self.open(Screen::Title),
            Item::Curve
            | Item::InvertPitch
            | Item::Rumble
            | Item::LongPulses
            | Item::Widescreen
            | Item::FrameMeter => {
                self.adjust(item, true);
            }
        }
    }

    fn adjust(&mut self, item: Item, forward: bool) {
        item.adjust(&mut self.options, forward);
        self.stick.curve = self.options.curve;
        self.stick.invert_pitch = self.options.invert_pitch;
    }

    fn go_back(&mut self) {
        match self.screen {
            Screen::Title | Screen::Flight | Screen::Unplugged => {}
            Screen::Pause => self.open(Screen::Flight),
            Screen::ConfirmQuit => self.return_to(Screen::Pause, Item::Quit),
            Screen::Results => self.open(Screen::Title),
            Screen::Options => self.return_to(self.home, Item::Options),
            Screen::Calibration => self.return_to(Screen::Options, Item::Calibrate),
            Screen::MotorTest => self.return_to(Screen::Title, Item::MotorTest),
        }
    }

    fn test_motors(&mut self, pressed: Buttons, pad: Pad) {
        let backs_out = pressed.contains(Buttons::B) && !self.motor_test.is_active();
        if backs_out || pressed.contains(Buttons::START) {
            self.go_back();
        } else if self.input.pad.is_none() {
            self.motor_test = MotorTest::default();
        } else if self.motor_test.step(pressed, pad.buttons, self.deflection()) {
            let message = Message::new(Tone::Neutral, "Stopped to spare the motor");
            self.prompt = Some(message.lasting(RUN_LIMIT_MESSAGE_STEPS));
        }
    }

    fn calibrate(&mut self, pressed: Buttons, pad: Pad) {
        if self.input.pad.is_none() || pressed.intersects(Buttons::B | Buttons::START) {
            return self.go_back();
        }
        self.calibrator.observe(pad);
        if pressed.contains(Buttons::A) {
            match self.calibrator.confirm(pad) {
                Ok(calibration) => {
                    self.stick.calibration = calibration;
                    self.navigator.disarm();
                    self.notices.post("calibrated", Tone::Good, "Stick calibrated");
                    self.go_back();
                }
                Err((tone, words)) => self.prompt = Some(Message::new(tone, words)),
            }
        }
    }
}
