//! The screens, and the words on them.

mod calibrator;
mod controls;
mod listing;
mod menu;
mod motor_test;
mod ports;
mod settings;
pub mod tally;
mod verses;

pub(crate) use self::calibrator::Calibrator;
pub use self::controls::{ControlRow, control_rows};
pub use self::listing::{CourseRow, Listing, Standing};
pub(crate) use self::menu::{Item, Items};
pub use self::menu::{Menu, MenuRow};
pub(crate) use self::motor_test::MotorTest;
pub use self::motor_test::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP};
pub(crate) use self::ports::Notices;
pub use self::ports::PortRow;
pub use self::verses::ending_verses;

/// What is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The first menu, over a flight by the autopilot.
    Title,
    /// Choosing a pilot.
    Pilots,
    /// Choosing a task or a cannon level.
    Courses,
    /// Another island is being read. There is none to draw.
    Loading,
    /// What to do, over a map.
    Briefing,
    /// What the buttons do.
    Controls,
    /// The autopilot's flight of the task.
    Instructor,
    /// The player's flight.
    Flight,
    /// A cannon game.
    Cannon,
    /// Play, held until a controller is plugged in.
    Unplugged,
    /// Play, held under a menu.
    Pause,
    /// The flight, held and seen from above.
    Map,
    /// The question before leaving play.
    ConfirmQuit,
    /// The score sheet.
    Results,
    /// The flight again, from other cameras.
    Replay,
    /// The flight's photographs.
    Album,
    /// The licence, for a medal in every task of the school.
    Ending,
    /// The groups of settings, from the title or the pause menu.
    Options,
    /// The settings for the stick, the buttons and the rumble.
    ControlOptions,
    /// The settings for what is heard and seen.
    SenseOptions,
    /// The question before erasing the scores.
    ConfirmErase,
    /// The question before replacing the save of a newer version.
    ConfirmOverwrite,
    /// Measuring the stick.
    Calibration,
    /// The ports and their motors.
    MotorTest,
}

impl Screen {
    /// Whether the player is flying or firing.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Flight | Self::Cannon)
    }

    /// What to write at the top, where that is always the same.
    pub fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::Pilots => "Choose a pilot",
            Self::Controls | Self::ControlOptions => "Controls",
            Self::Instructor => "Instructor",
            Self::Unplugged | Self::Pause => "Paused",
            Self::Map => "Map",
            Self::ConfirmQuit => "Really quit?",
            Self::Results => "Results",
            Self::Replay => "Replay",
            Self::Options => "Options",
            Self::SenseOptions => "Sound and picture",
            Self::ConfirmErase => "Erase all scores?",
            Self::ConfirmOverwrite => "Replace the save?",
            Self::Calibration => "Calibrate stick",
            Self::MotorTest => "Motor test",
            _ => return None,
        })
    }

    /// Its name in reports.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Pilots => "pilots",
            Self::Courses => "courses",
            Self::Loading => "loading",
            Self::Briefing => "briefing",
            Self::Controls => "controls",
            Self::Instructor => "instructor",
            Self::Flight => "flight",
            Self::Cannon => "cannon",
            Self::Unplugged => "unplugged",
            Self::Pause => "pause",
            Self::Map => "map",
            Self::ConfirmQuit => "confirm-quit",
            Self::Results => "results",
            Self::Replay => "replay",
            Self::Album => "album",
            Self::Ending => "ending",
            Self::Options => "options",
            Self::ControlOptions => "control-options",
            Self::SenseOptions => "sense-options",
            Self::ConfirmErase => "confirm-erase",
            Self::ConfirmOverwrite => "confirm-overwrite",
            Self::Calibration => "calibration",
            Self::MotorTest => "motor-test",
        }
    }
}
