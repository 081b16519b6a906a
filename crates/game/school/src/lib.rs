//! The flying school: its screens, career and options.

#![no_std]
#![forbid(unsafe_code)]

mod attempt;
mod attract;
mod career;
mod catalogue;
mod commentary;
mod game;
mod hosted;
mod options;
mod screens;
mod views;
mod world;

pub use catalogue::{Catalogue, Course, Discipline, Page};
pub use game::{Game, SaveRequest, Verdict};
pub use hosted::Hosted;
pub use options::{Options, Rival, RumbleLevel, Volume};
pub use screens::{
    ControlRow, CourseRow, Listing, MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, Menu, MenuRow, PortRow,
    Screen, Standing, control_rows, ending_verses, tally,
};
pub use updraft_cannon as cannon;
pub use views::{Dashboard, Mood, Soundscape, Spectacle, Subject};
pub use world::{LOGBOOK_BYTES, World};
