//! Building ROMs and playing scripts on them, for `n64kit` and for a project's own tools.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod builder;
pub mod files;
pub mod folder;
mod results;

pub use arguments::{Arguments, EmulatorName};
pub use batch::{Project, load_rom, run};
pub use builder::{Builder, Program, save_compat};
pub use results::say;
