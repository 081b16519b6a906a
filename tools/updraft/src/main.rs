//! Makes courses for Updraft 64, with nothing but its ROM.

#![forbid(unsafe_code)]

mod game;

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use miette::Result;
use updraft::{add, aim, fly, preview};

/// Makes courses for Updraft 64: tasks, cannon levels and islands, each a TOML file.
#[derive(Parser)]
#[command(
    version,
    after_help = "docs/courses/first-course.md in the game's source shows how to start."
)]
struct Line {
    #[command(subcommand)]
    command: Command,
    /// The game's ROM, whose islands and tasks a course may name
    #[arg(
        long,
        global = true,
        value_name = "FILE",
        env = "UPDRAFT_ROM",
        default_value = "updraft64.z64"
    )]
    rom: PathBuf,
}

#[derive(Subcommand)]
enum Command {
    /// Bakes files into a copy of the game's ROM
    Add(add::Arguments),
    /// Checks all that `add` would, pointing at the line of each mistake
    Check {
        /// Tasks, cannon levels and islands
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Has the autopilot fly a task, and prints the score
    Fly(fly::Arguments),
    /// Prints the firing computer's solution
    Aim(aim::Arguments),
    /// Makes a sheet of pictures of a task, a cannon level or an island, in an emulator
    Preview(preview::Arguments),
}

fn main() -> Result<()> {
    let Line { command, rom } = Line::parse();
    let assets = game::unpack_parts()?;
    let open = |path: &Path| game::open(path, assets.path());
    match command {
        Command::Add(arguments) => {
            let (rom, library) = open(&arguments.rom)?;
            add::run(&arguments, &rom, library)
        }
        Command::Check { files } => {
            let (rom, mut library) = open(&rom)?;
            add::with_files(&rom, &files, &mut library).map(drop)
        }
        Command::Fly(arguments) => fly::run(&arguments, open(&rom)?.1),
        Command::Aim(arguments) => aim::run(&arguments, || Ok(open(&rom)?.1)),
        Command::Preview(arguments) => {
            let (rom, library) = open(&rom)?;
            preview::run(&arguments, &rom, library)
        }
    }
}
