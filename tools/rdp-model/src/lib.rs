//! Checks a frame's RDP commands for what a console punishes, and models their time.
//!
//! Emulators forgive missing syncs and draw in no time, so both are worked out here from the
//! commands alone. [`validate`] and [`Work::of`] each take one whole frame, which may rely on
//! nothing that an earlier frame set. docs/inside/benchmark.md gives the rules and the charges.

#![forbid(unsafe_code)]

mod command;
mod cost;
mod footprint;
mod inputs;
mod rule;
mod state;
mod syncs;
mod timeline;
mod validate;

pub use cost::{Assumptions, Material, Tally, Video, Work};
pub use rule::{Finding, Rule};
pub use timeline::{Feed, Handover, Timeline};
pub use validate::validate;

/// A colour image and a scissor, to put before commands made on the host. On the console,
/// libdragon sends them.
pub const SET_UP: [u64; 2] = [0x3F10_013F_0030_0000, 0x2D00_0000_0050_03C0];
