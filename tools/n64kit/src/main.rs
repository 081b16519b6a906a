//! Tools for anyone's Nintendo 64 ROM.

#![forbid(unsafe_code)]

mod starter;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use miette::{Result, miette};
use n64kit::{Arguments, EmulatorName, Project, say};
use updraft_cartridge::Rom;
use updraft_runner::{Failure, Kind, LiveScript, Playable};
use updraft_setup::{Need, Setup};

use crate::starter::Package;

/// Starts and builds Nintendo 64 projects in Rust, and tests any ROM. Each command first sets up
/// what it needs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Writes a small Rust project: a spinning cube, with a test. It overwrites nothing
    New {
        /// The project's folder, which also gives it its name
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Builds the project that this folder is in, as dist/NAME.z64
    Build {
        /// Also write dist/NAME-compat.z64, for mupen64plus and RetroArch
        #[arg(long)]
        compat: bool,
    },
    /// Builds the project and opens it in ares
    Play,
    /// Plays scripts against the project, or any ROM, in headless ares or mupen64plus
    Run(Arguments),
    /// Runs a cargo command that compiles the project, for the console
    Cargo {
        /// Such as check, clippy or doc, and its own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
        words: Vec<String>,
    },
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
        let (bad_input, broken_setup) = (Kind::BadInput.of(), Kind::BrokenSetup.of());
        let package = || Package::find().map_err(&bad_input);
        let setup = |needs: &[Need]| Setup::new(needs).map_err(&broken_setup);
        match self {
            Self::New { folder } => say(starter::create(&folder).map_err(&bad_input)?),
            Self::Build { compat } => {
                for (path, rom) in package()?.build(&setup(&[Need::Toolchain])?)? {
                    let second = compat.then(|| n64kit::save_compat(&rom, &path)).transpose()?;
                    for (path, rom) in [(path, rom)].into_iter().chain(second) {
                        say(format_args!("{} ({} KiB)", path.display(), rom.bytes().len() / 1024));
                    }
                }
            }
            Self::Play => {
                let package = package()?;
                if cfg!(not(target_os = "macos")) && std::env::var_os("DISPLAY").is_none() {
                    let help = "`n64kit run` needs none, and its scripts can take pictures";
                    return Err(broken_setup(miette!(help = help, "there is no display")));
                }
                let setup = setup(&[Need::Toolchain, Need::Emulator])?;
                let ares = setup.emulator().map_err(&broken_setup)?;
                let (path, _) = package.build_main(&setup)?;
                updraft_ares::play(&ares, &path, &path.with_file_name("ares"))?;
            }
            Self::Run(arguments) => {
                let package = arguments.needs_build().then(package).transpose()?;
                n64kit::run(&arguments, &Subject(package))?;
            }
            Self::Cargo { words } => {
                package()?.cargo(&setup(&[Need::Toolchain])?, &words[0], &words[1..])?;
            }
        }
        Ok(())
    }
}

/// What scripts are played on: a project's ROM, or else the one that the command names.
struct Subject(Option<Package>);

impl Project for Subject {
    fn load(&self, script: &Path) -> Result<Box<dyn Playable + Send>> {
        Ok(Box::new(LiveScript::load(script)?))
    }

    fn runs_folder(&self) -> PathBuf {
        self.0.as_ref().map_or(Path::new(""), Package::folder).join("target/runs")
    }

    fn build(&self, setup: &Setup, emulator: EmulatorName) -> Result<Rom, Failure> {
        let package = self.0.as_ref().ok_or_else(|| miette!("name the ROM with --rom"))?;
        let (path, rom) = package.build_main(setup)?;
        Ok(match emulator {
            EmulatorName::Ares => rom,
            EmulatorName::Mupen64plus => n64kit::save_compat(&rom, &path)?.1,
        })
    }
}
