//! This crate checks a frame's commands for the RDP, the Nintendo 64's rasteriser, and estimates
//! how long a console would take to draw them. An emulator can tell you neither: it forgives
//! mistakes that would hang a console or spoil its picture, and it draws in no emulated time.
//!
//! ```
//! use updraft_rdp::{fill, fog_colour};
//! use updraft_rdp_model::{Assumptions, Rule, SET_UP, Work, validate};
//!
//! let mut frame = [&SET_UP[..], &fill([0, 0, 320, 240], 0xF801)].concat();
//! assert!(validate(&frame).is_empty());
//! assert!(Work::of(&frame).ms(Assumptions::default()) > 0.0);
//!
//! frame.push(fog_colour([255; 4])); // This changes a colour without waiting for the fill.
//! assert_eq!(validate(&frame)[0].rule, Rule::NoSyncPipe);
//! ```
//!
//! [`validate()`] and [`Work::of`] each take one whole frame, which must not rely on anything that
//! an earlier frame set. [`Rule`] lists the mistakes, and `docs/inside/benchmark.md` gives the
//! model's costs.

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
