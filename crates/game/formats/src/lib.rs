//! This crate defines the binary formats of the game's data. The baker (`updraft_baker`) writes
//! them at build time and the ROM reads them, so both take their definitions from here. All numbers
//! are big-endian, which is the console's byte order.
//!
//! ```
//! use updraft_formats::task::{CraftKind, Task};
//!
//! let task = Task { craft: CraftKind::Glider, ..Task::default() };
//! let baked = task.to_bytes();
//! assert_eq!(Task::parse(&baked).unwrap().craft, CraftKind::Glider);
//! ```
//!
//! Start with [`task::Task`] and [`cannon::Level`], or with [`pack::Kind`] for all that the asset
//! pack holds. `docs/courses/tasks.md` describes the text file that a task is baked from.

#![no_std]
#![forbid(unsafe_code)]

pub mod cannon;
pub mod lore;
pub mod overlay;
pub mod pack;
pub mod record;
pub mod scenery;
pub mod script;
pub mod sound;
pub mod task;
