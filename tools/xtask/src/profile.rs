//! `cargo xtask profile`: where the CPU's time goes in a frame.

use updraft_profile::{Moment, Profile};
use updraft_runner::{Failure, Kind};
use updraft_setup::{Need, Setup};

use crate::{rom, workspace};

/// A smaller gain from moving the constants is not worth a word.
const WORTHWHILE_US: f64 = 30.0;

/// The options of `cargo xtask profile`.
#[derive(clap::Args)]
#[command(after_help = "The method is in docs/inside/profiler.md.")]
pub struct Arguments {
    /// Courses by name [default: a sample of them all]
    courses: Vec<String>,
    /// How far into each of those to look
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "courses")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=600))]
    at: u32,
    /// How many functions to list
    #[arg(long, value_name = "COUNT", default_value_t = 40)]
    rows: usize,
    /// First write an order of functions that suits the instruction cache to ld/placement.ld
    #[arg(long, conflicts_with = "courses")]
    place: bool,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let broken_setup = Kind::BrokenSetup.of();
    let needs = [Need::Toolchain, Need::Emulator, Need::VirtualDisplay];
    let setup = Setup::new(&needs).map_err(&broken_setup)?;
    let toolchain = setup.toolchain().map_err(&broken_setup)?;
    let ares = setup.emulator().map_err(&broken_setup)?;
    let (out, _lock) =
        n64kit::folder::free(&workspace::target("runs"), "profile").map_err(Kind::BadInput.of())?;
    let take = || {
        let built = rom::game(&toolchain)?;
        let elf = workspace::read(&built.path.with_extension("elf"))?;
        let named = |course: &String| Moment {
            course: course.clone(),
            seconds: arguments.at,
            is_split: false,
        };
        let moments = match arguments.courses.as_slice() {
            [] => Moment::sample(&built.rom)?,
            courses => courses.iter().map(named).collect(),
        };
        Profile::take(&built.rom, &elf, &ares, &moments, &out)
    };
    let mut profile = take()?;
    if arguments.place {
        println!("{}Searching for a better order, which takes two minutes", profile.table(0));
        let path = workspace::root().join("ld/placement.ld");
        workspace::write(&path, profile.placement()?.as_bytes())?;
        println!("Wrote {}", path.display());
        profile = take()?;
    }
    println!("{}These times are modelled; none is from a console.", profile.table(arguments.rows));
    let (bytes, gain_us) = profile.better_lead();
    if arguments.courses.is_empty() && gain_us > WORTHWHILE_US {
        println!("Adding {bytes} to CONSTANTS_LEAD_BYTES, modulo 8K, would save {gain_us:.0} us.");
    }
    Ok(())
}
