//! This crate is the benchmark, which finds out whether the game's frames finish in time. It plays
//! flights on the release ROM in the ares emulator, which gives the CPU's and the RSP's times. It
//! also captures the RDP's commands for some frames, checks them, and models how long they take.
//!
//! ```sh
//! make bench                            # measures everything, and writes dist/bench.json
//! cargo xtask bench course-first-flight # measures one course
//! ```
//!
//! A [`Bench`] measures a list of [`Flight`]s and returns a [`Report`]. `docs/inside/benchmark.md`
//! gives the method and the results.

#![forbid(unsafe_code)]

mod course;
mod figures;
mod flight;
mod json;
mod latency;
mod markdown;
mod play;
mod rates;
mod recording;

use std::num::NonZeroU16;
use std::path::Path;

use miette::{Result, ensure};
use updraft_cartridge::Rom;
use updraft_runner::Failure;
use updraft_setup::Ares;

pub use self::course::Course;
use self::figures::{Figures, LATE, percentile};
pub use self::flight::{Flight, View};
use self::play::Play;
pub use self::play::in_parallel;
use self::rates::Rate;
pub use self::recording::{Recording, dumped_bytes};

/// The deepest that the stack may go. The rest of its room in `ld/console.ld` is a margin.
pub const MOST_STACK_BYTES: f64 = 48.0 * 1024.0;

/// The least that the median frame of all courses should show.
const LEAST_CAREER_TRIANGLES: f64 = 1500.0;
/// The most breaches of the RDP's rules that an error lists.
const MOST_FINDINGS: usize = 10;

/// What to measure, and with what.
pub struct Bench<'a> {
    /// The top of the checkout.
    pub root: &'a Path,
    /// The release ROM.
    pub rom: &'a Rom,
    /// The emulator.
    pub ares: &'a Ares,
    /// Where the runs leave their logs.
    pub out: &'a Path,
    /// The flights.
    pub flights: &'a [Flight],
    /// One step in this many has its RDP commands captured.
    pub every: NonZeroU16,
}

/// What was measured.
pub struct Report {
    flights: Vec<Figures>,
    every: NonZeroU16,
    /// Not when only some flights were asked for, like `rates`.
    latency_fields: Option<u32>,
    rates: Vec<Rate>,
    /// Each rule broken in each flight, with the first command to break it.
    findings: Vec<String>,
}

impl Bench<'_> {
    /// Measures the flights; with the microcode's test ROM, its rates and the latency too.
    pub fn measure(&self, microcode_test: Option<&Rom>) -> Result<Report, Failure> {
        let roms = self.roms()?;
        let mut plays = self.plays(&roms, true)?;
        if let Some(rom) = microcode_test {
            plays.extend(latency::plays(self.rom));
            plays.push(rates::play(rom));
        }
        let recordings = self.play(&plays)?;
        let (flown, others) = recordings.split_at(self.flights.len());
        let (latency_fields, rates) = match others {
            [idle, steered, rates] => (Some(latency::fields(idle, steered)?), rates::read(rates)?),
            _ => (None, Vec::new()),
        };
        let flights = self.flights.iter().zip(flown);
        let flights = flights.map(|(flight, recording)| Figures::new(flight, recording));
        Ok(Report {
            flights: flights.collect::<Result<_>>()?,
            every: self.every,
            latency_fields,
            rates,
            findings: findings(&plays, &recordings),
        })
    }

    /// Only captures and validates. Returns how many frames passed.
    pub fn validate(&self) -> Result<usize, Failure> {
        let roms = self.roms()?;
        let plays = self.plays(&roms, false)?;
        let recordings = self.play(&plays)?;
        reject(&findings(&plays, &recordings))?;
        Ok(recordings.iter().map(|recording| recording.frames.len()).sum())
    }

    fn plays<'a>(&'a self, roms: &'a [Option<Rom>], is_timed: bool) -> Result<Vec<Play<'a>>> {
        let flights =
            self.flights.iter().zip(roms.iter().map(|it| it.as_ref().unwrap_or(self.rom)));
        flights.map(|(flight, rom)| flight.play(self.root, rom, self.every, is_timed)).collect()
    }

    fn roms(&self) -> Result<Vec<Option<Rom>>> {
        in_parallel(self.flights, |flight| flight.rom(self.root, self.rom))
    }

    fn play(&self, plays: &[Play]) -> Result<Vec<Recording>, Failure> {
        play::all(plays, self.ares, self.out)
    }
}

impl Report {
    /// Fails if any captured frame broke a rule of the RDP, or any frame was late.
    pub fn check(&self) -> Result<()> {
        reject(&self.findings)?;
        let is_late = |it: &&Figures| it.headline.iter().any(|it| it.key == LATE && it.value > 0.0);
        let late: Vec<_> = self.flights.iter().filter(is_late).map(|it| it.name.as_str()).collect();
        ensure!(late.is_empty(), "a console would be late with frames of {}", late.join(", "));
        Ok(())
    }

    /// The median of the triangles in every captured frame of every course, if any was flown.
    fn career_triangles(&self) -> Option<f64> {
        let courses = self.flights.iter().filter(|flight| flight.is_course);
        let triangles: Vec<_> = courses.flat_map(|it| &it.triangles).copied().collect();
        (!triangles.is_empty()).then(|| percentile(triangles.into_iter(), 50))
    }
}

fn findings(plays: &[Play], recordings: &[Recording]) -> Vec<String> {
    let each = plays.iter().zip(recordings).flat_map(|(play, recording)| {
        let tell = |(step, finding): &_| format!("{}, step {step}: {finding}", play.name);
        recording.findings.values().map(tell)
    });
    each.collect()
}

fn reject(findings: &[String]) -> Result<()> {
    let listed = findings[..findings.len().min(MOST_FINDINGS)].join("\n");
    ensure!(findings.is_empty(), "a console would not draw these commands right:\n{listed}");
    Ok(())
}
