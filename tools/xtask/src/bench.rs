//! `make bench`: what the release ROM's frames cost.

use std::num::NonZeroU16;

use updraft_bench::{Bench, Flight};
use updraft_runner::{Failure, Kind};
use updraft_setup::{Need, Setup};

use crate::{rom, workspace};

/// The options of `cargo xtask bench`.
#[derive(clap::Args)]
#[command(after_help = "The method is in docs/benchmark.md. A missed target is marked in the \
    tables; only RDP commands that break a rule, or a flight that goes wrong, fail the command.")]
pub struct Arguments {
    /// The flights to measure [default: all, then the latency and the microcode's rates]
    flights: Vec<Flight>,
    /// Capture the RDP's commands at one step in this many; 1 captures every frame
    #[arg(long, value_name = "STEPS", default_value = "10")]
    every: NonZeroU16,
    /// Only capture the RDP's commands and check them, by default in the flights that differ most
    #[arg(long)]
    validate: bool,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let broken_setup = Kind::BrokenSetup.of();
    let needs = [Need::Toolchain, Need::Emulator, Need::VirtualDisplay];
    let setup = Setup::new(&needs).map_err(&broken_setup)?;
    let toolchain = setup.toolchain().map_err(&broken_setup)?;
    let (out, _lock) =
        n64kit::folder::free(&workspace::target("runs"), "bench").map_err(Kind::BadInput.of())?;
    let is_whole = arguments.flights.is_empty();
    let is_chosen = |flight: &Flight| {
        let is_needed = !arguments.validate || !flight.is_repetitive();
        is_whole && is_needed || arguments.flights.contains(flight)
    };
    let bench = Bench {
        root: workspace::root(),
        rom: &rom::game(&toolchain)?.rom,
        ares: &setup.emulator().map_err(&broken_setup)?,
        out: &out,
        flights: &Flight::ALL.into_iter().filter(is_chosen).collect::<Vec<_>>(),
        every: arguments.every,
    };
    if arguments.validate {
        println!("{} frames break no rule", bench.validate()?);
        return Ok(());
    }

    let microcode_test = is_whole.then(|| rom::microcode_test(&toolchain)).transpose()?;
    let report = bench.measure(microcode_test.as_ref().map(|built| &built.rom))?;
    println!("\n{}", report.markdown());
    println!("CPU and RSP times are emulated and RDP times modelled; none is from a console.");
    for (name, text) in [("bench.json", report.json()), ("bench-materials.md", report.materials())]
    {
        workspace::write(&workspace::dist(name), text.as_bytes())?;
        println!("Wrote {}", workspace::dist(name).display());
    }
    Ok(report.check_commands()?)
}
