//! The state machine: which screen is up, and what a step does on it.

mod hardware;
mod listening;
mod menus;
mod play;
mod report;
mod result;
mod saving;
mod shows;
mod view;

use heapless::String;
use updraft_cannon::Cannon;
use updraft_craft::Pilot;
use updraft_flight::ghosts::Ghosts;
use updraft_flight::replay::Recorder;
use updraft_formats::cannon::Level;
use updraft_formats::task::{MOST_ISLAND_BYTES, Task};
use updraft_input::{Click, Gate, Input, Navigator, Stick};
use updraft_rumble::{Buttons, Port};
use updraft_save::Save;
use updraft_wording::{Message, Tone};
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

pub use self::saving::SaveRequest;
use self::saving::Saving;
use self::shows::Show;
pub use self::view::Verdict;
use crate::attempt::Attempt;
use crate::attract::Attract;
use crate::career::Career;
use crate::catalogue::Catalogue;
use crate::options::Options;
use crate::screens::{Calibrator, Items, MotorTest, Notices, Screen};
use crate::world::World;

/// The screen that the present one was reached from, which decides what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Home {
    Title,
    Briefing,
    /// Play, or its pause menu.
    Pause,
    Results,
}

/// What the loading screen leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Destination {
    Title,
    Briefing,
    Play,
}

/// The whole game. The same inputs always give the same states, on the host and the console.
///
/// Call [`Game::step`] 60 times a second. Then draw what its other methods describe, pass
/// [`Game::rumble`] to the controllers, and obey [`Game::take_save_request`]. If
/// [`Game::island`] has changed, load it and call [`Game::arrive`].
#[derive(Clone, Debug)]
pub struct Game {
    screen: Screen,
    home: Home,
    items: Items,
    /// The menu's selected row, or the album's photograph.
    selected: usize,
    steps: u32,
    screen_steps: u32,
    click: Option<Click>,
    has_moved: bool,

    input: Input,
    stick: Stick,
    navigator: Navigator,
    /// Pressed before the screen could be read, and held ever since.
    early: Buttons,
    gate: Gate,
    /// The duellist's port that the last step was read from, in place of the player's.
    guest: Option<Port>,
    /// The stick's reach was learned from a controller that has been unplugged since.
    is_stick_strange: bool,
    options: Options,
    pilot: Pilot,
    saving: Saving,

    /// The selected course's index in the catalogue.
    course: usize,
    /// Whether that is what is being played, and not a task from elsewhere.
    is_listed: bool,
    /// The island's index in the pack's directory.
    island: u16,
    destination: Destination,
    /// Flights and cannon games begun.
    beginnings: u32,
    /// What the present go has won, from the step that decided it.
    verdict: Option<Verdict>,
    recorder: Recorder,
    ghost: Option<Pose>,
    map_view: Pose,

    /// The message of any screen but play.
    prompt: Option<Message>,
    notices: Notices,
    motor_test: MotorTest,
    calibrator: Calibrator,
    island_name: String<MOST_ISLAND_BYTES>,
    ghosts: Ghosts,
    career: Career,

    attract: Attract,
    /// The course's task; in a cannon game, the one that its glider would fly.
    task: Task,
    attempt: Attempt,
    show: Show,
    level: Option<Level>,
    /// The level's game, until a glider takes over.
    cannon: Option<Cannon>,
}

impl Game {
    /// The game on [`Catalogue::first_island`], whose terrain this is. Call [`Game::arrive`] next,
    /// once it is where it will stay: a game is too large to be moved about the console's stack.
    #[inline(never)]
    pub fn new(catalogue: Catalogue, save: Save, terrain: Terrain) -> Self {
        let options = Options::load(&save.options);
        let pilot = Pilot::ALL.get(usize::from(save.pilot)).copied().unwrap_or_default();
        let task = Task::default();
        let attempt = Attempt::new(&Content { task: &task, terrain }, pilot, &options);
        let mut stick = Stick::default();
        stick.calibration = options.calibration.unwrap_or_default();
        Self {
            screen: Screen::Loading,
            home: Home::Title,
            items: Items::new(),
            selected: 0,
            steps: 0,
            screen_steps: 0,
            click: None,
            has_moved: false,
            input: Input::default(),
            stick,
            navigator: Navigator::default(),
            early: Buttons::empty(),
            gate: Gate::default(),
            guest: None,
            is_stick_strange: false,
            options,
            // Until there is a save, the pilot is one of medium weight.
            pilot: if save.options.is_empty() { Pilot::default() } else { pilot },
            saving: Saving::default(),
            course: 0,
            is_listed: true,
            island: catalogue.first_island(),
            destination: Destination::Title,
            beginnings: 0,
            verdict: None,
            recorder: Recorder::default(),
            ghost: None,
            map_view: attempt.scene.camera.pose(),
            prompt: None,
            notices: Notices::default(),
            motor_test: MotorTest::default(),
            calibrator: Calibrator::default(),
            island_name: String::new(),
            ghosts: Ghosts::default(),
            career: Career::new(catalogue, save),
            attract: Attract::new(terrain),
            task,
            attempt,
            show: Show::None,
            level: None,
            cannon: None,
        }
    }

    /// Advances by 1/60 s. A step that changes the screen does not also move the player's flight.
    pub fn step(&mut self, input: &Input, world: &mut World) {
        self.steps = self.steps.wrapping_add(1);
        self.screen_steps = self.screen_steps.saturating_add(1);
        (self.click, self.has_moved) = (None, false);
        Message::age(&mut self.prompt);
        let (pressed, pad) = (self.listen(input), input.pad.unwrap_or_default());

        let (screen, beginnings) = (self.screen, self.beginnings);
        match screen {
            Screen::Flight | Screen::Cannon if input.pad.is_none() => self.open(Screen::Unplugged),
            Screen::Flight | Screen::Cannon if pressed.contains(Buttons::START) => {
                self.click = Some(Click::Choose);
                self.open(Screen::Pause);
            }
            Screen::Flight => self.fly_step(pad, world),
            Screen::Cannon => self.cannon_step(pad, world),
            Screen::Unplugged if input.pad.is_some() => self.resume(),
            Screen::Unplugged | Screen::Loading => {}
            Screen::MotorTest => self.test_motors(pressed, pad),
            Screen::Calibration => self.calibrate(pressed, pad),
            _ => self.work_menu(pressed, world),
        }
        if !screen.is_play() {
            self.step_backdrop(pad, world);
        }
        // A change from the cannon to its glider is a way into play like any other.
        if !screen.is_play() || self.beginnings != beginnings {
            self.gate.wait(pad.buttons, pressed);
        }
        self.heed_save_status();
        self.notices.step(input, input.pad.is_none() && self.screen != Screen::Unplugged);
    }

    fn apply_options(&mut self) {
        let Options { curve, invert_pitch, dead_zone, layout, .. } = self.options;
        let stick = &mut self.stick;
        if stick.layout != layout {
            self.gate.forget();
        }
        (stick.curve, stick.invert_pitch) = (curve, invert_pitch);
        (stick.dead_zone, stick.layout) = (dead_zone, layout);
    }

    fn open(&mut self, screen: Screen) {
        (self.screen, self.selected, self.screen_steps, self.prompt) = (screen, 0, 0, None);
        self.early = Buttons::empty();
        match screen {
            Screen::Title | Screen::Courses | Screen::Ending => self.home = Home::Title,
            Screen::Briefing => {
                self.home = Home::Briefing;
                let level = self.level.as_ref();
                let words = level.map_or(self.task.briefing.as_str(), |level| &level.briefing);
                self.prompt = Some(Message::new(Tone::Neutral, words));
            }
            Screen::Flight | Screen::Cannon => self.home = Home::Pause,
            Screen::Unplugged => {
                let words = "The controller is unplugged\nPlug one in to carry on";
                self.prompt = Some(Message::new(Tone::Warning, words));
            }
            Screen::Pause => self.navigator.disarm(),
            Screen::Results => {
                self.home = Home::Results;
                self.navigator.disarm();
            }
            Screen::MotorTest => self.motor_test = MotorTest::default(),
            Screen::Calibration => {
                self.calibrator = Calibrator::default();
                self.prompt = Some(Calibrator::first_prompt());
            }
            _ => {}
        }
        if self.home != Home::Pause {
            self.forget_strange_stick();
        }
        self.items = self.list_items();
    }
}
