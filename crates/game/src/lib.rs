//! Tasks, scoring, the autopilot and the screens.

#![no_std]
#![forbid(unsafe_code)]

pub mod autopilot;
pub mod camera;
pub mod effects;
pub mod flight;
pub mod input;
pub mod pace;
pub mod terrain;

mod commentary;
mod feel;
mod game;
mod message;
mod options;
mod scene;
mod screens;

pub use game::Game;
pub use message::{LINE_CHARACTERS, Message, Tone};
pub use options::{Options, RumbleLevel};
pub use scene::Content;
pub use screens::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, Menu, MenuRow, PortRow, Screen};
