//! `cargo xtask` builds, plays, tests and packages Updraft 64. The Makefile's targets call it, and
//! each command first sets up the tools that it needs.
//!
//! ```sh
//! cargo xtask rom              # builds dist/updraft64.z64
//! cargo xtask test host        # runs the tests that need no emulator
//! cargo xtask fly first-flight # has the autopilot fly a task, and prints the score
//! ```
//!
//! [`Command`] below lists every command, as `cargo xtask --help` does. Most of the work is done by
//! the other crates in `tools/`. See `docs/inside/building.md` and `docs/testing/the-game.md`.

#![forbid(unsafe_code)]

mod bench;
mod courses;
mod dist;
mod pack;
mod pictures;
mod play;
mod profile;
mod rom;
mod run;
mod soak;
mod test;
mod wav;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use miette::Result;
use updraft::{aim, fly, preview};
use updraft_runner::Failure;
use updraft_setup::{Need, Setup};

/// Builds, plays and tests Updraft 64. Each command first sets up what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Fetches everything that any command needs, for working offline afterwards
    Setup,
    /// Builds dist/updraft64.z64, dist/updraft64-compat.z64 for emulators other than ares, and dist/updraft64.elf with symbols
    Rom(rom::Arguments),
    /// Packs both ROMs, the manual, the changelog, box art and licences as dist/updraft64-VERSION.zip, and the source beside it
    Dist,
    /// Opens the game in ares; with no display, flies the first task and saves pictures
    Play,
    /// Saves a picture of every screen in dist/shots/
    Shots,
    /// Takes the README's animation and the manual's screenshots again
    Pictures,
    /// Checks formatting and lints, then runs the host tests and the ROM tests
    Test(test::Arguments),
    /// Measures real flights against the frame's budgets, and writes dist/bench.json
    Bench(bench::Arguments),
    /// Lists the functions that take most of the CPU's time in a frame, cache misses included
    Profile(profile::Arguments),
    /// Plays the whole career and 40 minutes of random input in ares, and fails on anything amiss
    Soak(soak::Arguments),
    /// Plays scripts against the game, or another ROM, in headless ares or mupen64plus
    Run(n64kit::Arguments),
    /// Has the autopilot fly a task on the host, and prints the score
    Fly(fly::Arguments),
    /// Checks tasks, cannon levels and islands, pointing at the line of each mistake
    Check {
        /// The files [default: the whole project]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Makes a sheet of pictures of a task, a cannon level or an island
    Preview(preview::Arguments),
    /// Prints the firing computer's solution
    Aim(aim::Arguments),
    /// Writes a tune or an effect as a WAV file
    Wav(wav::Arguments),
}

fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.print();
            failure.kind.into()
        }
    }
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Setup => set_up()?,
            Self::Rom(arguments) => rom::run(&arguments)?,
            Self::Dist => dist::run()?,
            Self::Play => play::play()?,
            Self::Shots => play::shots()?,
            Self::Pictures => pictures::run()?,
            Self::Test(arguments) => test::run(&arguments)?,
            Self::Bench(arguments) => bench::run(&arguments)?,
            Self::Profile(arguments) => profile::run(&arguments)?,
            Self::Soak(arguments) => soak::run(&arguments)?,
            Self::Run(arguments) => drop(run::run(&arguments)?),
            Self::Fly(arguments) => fly::run(&arguments, courses::library()?)?,
            Self::Check { files } => courses::check(&files)?,
            Self::Preview(arguments) => courses::preview(&arguments)?,
            Self::Aim(arguments) => aim::run(&arguments, courses::library)?,
            Self::Wav(arguments) => wav::run(&arguments)?,
        }
        Ok(())
    }
}

fn set_up() -> Result<()> {
    let everything = [
        Need::Toolchain,
        Need::Emulator,
        Need::Mupen,
        Need::VirtualDisplay,
        Need::ShellCheck,
        Need::Animator,
    ];
    let setup = Setup::new(&everything)?;
    setup.emulator()?;
    rom::fetch_crates(&setup.toolchain()?)
}
