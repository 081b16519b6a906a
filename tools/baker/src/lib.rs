//! This crate bakes the game's data: it converts the source files in `assets/` and `tasks/` into
//! the binary forms that the console reads, and gathers them into the cartridge's asset pack. It
//! also checks tasks, cannon levels and islands, and reports the line of any mistake.
//!
//! ```
//! use std::path::Path;
//! use updraft_baker::pack::{Pack, bake};
//! use updraft_formats::pack::Kind;
//!
//! fn list_the_tasks(checkout: &Path) -> miette::Result<()> {
//!     let bytes = bake(checkout)?;
//!     for name in Pack::parse(&bytes)?.names(Kind::Task) {
//!         println!("{name}");
//!     }
//!     Ok(())
//! }
//! ```
//!
//! [`pack::bake`] bakes a whole project. A [`Library`] checks single files, or adds them to an
//! existing pack. The pages in `docs/courses/` describe the source files.

mod blob;
pub mod cannon;
mod check;
mod close_up;
pub mod folders;
mod grid;
pub mod island;
mod library;
mod line;
mod model;
mod noise;
pub mod overlay;
pub mod pack;
mod room;
mod scenery;
mod sort;
pub mod sound;
pub mod source;
mod stars;
pub mod task;
mod texture;
mod value;

pub use check::{Checked, Verdict};
pub use library::Library;
pub use sort::{Id, Sort};
