//! `cargo xtask wav`: a tune or an effect as a file.

use miette::{Result, bail};

/// The options of `cargo xtask wav`.
#[derive(clap::Args)]
pub struct Arguments {}

/// Runs the command.
pub fn run(_: &Arguments) -> Result<()> {
    bail!("this command is not written yet")
}
