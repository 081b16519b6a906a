//! The script commands that only Updraft 64 obeys.
//!
//! A [`Script`] compiles to orders for the cartridge, found with a twin of the game on the host,
//! and to steps for `updraft_runner`, which plays it. docs/testing/the-game.md has the grammar.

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
