//! Tasks, scoring, the autopilot and the screens.

#![no_std]
#![forbid(unsafe_code)]

pub mod autopilot;
pub mod camera;
pub mod cannon;
pub mod craft;
pub mod effects;
pub mod feel;
pub mod flight;
pub mod floor;
pub mod ghosts;
pub mod input;
pub mod map;
pub mod pace;
pub mod pilots;
pub mod pose;
pub mod puffs;
pub mod step;
pub mod terrain;

mod attempt;
mod attract;
mod career;
mod catalogue;
mod click;
mod commentary;
mod content;
mod game;
mod hosted;
mod message;
mod options;
mod replay;
mod scene;
mod screens;
mod units;
mod views;
mod wording;
mod world;

pub use catalogue::{Catalogue, Course, Discipline, Page};
pub use click::Click;
pub use content::Content;
pub use game::{Game, SaveRequest, Verdict};
pub use hosted::Hosted;
pub use message::{LINE_CHARACTERS, Message, Tone};
pub use options::{Options, Rival, RumbleLevel, Volume};
pub use scene::Scene;
pub use screens::{
    ControlRow, CourseRow, Listing, MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, Menu, MenuRow, PortRow,
    Screen, Standing, control_rows, ending_verses, tally,
};
pub use units::Units;
pub use views::{Dashboard, Mood, Soundscape, Spectacle, Subject};
pub use world::{LOGBOOK_BYTES, World};
