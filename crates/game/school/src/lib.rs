//! The flying school: its screens, career and options.

#![no_std]
#![forbid(unsafe_code)]
// `init!` takes several levels for each field.
#![recursion_limit = "384"]

pub mod screens;

mod attempt;
mod attract;
mod career;
mod catalogue;
mod commentary;
mod debrief;
mod game;
mod hosted;
mod options;
mod party;
mod rewards;
mod shared;
mod views;
mod world;

pub use career::Standing;
pub use catalogue::{Catalogue, Course, Discipline, Page};
pub use game::Game;
pub use hosted::Hosted;
pub use options::{Hud, Options, Rival, RumbleLevel, Volume};
pub use rewards::Finery;
pub use screens::Screen;
pub use shared::{SaveRequest, Verdict};
pub use updraft_autopilot::{Advice, Coach, Pace, Thrust};
pub use updraft_cannon as cannon;
pub use views::{Company, Dashboard, Mood, Overlay, Soundscape, Spectacle, Subject, Surround};
pub use world::{LOGBOOK_BYTES, World};
