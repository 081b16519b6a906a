//! Plays a text script against any ROM in ares or mupen64plus, and judges the outcome.
//!
//! A script is parsed, then compiled to a [`Plan`]: steps for the host, which follows the ROM's log
//! and works ares's keyboard. A [`LiveScript`] suits any ROM. A ROM that can play a script by itself
//! brings more commands, as another [`Playable`]. docs/testing/n64kit.md has the grammar.

#![forbid(unsafe_code)]

mod condition;
mod failure;
mod film;
pub mod grammar;
mod judge;
mod log;
mod pictures;
mod plan;
mod planner;
mod run;
mod samples;
mod script;
mod source;
mod state;
mod words;

pub use condition::{Condition, Miss};
pub use failure::{Failure, Kind};
pub use plan::{Action, Orders, Plan, Step};
pub use planner::Planner;
pub use run::{Extras, Outcome, Run};
pub use script::{LiveScript, Playable, Target};
pub use source::{Line, Source};
pub use state::State;
pub use updraft_ares::Emulator;
pub use words::Words;
