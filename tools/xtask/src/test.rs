//! `make test`: everything that has to hold before a change goes in.

use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use miette::{Result, WrapErr};
use updraft_setup::{Need, Setup, process};

use crate::{rom, workspace};

const SHELL_SCRIPTS: [&str; 3] = ["tools/bootstrap.sh", "tools/rustc-anywhere.sh", ".ci/run"];
const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];
/// What is compiled only for the console. Clippy also lints the workspace crates that they use.
const CONSOLE_PACKAGES: [&str; 5] = [
    "--package=updraft64",
    "--package=updraft-console",
    "--package=libdragon-sys",
    "--package=n64",
    "--package=n64-examples",
];
const ROM_TESTS: &str = "--package=updraft-tests";

/// The options of `cargo xtask test`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The groups of tests to run [default: all]
    groups: Vec<TestGroup>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum TestGroup {
    /// rustfmt, shellcheck, and clippy for the host and the console
    Lint,
    /// The tests that run on this machine
    Host,
    /// The tests that run the ROM in ares and mupen64plus
    Rom,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<()> {
    let groups =
        if arguments.groups.is_empty() { TestGroup::value_variants() } else { &arguments.groups };
    let needs: Vec<Need> = groups.iter().flat_map(|group| group.needs()).copied().collect();
    let setup = Setup::new(&needs)?;
    for group in groups {
        let start = Instant::now();
        println!("== {group:?}");
        for mut command in group.commands(&setup)? {
            process::run(command.current_dir(workspace::root()))
                .wrap_err_with(|| format!("the {group:?} group failed"))?;
        }
        println!("== {group:?} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

impl TestGroup {
    fn needs(self) -> &'static [Need] {
        match self {
            Self::Lint => &[Need::Toolchain, Need::ShellCheck],
            Self::Host => &[],
            Self::Rom => &[
                Need::Toolchain,
                Need::Emulator,
                Need::Mupen,
                Need::VirtualDisplay,
                Need::Animator,
            ],
        }
    }

    fn commands(self, setup: &Setup) -> Result<Vec<Command>> {
        let with = |mut command: Command, arguments: &[&[&str]]| {
            command.args(arguments.concat());
            command
        };
        let cargo = |arguments: &[&[&str]]| with(process::cargo(), arguments);
        Ok(match self {
            Self::Lint => {
                let console_clippy = rom::builder(&setup.toolchain()?)?.cargo("clippy");
                let targets = ["--lib", "--bins", "--examples"];
                vec![
                    cargo(&[&["fmt", "--all", "--check"]]),
                    with(Command::new("shellcheck"), &[&SHELL_SCRIPTS]),
                    cargo(&[&["clippy", "--all-targets"], &DENY_WARNINGS]),
                    cargo(&[&["clippy", "--all-targets", ROM_TESTS], &DENY_WARNINGS]),
                    with(console_clippy, &[&CONSOLE_PACKAGES, &targets, &DENY_WARNINGS]),
                ]
            }
            Self::Host => vec![cargo(&[&["test", "--no-fail-fast"]])],
            Self::Rom => {
                // The tests would do these for themselves, but could show no progress.
                setup.emulator()?;
                // `dist` builds the ROM, and checks that it can be released. In a new process: the
                // host group may have replaced this program's file, which the pack's fingerprint
                // reads.
                vec![cargo(&[&["xtask", "dist"]]), cargo(&[&["test", "--no-fail-fast", ROM_TESTS]])]
            }
        })
    }
}
