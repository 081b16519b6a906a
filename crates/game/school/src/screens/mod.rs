//! The screens. Each is a file with its state and its [`Conduct`], and a row of the table below.

mod album;
mod assist_options;
mod benchmark;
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
mod map;
mod menu;
mod motor_test;
mod options;
mod pause;
mod photo_mode;
mod pilots;
mod replay;
mod results;
mod sense_options;
mod settings;
mod table;
mod title;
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
pub use self::menu::{Menu, MenuRow};
pub use self::motor_test::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, MotorBench, PortRow};
pub use self::results::{ScoreSheet, tally};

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
}

impl Screen {
    /// Whether the player is flying or firing.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Flight | Self::Cannon)
    }

    /// The flight or the cannon game, whichever is under way.
    pub(crate) fn of_play(shared: &Shared) -> Self {
        if shared.cannon.is_some() { Self::Cannon } else { Self::Flight }
    }
}
