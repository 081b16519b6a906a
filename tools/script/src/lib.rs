//! This crate adds the test script commands that only Updraft 64 obeys, such as starting a task or
//! handing the controls to the autopilot.
//!
//! ```
//! use std::path::Path;
//! use updraft_script::Script;
//!
//! let text = "start first-flight\nautopilot until rings == 1\n";
//! assert!(Script::parse(Path::new("first-ring.txt"), text.into()).is_ok());
//! ```
//!
//! A [`Script`] is compiled by playing it on a copy of the game that runs on the host. That gives a
//! list of orders, which are appended to the ROM for it to follow, and a plan for `updraft_runner`,
//! which runs the emulator. `docs/testing/the-game.md` lists the commands.

#![forbid(unsafe_code)]

mod compile;
mod grammar;
mod mishaps;
mod orders;
mod twin;

use std::path::Path;

use miette::Result;
use updraft_runner::{Line, Plan, Playable, Source, Target};

use self::grammar::Command;

/// A parsed script. For a ROM that is not Updraft 64, all of it is live.
pub struct Script {
    source: Source,
    commands: Vec<(Line, Command)>,
}

impl Script {
    /// Reads and parses a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::of(Source::load(path)?)
    }

    /// Parses `text`, which errors will call `path`.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        Self::of(Source::new(path, &text))
    }

    fn of(source: Source) -> Result<Self> {
        Ok(Self { commands: source.commands(grammar::parse)?, source })
    }
}

impl Playable for Script {
    fn source(&self) -> &Source {
        &self.source
    }

    fn compile(&self, target: &Target) -> Result<Plan> {
        compile::compile(self, target)
    }
}
