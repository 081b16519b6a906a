//! The commands for people who make courses, which `updraft` and `cargo xtask` share.
//!
//! Each works on a [`Library`](updraft_baker::Library): a ROM's contents for `updraft`, and the
//! project's files for `cargo xtask`.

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
