//! What a run plays.

use std::path::Path;

use miette::Result;
use updraft_cartridge::Rom;

use crate::grammar::{self, Command};
use crate::plan::Plan;
use crate::planner::Planner;
use crate::source::{Line, Source};

/// What a script is compiled for.
pub struct Target<'a> {
    /// The ROM.
    pub rom: &'a Rom,
    /// What its save memory starts with.
    pub save: &'a [u8],
    /// Whether the emulator is mupen64plus.
    pub is_mupen: bool,
}

/// A parsed script.
pub trait Playable: Sync {
    /// Its text.
    fn source(&self) -> &Source;

    /// Its plan. An error points at its line.
    fn compile(&self, target: &Target) -> Result<Plan>;
}

/// A script for any ROM, which the host plays with real keys.
pub struct LiveScript {
    source: Source,
    commands: Vec<(Line, Command)>,
}

impl LiveScript {
    /// Reads and parses a file.
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::load(path)?;
        let commands = source.commands(|words| grammar::parse(words, ""))?;
        Ok(Self { source, commands })
    }
}

impl Playable for LiveScript {
    fn source(&self) -> &Source {
        &self.source
    }

    fn compile(&self, target: &Target) -> Result<Plan> {
        let mut planner = Planner::new(target.is_mupen);
        for (line, command) in self.commands.iter().cloned() {
            planner.line = line;
            planner.live(command).map_err(|why| self.source.error(line, why, None))?;
        }
        planner.expect_life();
        Ok(planner.finish())
    }
}
