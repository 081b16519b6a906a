//! `make play` and `make shots`.

use std::path::PathBuf;
use std::{env, fs};

use miette::{IntoDiagnostic, Result, WrapErr, miette};
use updraft_runner::Failure;
use updraft_setup::{Need, Setup};

use crate::run;
use crate::{rom, workspace};

/// Opens the game in a window, or has the autopilot fly it where there can be none.
pub fn play() -> Result<(), Failure> {
    if cfg!(not(target_os = "macos")) && variable("DISPLAY").is_none() {
        println!("There is no display, so the autopilot will fly the first task.");
        let folder = workspace::dist("play");
        let outcome = run::for_pictures("first-flight.txt", folder)?;
        let state = outcome.state.unwrap_or_default();
        for key in ["outcome", "rings", "time", "score", "medal"] {
            println!("{key:>8}  {}", state.get(key).unwrap_or_default());
        }
        return Ok(());
    }
    let setup = Setup::new(&[Need::Toolchain, Need::Emulator])?;
    let ares = setup.emulator()?;
    let game = rom::game(&setup.toolchain()?)?;
    Ok(updraft_ares::play(&ares, &game.path, &data_folder()?)?)
}

/// Photographs every screen, island and craft.
pub fn shots() -> Result<(), Failure> {
    let folder = workspace::root().join("tests/scripts/shots");
    let scripts = fs::read_dir(&folder).and_then(|it| it.map(|it| Ok(it?.path())).collect());
    let mut scripts: Vec<PathBuf> =
        scripts.into_diagnostic().wrap_err_with(|| format!("cannot list {}", folder.display()))?;
    scripts.sort();
    for script in scripts.iter().filter(|path| path.extension().is_some_and(|it| it == "txt")) {
        run::for_pictures(script, workspace::dist("shots"))?;
    }
    Ok(())
}

/// Where saves outlive both the checkout and the cache.
fn data_folder() -> Result<PathBuf> {
    variable("XDG_DATA_HOME")
        .or_else(|| Some(env::home_dir()?.join(".local/share")))
        .map(|folder| folder.join("updraft64"))
        .ok_or_else(|| miette!(help = "set XDG_DATA_HOME", "there is no home folder for saves"))
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
