//! Tasks, scoring, the autopilot and the screens.

#![no_std]
#![forbid(unsafe_code)]

pub mod autopilot;
pub mod camera;
pub mod cannon;
pub mod effects;
pub mod flight;
pub mod input;
pub mod pace;
pub mod pilots;
pub mod puffs;
pub mod terrain;

mod attempt;
mod attract;
mod commentary;
mod feel;
mod game;
mod message;
mod options;
mod scene;
mod screens;

pub use game::{Click, Game, Subject};
pub use message::{LINE_CHARACTERS, Message, Tone};
pub use options::{Options, RumbleLevel, Units, Volume};
pub use scene::{Content, Scene};
pub use screens::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, Menu, MenuRow, PortRow, Screen};
