//! Tools for anyone's Nintendo 64 ROM.

#![forbid(unsafe_code)]

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use miette::Result;
use n64kit::{Arguments, Project};
use updraft_runner::{LiveScript, Playable};

/// Tools for any Nintendo 64 ROM. Each command first sets up what it needs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays scripts against a ROM in headless ares or mupen64plus
    #[command(mut_arg("rom", |rom| rom.required(true)))]
    Run(Arguments),
}

fn main() -> ExitCode {
    let Command::Run(arguments) = Command::parse();
    match n64kit::run(&arguments, &AnyRom) {
        Ok(_) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.print();
            failure.kind.into()
        }
    }
}

struct AnyRom;

impl Project for AnyRom {
    fn load(&self, script: &Path) -> Result<Box<dyn Playable + Send>> {
        Ok(Box::new(LiveScript::load(script)?))
    }

    fn runs_folder(&self) -> PathBuf {
        "target/runs".into()
    }
}
