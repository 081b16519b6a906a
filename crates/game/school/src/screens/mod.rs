//! The screens. Each is a file with its state and its [`Conduct`], and a row of the table below.

mod album;
mod assist_options;
mod benchmark;
mod bout;
mod briefing;
mod button_options;
mod calibration;
mod cannon;
mod conduct;
mod confirm_erase;
mod confirm_overwrite;
mod confirm_quit;
mod control_options;
mod controls;
mod courses;
mod ending;
mod flight;
mod foreground;
mod hangar;
mod instructor;
mod intent;
mod journal;
mod lens;
mod loading;
mod lobby;
mod map;
mod menu;
mod motor_test;
mod options;
mod pause;
mod photo_mode;
mod pilots;
mod programme;
mod replay;
mod results;
mod sense_options;
mod settings;
mod standings;
mod table;
mod title;
mod turn;
mod unplugged;

pub use self::album::Print;
pub use self::benchmark::{BENCHMARK_LEGS, BenchmarkStage};
pub use self::briefing::Brief;
pub(crate) use self::briefing::light_name;
pub use self::calibration::StickTrial;
pub(crate) use self::conduct::{Backdrop, Transition};
pub use self::controls::{ControlRow, ControlsCard};
pub use self::courses::{CourseRow, Listing};
pub use self::ending::Diploma;
pub use self::foreground::Foreground;
pub use self::journal::{Journal, JournalRow};
pub(crate) use self::loading::{Destination, Loading};
pub use self::lobby::Gathering;
pub use self::menu::{Menu, MenuRow};
pub use self::motor_test::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, MotorBench, PortRow};
pub use self::results::{ScoreSheet, tally};
pub use self::standings::Scoreboard;
pub use self::turn::Call;

table::screens! {
    /// The first menu, over a flight by the autopilot.
    title::Title,
    /// Choosing a pilot.
    pilots::Pilots,
    /// Choosing a task or a cannon level.
    courses::Courses,
    /// Another island is being read. There is none to draw.
    loading::Loading,
    /// What to do, over a map.
    briefing::Briefing,
    /// What the buttons do.
    controls::Controls,
    /// The autopilot's flight of the task.
    instructor::Instructor,
    /// The player's flight.
    flight::Flight,
    /// A cannon game.
    cannon::Cannon,
    /// Play, held until a controller is plugged in.
    unplugged::Unplugged,
    /// Play, held under a menu.
    pause::Pause,
    /// The flight, held and seen from above.
    map::Map,
    /// What has been found on each island, and riddles for the rest.
    journal::Journal,
    /// The question before leaving play.
    confirm_quit::ConfirmQuit,
    /// The score sheet.
    results::Results,
    /// The flight again, from other cameras.
    replay::Replay,
    /// The flight's photographs.
    album::Album,
    /// The licence, for a medal in every task of the school.
    ending::Ending,
    /// The groups of settings, from the title or the pause menu.
    options::Options,
    /// The settings for the stick, the buttons and the rumble.
    control_options::ControlOptions,
    /// The settings for what is heard and seen.
    sense_options::SenseOptions,
    /// The player's own choice of buttons.
    button_options::ButtonOptions,
    /// The assists.
    assist_options::AssistOptions,
    /// What medals and finds have earned.
    hangar::Hangar,
    /// The flight, held, with a free camera and no instruments.
    photo_mode::PhotoMode,
    /// The question before erasing the scores.
    confirm_erase::ConfirmErase,
    /// The question before replacing the save of a newer version.
    confirm_overwrite::ConfirmOverwrite,
    /// Measuring the stick.
    calibration::Calibration,
    /// The ports and their motors.
    motor_test::MotorTest,
    /// Fixed flights, and what their frames took.
    benchmark::Benchmark,
    /// Where players join, and choose their pilots.
    lobby::Lobby,
    /// Choosing what to play together.
    programme::Programme,
    /// What is about to be played, and by whom.
    turn::Turn,
    /// Several flying at once.
    bout::Bout,
    /// How a game that was played together ended, and how its cup stands.
    standings::Standings,
}

impl Screen {
    /// Whether the player is flying or firing.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Flight | Self::Cannon | Self::Bout)
    }

    /// The flight, the cannon game or the bout, whichever is under way.
    pub(crate) fn of_play(shared: &Shared) -> Self {
        match shared.cannon {
            _ if shared.party.bout().is_some() => Self::Bout,
            Some(_) => Self::Cannon,
            None => Self::Flight,
        }
    }
}
