//! `cargo xtask aim`: the firing solution.

use miette::{Result, bail};

/// The options of `cargo xtask aim`.
#[derive(clap::Args)]
pub struct Arguments {}

/// Runs the command.
pub fn run(_: &Arguments) -> Result<()> {
    bail!("this command is not written yet")
}
