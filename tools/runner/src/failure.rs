//! The ways in which a run ends badly.

use std::io::{self, Write};
use std::process::ExitCode;

use miette::Report;

/// What went wrong. Each is an exit status, for other people's CI to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The ROM did not do what the script expects.
    Failed = 1,
    /// The script, or a file that the command names, cannot be used.
    BadInput = 2,
    /// The deadline passed.
    TimedOut = 3,
    /// The emulator, its display or the toolchain does not work.
    BrokenSetup = 4,
    /// Someone pressed Ctrl-C.
    Interrupted = 130,
}

impl Kind {
    /// A failure of this kind. Suits `map_err`.
    pub fn of(self) -> impl Fn(Report) -> Failure {
        move |report| Failure { kind: self, report }
    }

    pub(crate) fn because(self, message: impl Into<String>) -> Failure {
        Failure { kind: self, report: Report::msg(message.into()) }
    }
}

impl Failure {
    /// Prints it, if anyone is still reading.
    pub fn print(&self) {
        let _ = writeln!(io::stderr(), "{:?}", self.report);
    }
}

impl From<Kind> for ExitCode {
    fn from(kind: Kind) -> Self {
        Self::from(kind as u8)
    }
}

/// A run that ended badly.
#[derive(Debug)]
pub struct Failure {
    /// How.
    pub kind: Kind,
    /// Why, for a person.
    pub report: Report,
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Kind::Failed.of()(report)
    }
}
