//! The commands behind make and cargo xtask.

#![forbid(unsafe_code)]

mod rom;
mod workspace;

use std::process::ExitCode;

use clap::Parser;
use miette::Result;
use updraft_setup::{Need, Setup};

/// Builds, plays and tests Updraft 64. Each command first sets up what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Fetches everything that any command needs, for working offline afterwards
    Setup,
    /// Builds dist/updraft64.z64, and dist/updraft64.elf with symbols
    Rom(rom::Arguments),
}

const EVERYTHING: [Need; 4] =
    [Need::Toolchain, Need::Emulator, Need::VirtualDisplay, Need::ShellCheck];

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Setup => set_up().map(drop),
        Command::Rom(arguments) => rom::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:?}");
            ExitCode::FAILURE
        }
    }
}

fn set_up() -> Result<updraft_setup::Toolchain> {
    let setup = Setup::new(&EVERYTHING)?;
    setup.emulator()?;
    let toolchain = setup.toolchain()?;
    rom::fetch_crates(&toolchain)?;
    Ok(toolchain)
}
