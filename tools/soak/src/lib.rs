//! This crate is the soak test, which looks for faults that appear only in long play. It plays the
//! whole career and half an hour of random input on the release ROM, in the ares emulator.
//!
//! ```sh
//! make soak                          # plays all of it
//! cargo xtask soak random-3 --seed 7 # plays one part, with other random input
//! ```
//!
//! The test is divided into parts called [`Shard`]s. Each is first played on the host, by a program
//! that can see the game's state, and written down as an ordinary test script. The ROM then has to
//! repeat it. Start with [`Soak`], and see `docs/inside/soak.md` for what counts as a failure.

#![forbid(unsafe_code)]

mod career;
mod chip;
mod courses;
mod coverage;
mod errands;
mod figures;
mod foresight;
mod idle;
mod mupen;
mod random;
mod rehearsal;
mod scribe;
mod shard;
mod trial;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use miette::{Report, Result, ensure, miette};
use updraft_bench::in_parallel;
use updraft_cartridge::Rom;
use updraft_runner::{Failure, Kind};
use updraft_setup::{Ares, Mupen};

use self::courses::Listed;
use self::coverage::Coverage;
use self::figures::Figures;
pub use self::rehearsal::Rehearsal;
use self::scribe::{Draft, Scribe};
pub use self::shard::Shard;
use self::trial::Trial;

/// Some shards, and what decides their input.
pub struct Soak<'a> {
    /// The ROM's asset pack.
    pub pack: &'a [u8],
    /// Coverage is required only if these include all of the random ones.
    pub shards: &'a [Shard],
    /// The same seed and pack always give the same scripts.
    pub seed: u64,
    /// What a failure tells its reader to type, ahead of the shard and the seed.
    pub command: &'a str,
}

/// Where shards are played.
pub struct Console<'a> {
    /// The release ROM.
    pub rom: &'a Rom,
    /// The emulator.
    pub ares: &'a Ares,
    /// Holds a folder for each shard.
    pub out: &'a Path,
    /// Plays even the shards that have passed on this ROM with this script.
    pub again: bool,
}

impl Soak<'_> {
    /// Plays the shards in ares, one to a core, and returns a summary in Markdown.
    pub fn run(&self, console: &Console) -> Result<String, Failure> {
        eprintln!("Writing the scripts for seed {}", self.seed);
        let (drafts, coverage) = self.compose(false)?;
        let done = AtomicUsize::new(0);
        let results = in_parallel(&drafts, |draft| {
            let trial = Trial::new(draft, console);
            let (result, how) = match trial.recall() {
                Some(figures) => (Ok(figures), "passed before"),
                None => {
                    eprintln!("{} has started", draft.shard);
                    (trial.play(), "passed")
                }
            };
            let progress = format!("[{}/{}]", done.fetch_add(1, Relaxed) + 1, drafts.len());
            match result {
                Ok(figures) => {
                    eprintln!("{progress} {} {how}, in {} s", draft.shard, figures.host_seconds);
                    Ok(Ok(figures))
                }
                // The other shards may have other things to find.
                Err(Failure { kind: Kind::Failed | Kind::TimedOut, report }) => {
                    eprintln!("{progress} {} failed\n{report:?}", draft.shard);
                    Ok(Err(draft.shard))
                }
                Err(failure) => Err(failure),
            }
        })?;
        let failed: Vec<_> = results.iter().filter_map(|it| it.as_ref().err().copied()).collect();
        if !failed.is_empty() {
            return Err(self.failure(&failed, "").into());
        }
        let rows: Vec<Figures> = results.into_iter().flatten().collect();
        Ok(format!("{}\n{coverage}", figures::table(self.shards, &rows)))
    }

    /// Plays them fast-forwarded in mupen64plus, which must keep step with the host, and returns how
    /// many steps of random input that took. `rom` is the compatible ROM.
    pub fn run_in_mupen(&self, rom: &Rom, mupen: &Mupen, out: &Path) -> Result<u32, Failure> {
        let (drafts, _) = self.compose(false)?;
        let steps = in_parallel(&drafts, |draft| {
            let played =
                mupen::play(draft, rom, mupen, &out.join(format!("{}-mupen", draft.shard)));
            eprintln!("{} {}", draft.shard, if played.is_ok() { "passed" } else { "failed" });
            played.map(|()| draft.real_time_steps)
        })?;
        Ok(steps.into_iter().sum())
    }

    /// Plays them on the host alone, with the renderer and the mixer, and returns the coverage.
    pub fn rehearse(&self) -> Result<String> {
        self.compose(true).map(|(_, coverage)| coverage)
    }

    /// Only writes the scripts, and returns the coverage.
    pub fn survey(&self) -> Result<String> {
        self.compose(false).map(|(_, coverage)| coverage)
    }

    fn compose(&self, is_rehearsed: bool) -> Result<(Vec<Draft>, String)> {
        let courses = courses::list(self.pack)?;
        let drafts = in_parallel(self.shards, |&shard| {
            // A panic of the game's is a finding like any other, and has printed its own message.
            let draft = AssertUnwindSafe(|| self.draft(shard, &courses, is_rehearsed));
            let draft = panic::catch_unwind(draft).unwrap_or_else(|_| Err(miette!("it panicked")));
            draft.map_err(|error| {
                eprintln!("{shard} failed on the host\n{error:?}");
                self.failure(&[shard], if is_rehearsed { " --host" } else { "" })
            })
        })?;
        let mut coverage = Coverage::default();
        for draft in drafts.iter().filter(|draft| draft.shard.is_random()) {
            coverage.merge(&draft.coverage);
        }
        if Shard::all().filter(|it| it.is_random()).all(|it| self.shards.contains(&it)) {
            let missing = coverage.missing(&courses).join(", ");
            ensure!(missing.is_empty(), "the soak's input never reaches: {missing}");
        }
        Ok((drafts, coverage.to_string()))
    }

    fn draft(&self, shard: Shard, courses: &[Listed], is_rehearsed: bool) -> Result<Draft> {
        let rehearsal = is_rehearsed.then(|| Rehearsal::new(self.pack)).transpose()?;
        let mut scribe = Scribe::new(self.pack, shard, shard.chip().bytes(courses), rehearsal)?;
        shard.play(&mut scribe, courses, self.seed)?;
        scribe.finish()
    }

    fn failure(&self, shards: &[Shard], flags: &str) -> Report {
        let names: Vec<_> = shards.iter().map(Shard::to_string).collect();
        let (Self { command, seed, .. }, names) = (self, names.join(" "));
        let help = format!("to repeat it: {command} {names} --seed {seed}{flags}");
        miette!(help = help, "with seed {seed}, the soak failed in {names}")
    }
}
