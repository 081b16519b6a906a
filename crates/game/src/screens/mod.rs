//! The screens, and the words on them.

mod calibrator;
mod menu;
mod motor_test;
mod ports;

pub(crate) use self::calibrator::Calibrator;
pub(crate) use self::menu::Item;
pub use self::menu::{Menu, MenuRow};
pub(crate) use self::motor_test::MotorTest;
pub use self::motor_test::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP};
pub(crate) use self::ports::Notices;
pub use self::ports::PortRow;

/// What is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The first menu, over a flight by the autopilot.
    Title,
    /// The player's flight.
    Flight,
    /// The flight, held until a controller is plugged in.
    Unplugged,
    /// The flight, held under a menu.
    Pause,
    /// The question before leaving a flight.
    ConfirmQuit,
    /// The score sheet.
    Results,
    /// The settings, from the title or the pause menu.
    Options,
    /// Measuring the stick.
    Calibration,
    /// The ports and their motors.
    MotorTest,
}

impl Screen {
    /// What to write at the top. The title and the flight have none.
    pub fn heading(self) -> Option<&'static str> {
        match self {
            Self::Title | Self::Flight => None,
            Self::Unplugged | Self::Pause => Some("Paused"),
            Self::ConfirmQuit => Some("Quit this flight?"),
            Self::Results => Some("Results"),
            Self::Options => Some("Options"),
            Self::Calibration => Some("Calibrate stick"),
            Self::MotorTest => Some("Motor test"),
        }
    }

    /// Its menu, from the top.
    pub(crate) fn items(self) -> &'static [Item] {
        match self {
            Self::Title => &[Item::Fly, Item::Options, Item::MotorTest],
            Self::Pause => &[Item::Resume, Item::Retry, Item::Options, Item::Quit],
            Self::ConfirmQuit => &[Item::Stay, Item::Leave],
            Self::Results => &[Item::Retry, Item::Title],
            Self::Options => &[
                Item::Curve,
                Item::InvertPitch,
                Item::Rumble,
                Item::LongPulses,
                Item::Widescreen,
                Item::FrameMeter,
                Item::Calibrate,
            ],
            Self::Flight | Self::Unplugged | Self::Calibration | Self::MotorTest => &[],
        }
    }
}
