//! `make soak`: the release ROM, played for a long time.

use std::path::PathBuf;

use miette::miette;
use updraft_runner::{Failure, Kind};
use updraft_soak::{Console, Shard, Soak};

use crate::{pack, run, workspace};

/// The options of `cargo xtask soak`.
#[derive(clap::Args)]
#[command(
    after_help = "The method is in docs/inside/soak.md. A shard that has passed on the same ROM \
    with the same seed is not played again, so a soak that is interrupted goes on where it was."
)]
pub struct Arguments {
    /// career, idle, random-1 to random-12, or the few seconds of sample [default: all but sample]
    shards: Vec<Shard>,
    /// Decides the random input
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Soak this .z64 of the same version, instead of building the game
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Play even the shards that have passed
    #[arg(long)]
    again: bool,
    /// Play on the host instead, with the renderer and the mixer but no emulator
    #[arg(long, conflicts_with_all = ["rom", "again"])]
    host: bool,
    /// Play fast-forwarded in mupen64plus instead, with the compatible ROM
    #[arg(long, conflicts_with_all = ["host", "again"])]
    mupen: bool,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let bad_input = Kind::BadInput.of();
    let mut shards = Vec::new();
    for &shard in &arguments.shards {
        shards.extend((!shards.contains(&shard)).then_some(shard));
    }
    if shards.is_empty() {
        shards.extend(Shard::all());
    }
    let flag = arguments.rom.as_ref().map(|path| format!(" --rom {}", path.display()));
    let command = format!("cargo xtask soak{}", flag.unwrap_or_default());
    let soak = |pack| Soak { pack, shards: &shards, seed: arguments.seed, command: &command };
    if arguments.host {
        let pack = pack::baked()?;
        println!("{}Seed {} passed on the host", soak(&pack).rehearse()?, arguments.seed);
        return Ok(());
    }

    let given = arguments.rom.as_deref().map(n64kit::load_rom).transpose().map_err(&bad_input)?;
    let out = workspace::target("soak");
    let taken = || bad_input(miette!("another soak is using {}", out.display()));
    let _lock = n64kit::folder::lock(&out).map_err(&bad_input)?.ok_or_else(taken)?;
    let foreign = || bad_input(miette!("only Updraft 64 can be soaked"));
    if arguments.mupen {
        let (mupen, rom) = run::second_console(given)?;
        let steps = soak(rom.pack().ok_or_else(foreign)?).run_in_mupen(&rom, &mupen, &out)?;
        println!(
            "Seed {} kept step with the host in mupen64plus, over {steps} steps of random input",
            arguments.seed
        );
        return Ok(());
    }
    let (ares, rom) = run::console(given)?;
    let console = Console { rom: &rom, ares: &ares, out: &out, again: arguments.again };
    let summary = soak(rom.pack().ok_or_else(foreign)?).run(&console)?;
    println!("{summary}Seed {} passed in ares; its files are in {}", arguments.seed, out.display());
    Ok(())
}
