//! All that outlasts a screen: the controller, the career, and the go that is under way.

mod hands;
mod hangar;
mod notices;
mod play;
mod result;
mod saving;
mod together;

use heapless::String;
use pinned_init::{Init, init};
use updraft_cannon::Cannon;
use updraft_craft::Pilot;
use updraft_flight::ghosts::Ghosts;
use updraft_flight::map::Window;
use updraft_flight::replay::Recorder;
use updraft_formats::cannon::Level;
use updraft_formats::sound::Tune;
use updraft_formats::task::{BLANK_TASK, MOST_ISLAND_BYTES, Task};
use updraft_input::{Click, Gate, Input, Navigator, Stick};
use updraft_math::{Mat3, Vec3};
use updraft_rumble::Port;
use updraft_save::Save;
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

use self::notices::Notices;
pub use self::result::Verdict;
pub use self::saving::SaveRequest;
use self::saving::Saving;
use crate::attempt::Attempt;
use crate::attract::Attract;
use crate::career::Career;
use crate::catalogue::{Catalogue, Course};
use crate::options::Options;
use crate::party::Party;
use crate::rewards::{Earnings, Finery};
use crate::world::World;

/// The screen that the present one was reached from, which decides what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    Title,
    Briefing,
    /// Play, or its pause menu.
    Pause,
    Results,
}

/// What every screen is lent. It does not know which is up.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub home: Home,
    pub steps: u32,
    /// Since the screen opened.
    pub screen_steps: u32,
    /// What a menu did in this step.
    pub click: Option<Click>,
    /// The flight or the cannon game on show moved in this step, so that its events are new.
    pub has_moved: bool,
    pub notices: Notices,

    pub input: Input,
    pub stick: Stick,
    pub navigator: Navigator,
    pub gate: Gate,
    /// The duellist's port that the last step was read from, in place of the player's.
    pub guest: Option<Port>,
    /// The stick's reach was learned from a controller that has been unplugged since.
    is_stick_strange: bool,

    pub options: Options,
    pub pilot: Pilot,
    pub career: Career,
    pub earnings: Earnings,
    pub finery: Finery,
    /// What the music room has put on.
    pub menu_tune: Tune,
    /// How many goes in a row at the selected course have won no medal.
    pub failures: u8,
    saving: Saving,

    /// The selected course's index in the catalogue.
    pub course: usize,
    /// Whether that is what is being played, and not a task from elsewhere.
    pub is_listed: bool,
    /// The island's index in the pack's directory.
    pub island: u16,
    pub island_name: String<MOST_ISLAND_BYTES>,
    pub attract: Attract,
    /// The flight that the console benchmark is to open on, while its island is read.
    pub benchmark_leg: Option<usize>,
    /// Where the map behind [`Home::Briefing`] is seen from.
    pub briefing_view: Pose,

    /// The course's task; in a cannon game, the one that its glider would fly.
    pub task: Task,
    pub attempt: Attempt,
    pub level: Option<Level>,
    /// The level's game, until a glider takes over.
    pub cannon: Option<Cannon>,
    /// Flights and cannon games begun.
    pub beginnings: u32,
    /// What the present go has won, from the step that decided it.
    pub verdict: Option<Verdict>,
    pub recorder: Recorder,
    pub ghost: Option<Pose>,
    ghosts: Ghosts,

    pub party: Party,
}

impl Shared {
    pub fn plan(catalogue: &Catalogue, save: &Save, terrain: Terrain) -> impl Init<Self> {
        let options = Options::load(&save.options);
        let pilot = Pilot::ALL.get(usize::from(save.pilot)).copied().unwrap_or_default();
        let mut stick = Stick::default();
        stick.calibration = options.calibration.unwrap_or_default();
        init!(Self {
            home: Home::Title,
            steps: 0,
            screen_steps: 0,
            click: None,
            has_moved: false,
            notices: Notices::default(),
            input: Input::default(),
            stick,
            navigator: Navigator::default(),
            gate: Gate::default(),
            guest: None,
            is_stick_strange: false,
            options,
            // Until there is a save, the pilot is one of medium weight.
            pilot: if save.options.is_empty() { Pilot::default() } else { pilot },
            earnings: Earnings::default(),
            finery: Finery::default(),
            menu_tune: Tune::Title,
            failures: 0,
            saving: Saving::default(),
            course: 0,
            is_listed: true,
            island: catalogue.first_island(),
            island_name: String::new(),
            benchmark_leg: None,
            attract <- Attract::plan(terrain),
            briefing_view: Pose { position_m: Vec3::ZERO, rotation: Mat3::IDENTITY },
            task: Task::default(),
            attempt: Attempt::new(&Content { task: &BLANK_TASK, terrain }, pilot, &options),
            level: None,
            cannon: None,
            beginnings: 0,
            verdict: None,
            recorder: Recorder::default(),
            ghost: None,
            ghosts: Ghosts::default(),
            party <- Party::plan(),
            career <- Career::plan(catalogue, save),
        })
    }

    pub fn begin_step(&mut self) {
        self.steps = self.steps.wrapping_add(1);
        self.screen_steps = self.screen_steps.saturating_add(1);
        (self.click, self.has_moved) = (None, false);
    }

    /// The selected course.
    pub fn course(&self) -> &Course {
        self.career.course(self.course)
    }

    /// The title of what is being played.
    pub fn title(&self) -> &str {
        self.level.as_ref().map_or(&self.task.title, |level| &level.title)
    }

    /// The course's task, with its island.
    pub fn content<'a>(&'a self, world: &'a World) -> Content<'a> {
        Content { task: &self.task, terrain: world.terrain }
    }

    /// Where to look from for the flight and its marks to fill a window.
    pub fn map_view(&self, window: Window, world: &World) -> Pose {
        window.view(&self.attempt.scene.flight, &self.content(world))
    }
}
