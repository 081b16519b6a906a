//! Checks a frame's RDP commands for what a console punishes, and models their time.
//!
//! Emulators forgive missing syncs and draw in no time, so both are worked out here from the
//! commands alone. [`validate`] and [`Work::of`] each take one whole frame, which may rely on
//! nothing that an earlier frame set. docs/benchmark.md gives the rules and the charges.

#![forbid(unsafe_code)]

mod command;
mod cost;
mod footprint;
mod inputs;
mod rule;
mod state;
mod syncs;
mod validate;

pub use cost::{Assumptions, Material, Tally, Work};
pub use rule::{Finding, Rule};
pub use validate::validate;
