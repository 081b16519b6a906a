//! This crate plays a test script against any ROM in ares or mupen64plus, and reports whether the
//! ROM did what the script expects. It is the library behind `n64kit run`. A script is a text file:
//!
//! ```text
//! expect log "Hello, log!"    # the ROM must print this
//! wait for 20 fields          # a field is one refresh of the screen
//! golden hello within 0.05%   # the screen must match a saved picture
//! ```
//!
//! A script is parsed and then compiled to a [`Plan`], a list of steps in which the host follows
//! the ROM's log and presses keys in ares. A [`Run`] carries it out. [`LiveScript`] suits any ROM.
//! A ROM that can play a script by itself can add commands with its own [`Playable`], as
//! `updraft_script` does. `docs/testing/n64kit.md` lists the commands.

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
