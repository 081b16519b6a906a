//! `n64kit` is a command that creates and builds Nintendo 64 projects in Rust, and tests any ROM in
//! an emulator with no display. In an empty folder, these make a spinning cube and test it:
//!
//! ```sh
//! n64kit new .
//! n64kit build
//! n64kit run tests/cube.txt
//! ```
//!
//! This library lets a project's own tools, such as `cargo xtask`, do the same. A [`Builder`]
//! compiles a workspace into ROMs, and [`run`] plays test scripts against a [`Project`].
//! `docs/testing/n64kit.md` describes the command and its scripts.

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
