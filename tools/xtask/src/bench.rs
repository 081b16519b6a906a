//! `make bench`: what the release ROM's frames cost.

use std::num::NonZeroU16;
use std::path::PathBuf;

use miette::{Result, bail, ensure};
use updraft_baker::Sort;
use updraft_bench::{Bench, Course, Flight, View};
use updraft_cartridge::Rom;
use updraft_runner::{Failure, Kind};
use updraft_setup::{Need, Setup};

use crate::{courses, rom, workspace};

/// The options of `cargo xtask bench`.
#[derive(clap::Args)]
#[command(
    after_help = "The method is in docs/inside/benchmark.md. A missed target is marked in the \
    tables. A late frame fails the command, as do RDP commands that break a rule."
)]
pub struct Arguments {
    /// Views by name, `course-NAME`, `views` or `courses` [default: all, then the latency and the microcode's rates]
    flights: Vec<String>,
    /// Measure this task or cannon level, which need not be one of the project's. May be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "validate")]
    task: Vec<PathBuf>,
    /// Play 2 s of a course in every so many [default: what keeps the whole to about 20 minutes]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(2..=3600))]
    period: Option<u32>,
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
    let is_whole = arguments.flights.is_empty() && arguments.task.is_empty();
    let (rom, added) = with_tasks(rom::game(&toolchain)?.rom, &arguments.task)?;
    let bench = Bench {
        root: workspace::root(),
        rom: &rom,
        ares: &setup.emulator().map_err(&broken_setup)?,
        out: &out,
        flights: &arguments.choose(&rom, &added).map_err(Kind::BadInput.of())?,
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
    Ok(report.check()?)
}

/// The ROM with some files added, and what it calls them.
fn with_tasks(rom: Rom, files: &[PathBuf]) -> Result<(Rom, Vec<String>)> {
    if files.is_empty() {
        return Ok((rom, Vec::new()));
    }
    let mut library = courses::library_of(&rom)?;
    let rom = updraft::add::with_files(&rom, files, &mut library)?;
    let added = library.files().filter(|(id, _)| id.sort != Sort::Island);
    Ok((rom, added.map(|(id, _)| id.name.clone()).collect()))
}

impl Arguments {
    fn choose(&self, rom: &Rom, added: &[String]) -> Result<Vec<Flight>> {
        let is_whole = self.flights.is_empty() && self.task.is_empty();
        let names = |word: &str| self.flights.iter().any(|it| it == word);
        let is_flown = |name: &str| {
            (is_whole && !self.validate)
                || names("courses")
                || names(&format!("course-{name}"))
                || added.iter().any(|it| it == name)
        };
        let is_shown = |view: &View| {
            is_whole && !(self.validate && view.is_repetitive())
                || names("views")
                || names(&Flight::View(*view).name())
        };
        let courses = Course::all(rom, is_flown, self.period)?.into_iter().map(Flight::Course);
        let flights: Vec<_> =
            courses.chain(View::ALL.into_iter().filter(is_shown).map(Flight::View)).collect();
        let is_known = |word: &&String| {
            ["views", "courses"].contains(&word.as_str())
                || flights.iter().any(|it| it.name() == **word)
        };
        if let Some(word) = self.flights.iter().find(|word| !is_known(word)) {
            let views = View::ALL.map(|view| Flight::View(view).name()).join(", ");
            bail!(
                "there is no flight {word}: a course is `course-NAME`, and the views are {views}"
            );
        }
        ensure!(
            !flights.is_empty(),
            "there is nothing to fly: --task takes a course that the menus list"
        );
        Ok(flights)
    }
}
