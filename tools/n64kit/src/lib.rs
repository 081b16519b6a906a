//! `n64kit run`, for the program of that name and for a project's own tools.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
pub mod folder;
mod results;

pub use arguments::{Arguments, EmulatorName};
pub use batch::{Project, load_rom, run};
