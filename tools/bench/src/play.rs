//! Runs of ares, one to a core.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_cartridge::Rom;
use updraft_runner::{Emulator, Extras, Failure, Kind, Run};
use updraft_script::Script;
use updraft_setup::Ares;

use crate::recording::Recording;

/// Enough to capture every frame of the longest flight on a busy machine.
const DEADLINE: Duration = Duration::from_secs(3600);

/// One script on one ROM.
pub struct Play<'a> {
    /// Also names its folder.
    pub name: String,
    /// What errors call the script.
    pub path: PathBuf,
    pub text: String,
    pub rom: &'a Rom,
    pub pal: bool,
}

/// Plays them all, with a line of progress for each.
pub fn all(plays: &[Play], ares: &Ares, out: &Path) -> Result<Vec<Recording>, Failure> {
    eprintln!("Playing {} runs in ares", plays.len());
    let done = AtomicUsize::new(0);
    in_parallel(plays, |play| {
        let start = Instant::now();
        let recording = play.record(ares, &out.join(&play.name))?;
        let (number, seconds) = (done.fetch_add(1, Relaxed) + 1, start.elapsed().as_secs());
        eprintln!("[{number}/{}] {} took {seconds} s", plays.len(), play.name);
        Ok(recording)
    })
}

impl Play<'_> {
    fn record(&self, ares: &Ares, out: &Path) -> Result<Recording, Failure> {
        let script = &Script::parse(&self.path, self.text.clone()).map_err(Kind::BadInput.of())?;
        let unusable = || format!("cannot use the folder {}", out.display());
        fs::create_dir_all(out).into_diagnostic().wrap_err_with(unusable)?;
        let Self { rom, pal, .. } = *self;
        let (pak, save, silence) = (None, None, None);
        let extras = Extras::default();
        let (emulator, deadline) = (Emulator::Ares(ares), DEADLINE);
        Run { script, rom, emulator, pal, pak, save, out, deadline, silence, extras }.execute()?;
        Ok(Recording::take_from(&out.join("log.txt"))?)
    }
}

/// Maps the items, starting them in order, and starting no more once one has failed.
pub fn in_parallel<T: Sync, U: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    let next = AtomicUsize::new(0);
    let take_one = || {
        let index = next.fetch_add(1, Relaxed);
        let result = work(items.get(index)?);
        if result.is_err() {
            next.store(items.len(), Relaxed);
        }
        Some((index, result))
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let spawn = |_| scope.spawn(|| std::iter::from_fn(&take_one).collect::<Vec<_>>());
        let workers: Vec<_> = (0..cores).map(spawn).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
