//! Sets up one emulator and one ROM, and plays some scripts on them.

use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use updraft_ares::{Cores, Emulator};
use updraft_cartridge::Rom;
use updraft_runner::{Extras, Failure, Kind, Outcome, Playable, Run};
use updraft_setup::{Need, Setup};

use crate::arguments::{Arguments, EmulatorName};
use crate::results::{self, Played};
use crate::{files, folder};

/// Whose scripts they are.
pub trait Project {
    /// Reads and parses a script.
    fn load(&self, script: &Path) -> Result<Box<dyn Playable + Send>>;

    /// Where runs leave their folders, unless `--out` says.
    fn runs_folder(&self) -> PathBuf;

    /// The ROM to run when the command names none.
    fn build(&self, setup: &Setup, emulator: EmulatorName) -> Result<Rom, Failure>;
}

/// A script that has been read, and the folder that is held for it.
struct Ready {
    script: Box<dyn Playable + Send>,
    out: PathBuf,
    _lock: File,
}

/// Runs the command. One script's failure does not stop the others.
pub fn run(arguments: &Arguments, project: &dyn Project) -> Result<Vec<Outcome>, Failure> {
    let bad_input = Kind::BadInput.of();
    arguments.check().map_err(&bad_input)?;
    let scripts: Vec<_> =
        arguments.scripts.iter().map(|it| arguments.prepare(it, project)).collect();
    let played = if scripts.iter().any(Result::is_ok) {
        arguments.play_all(scripts, project)?
    } else {
        let unusable = arguments.scripts.iter().zip(scripts.into_iter().filter_map(Result::err));
        unusable.map(|(path, why)| arguments.announce(Played::not(path, bad_input(why)))).collect()
    };
    if let Some(path) = &arguments.junit {
        results::write_junit(path, &played).map_err(&bad_input)?;
    }
    if arguments.json {
        results::say(results::json(&played));
    }
    results::conclude(played)
}

/// Reads a ROM; the error names it.
pub fn load_rom(path: &Path) -> Result<Rom> {
    Rom::parse(files::read(path)?).wrap_err_with(|| format!("cannot run {}", path.display()))
}

impl Arguments {
    /// Whether the ROM is to come from [`Project::build`].
    pub fn needs_build(&self) -> bool {
        self.rom.is_none()
    }

    fn check(&self) -> Result<()> {
        let has_cores = self.cpu.is_some() || self.rsp.is_some();
        ensure!(
            !has_cores || self.emulator == EmulatorName::Mupen64plus,
            "--cpu and --rsp need --emulator mupen64plus"
        );
        ensure!(
            self.save.is_none() || self.scripts.len() == 1,
            help = "run them one after another",
            "several scripts cannot share one --save"
        );
        // If this run ends before any script is played, an earlier one's results would mislead.
        self.junit.iter().try_for_each(|path| results::write_junit(path, &[]))
    }

    fn prepare(&self, path: &Path, project: &dyn Project) -> Result<Ready> {
        let script = project.load(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (out, _lock) = match &self.out {
            Some(out) if self.scripts.len() == 1 => {
                let help = "give each its own --out";
                let taken = || miette!(help = help, "another run is using {}", out.display());
                (out.clone(), folder::lock(out)?.ok_or_else(taken)?)
            }
            Some(out) => folder::free(out, &stem)?,
            None => folder::free(&project.runs_folder(), &stem)?,
        };
        Ok(Ready { script, out, _lock })
    }

    fn play_all(
        &self,
        scripts: Vec<Result<Ready>>,
        project: &dyn Project,
    ) -> Result<Vec<Played<'_>>, Failure> {
        let (bad_input, broken_setup) = (Kind::BadInput.of(), Kind::BrokenSetup.of());
        let given = self.rom.as_deref().map(load_rom).transpose().map_err(&bad_input)?;
        let mut needs = Vec::from_iter(given.is_none().then_some(Need::Toolchain));
        let is_ares = self.emulator == EmulatorName::Ares;
        needs.extend([if is_ares { Need::Emulator } else { Need::Mupen }, Need::VirtualDisplay]);
        needs.extend(self.animation.then_some(Need::Animator));
        let setup = Setup::new(&needs).map_err(&broken_setup)?;
        let (ares, mupen) = (is_ares.then(|| setup.emulator()).transpose(), setup.mupen());
        let ares = ares.map_err(&broken_setup)?;
        let cores = Cores { cpu: self.cpu.unwrap_or_default(), rsp: self.rsp.unwrap_or_default() };
        let emulator = ares.as_ref().map_or(Emulator::Mupen(&mupen, cores), Emulator::Ares);
        let rom = &given.map_or_else(|| project.build(&setup, self.emulator), Ok)?;

        let is_interrupted = AtomicBool::new(false);
        let play = |path, ready: Result<Ready>| match ready {
            Err(why) => Played::not(path, Kind::BadInput.of()(why)),
            Ok(_) if is_interrupted.load(Relaxed) => {
                Played::not(path, Kind::Interrupted.of()(miette!("interrupted")))
            }
            Ok(ready) => {
                let played = self.play(path, &ready, rom, emulator);
                is_interrupted.fetch_or(played.kind() == Some(Kind::Interrupted), Relaxed);
                played
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZero::get));
        let pool = pool.build().into_diagnostic().map_err(&broken_setup)?;
        let all = scripts.into_par_iter().zip(&self.scripts).with_max_len(1);
        Ok(pool.install(|| all.map(|(ready, path)| self.announce(play(path, ready))).collect()))
    }

    fn play<'a>(&self, path: &'a Path, ready: &Ready, rom: &Rom, emulator: Emulator) -> Played<'a> {
        let Self { pal, pak, other_paks, expansion_pak, animation, .. } = *self;
        let run = Run {
            script: &*ready.script,
            rom,
            emulator,
            pal,
            pak,
            save: self.save.clone(),
            out: &ready.out,
            deadline: Duration::from_secs(self.deadline.into()),
            silence: None,
            extras: Extras { expansion_pak, other_paks, allowed: self.allow.clone(), animation },
        };
        let start = Instant::now();
        let result = run.execute();
        Played { script: path, out: Some(ready.out.clone()), time: start.elapsed(), result }
    }

    /// Tells of a script as soon as it has ended. A lone script's failure is the command's own.
    fn announce<'a>(&self, played: Played<'a>) -> Played<'a> {
        match &played.result {
            Ok(outcome) if !self.json => results::say(played.passed(outcome)),
            Err(failure) if self.scripts.len() > 1 => failure.print(),
            _ => {}
        }
        played
    }
}
