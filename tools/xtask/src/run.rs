//! `cargo xtask run`: `n64kit run`, with the game's own commands, and the game unless a ROM is named.

use std::path::{Path, PathBuf};

use miette::Result;
use n64kit::{Arguments, EmulatorName, Project};
use updraft_cartridge::Rom;
use updraft_runner::{Failure, Kind, Outcome, Playable};
use updraft_script::Script;
use updraft_setup::{Ares, Mupen, Need, Setup};

use crate::{rom, workspace};

struct Game;

impl Project for Game {
    fn load(&self, script: &Path) -> Result<Box<dyn Playable + Send>> {
        Ok(Box::new(Script::load(script)?))
    }

    fn runs_folder(&self) -> PathBuf {
        workspace::target("runs")
    }

    fn build(&self, setup: &Setup, emulator: EmulatorName) -> Result<Rom, Failure> {
        let toolchain = setup.toolchain().map_err(Kind::BrokenSetup.of())?;
        let [game, compat] = rom::game_and_compat(&toolchain)?;
        Ok(match emulator {
            EmulatorName::Ares => game.rom,
            EmulatorName::Mupen64plus => compat.rom,
        })
    }
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<Vec<Outcome>, Failure> {
    n64kit::run(arguments, &Game)
}

/// Runs one of the project's own scripts on the game, for its pictures.
pub fn for_pictures(script: impl AsRef<Path>, out: PathBuf) -> Result<Outcome, Failure> {
    let script = workspace::root().join("tests/scripts").join(script);
    Ok(run(&Arguments::plain(script, out))?.remove(0))
}

/// Sets up ares, and builds the game unless a ROM is given.
pub fn console(given: Option<Rom>) -> Result<(Ares, Rom), Failure> {
    let mut needs = vec![Need::Emulator, Need::VirtualDisplay];
    needs.extend(given.is_none().then_some(Need::Toolchain));
    let setup = Setup::new(&needs).map_err(Kind::BrokenSetup.of())?;
    let ares = setup.emulator().map_err(Kind::BrokenSetup.of())?;
    Ok((ares, given.map_or_else(|| Game.build(&setup, EmulatorName::Ares), Ok)?))
}

/// Sets up mupen64plus, and builds the compatible ROM unless one is given.
pub fn second_console(given: Option<Rom>) -> Result<(Mupen, Rom), Failure> {
    let mut needs = vec![Need::Mupen, Need::VirtualDisplay];
    needs.extend(given.is_none().then_some(Need::Toolchain));
    let setup = Setup::new(&needs).map_err(Kind::BrokenSetup.of())?;
    Ok((setup.mupen(), given.map_or_else(|| Game.build(&setup, EmulatorName::Mupen64plus), Ok)?))
}
