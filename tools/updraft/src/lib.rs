//! `updraft` is the command for people who make courses. It checks their files, has the autopilot
//! fly them, previews them, and adds them to a copy of the game's ROM.
//!
//! ```sh
//! updraft check lagoon-lift.toml
//! updraft fly lagoon-lift.toml
//! updraft add updraft64.z64 lagoon-lift.toml --out mine.z64
//! ```
//!
//! This library has a module for each subcommand, so that `cargo xtask` can share them. They work
//! on a [`Library`](updraft_baker::Library) of courses, which `updraft` reads from a ROM and
//! `cargo xtask` from the project's files. `docs/courses/first-course.md` is the guide.

#![forbid(unsafe_code)]

pub mod add;
pub mod aim;
pub mod check;
pub mod fly;
mod named;
mod place;
pub mod preview;

use std::fmt::Display;
use std::io::{self, Write};

use miette::{IntoDiagnostic, Result};

/// Prints a line. A reader such as `head` may have closed the pipe, which is no error.
fn say(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause).into_diagnostic(),
        _ => Ok(()),
    }
}
