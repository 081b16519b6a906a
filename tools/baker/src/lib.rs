//! Bakes assets and tasks into the cartridge pack.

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
