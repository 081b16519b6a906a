//! This crate is the game as a whole: the flying school's screens, career and options. A [`Game`]
//! is a state machine that takes controller input 60 times a second. It touches no hardware, so it
//! runs on the host too, where [`Hosted`] pairs it with an asset pack in memory.
//!
//! ```
//! use updraft_craft::Pilot;
//! use updraft_game::Hosted;
//! use updraft_input::Input;
//! use updraft_save::Save;
//!
//! fn watch_the_autopilot_for_a_minute(pack: &[u8]) {
//!     let mut hosted = Hosted::new(pack, Save::default()).unwrap();
//!     hosted.start(hosted.entry("first-flight").unwrap(), Pilot::Suki);
//!     for _ in 0..60 * 60 {
//!         let pad = hosted.autopilot_pad();
//!         hosted.step(&Input::scripted(Some(pad)));
//!     }
//! }
//! ```
//!
//! Drawing and sound get read-only views of the game: [`Spectacle`] for the world, [`Overlay`] for
//! menus and instruments, and [`Soundscape`]. See `docs/inside/architecture.md`.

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
