//! One run from start to end, and the picture that a failure leaves.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::sleep;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use updraft_ares::{Drawing, Emulator, Options, Session};
use updraft_cartridge::{Pak, Rom};

use crate::failure::{Failure, Kind};
use crate::film::Film;
use crate::judge::{Judge, Record};
use crate::pictures;
use crate::plan::{Action, Plan, Step};
use crate::script::{Playable, Target};
use crate::state::State;

const ANIMATION: &str = "animation.webp";
const FAILURE_PICTURE: &str = "failure";
/// The most that a second run, made only for a failure's picture, may take.
const REPEAT_LIMIT: Duration = Duration::from_secs(60);
/// Time for a fault screen, which follows its log line, to reach the window.
const FAULT_SCREEN_TIME: Duration = Duration::from_millis(500);

/// A script, a ROM, and the console to try them on.
pub struct Run<'a> {
    /// What to do and expect.
    pub script: &'a dyn Playable,
    /// Left as it is: the run uses a copy.
    pub rom: &'a Rom,
    /// The emulator.
    pub emulator: Emulator<'a>,
    /// A 50 Hz console.
    pub pal: bool,
    /// The first controller's pak, if not the one that the ROM's header asks for.
    pub pak: Option<Pak>,
    /// Save memory: loaded if the file exists, and written back if the run passes.
    pub save: Option<PathBuf>,
    /// An existing folder for the log and the pictures.
    pub out: &'a Path,
    /// How much real time the emulator may take.
    pub deadline: Duration,
    /// How long it may print nothing, for a script that has the ROM speak often.
    pub silence: Option<Duration>,
    /// What most runs do without.
    pub extras: Extras,
}

/// What a run may ask for besides.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// 8 MiB of memory, in place of 4.
    pub expansion_pak: bool,
    /// What is in the other three controllers, in place of what the header asks for.
    pub other_paks: Option<Pak>,
    /// A line that contains one of these is no sign of misused hardware, or of a crash.
    pub allowed: Vec<String>,
    /// Whether to leave an animation of the window, even after a failure.
    pub animation: bool,
}

/// A run that passed.
pub struct Outcome {
    /// The ROM's last state report, if it made one.
    pub state: Option<State>,
    /// How many video fields were emulated, if that is known.
    pub fields: Option<u64>,
    /// Whether they were drawn.
    pub pixels: bool,
}

impl Run<'_> {
    /// Plays the script. From here on, Ctrl-C ends the run tidily instead of the process.
    pub fn execute(&self) -> Result<Outcome, Failure> {
        // A file that cannot be read is reported when ares is given it.
        let save = self.save.as_ref().and_then(|save| fs::read(save).ok()).unwrap_or_default();
        self.check_emulator().map_err(Kind::BadInput.of())?;
        if self.rom.is_cut_short() {
            return Err(
                Kind::Failed.because("the ROM can never start: it ends before its program does")
            );
        }
        let target = Target { rom: self.rom, save: &save, is_mupen: self.emulator.is_mupen() };
        let mut plan = self.script.compile(&target).map_err(Kind::BadInput.of())?;
        if self.extras.animation {
            plan.drawing = Drawing::Everything;
        }
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let registered = signal_hook::flag::register(signal, Arc::clone(&interrupted));
            registered.into_diagnostic().map_err(Kind::BrokenSetup.of())?;
        }
        let picture_path = pictures::path(self.out, FAILURE_PICTURE);
        // Those of an earlier run would mislead; usually there are none.
        let _ = [fs::remove_file(&picture_path), fs::remove_file(self.out.join(ANIMATION))];

        let options = Options {
            pal: self.pal,
            expansion_pak: self.extras.expansion_pak,
            counts_fields: self.extras.animation
                || plan.has(|step| matches!(step, Action::AwaitFields(_) | Action::AwaitLife)),
            drawing: plan.drawing,
            menus: plan.has(|step| matches!(step, Action::SwapPak(_))),
            homebrew_mode: true,
            save: self.save.clone(),
            speaker: plan.records_speaker.then(|| self.out.join("speaker.wav")),
            log: self.out.join("log.txt"),
        };
        let mut judge = self.start(&plan, &options, self.deadline, &interrupted)?;
        judge.film =
            self.extras.animation.then(Film::new).transpose().map_err(Kind::BrokenSetup.of())?;
        let followed = judge.follow(&plan);
        let film = judge.film.take();
        let animate = || {
            let fields_per_second = if self.pal { 50 } else { 60 };
            film.as_ref().map_or(Ok(()), |it| it.save(&self.out.join(ANIMATION), fields_per_second))
        };
        let Err((step, failure)) = followed else {
            let shown = options.counts_fields.then(|| judge.session.fields());
            judge.finish()?;
            animate()?;
            let Record { state, log, .. } = judge.record;
            if !log.samples.recording.frames.is_empty() {
                let saved = log.samples.recording.save(&self.out.join("samples.wav"));
                saved.map_err(Kind::BrokenSetup.of())?;
            }
            return Ok(Outcome {
                state,
                fields: log.fields.or(shown),
                pixels: plan.drawing == Drawing::Everything,
            });
        };

        let mut help =
            Vec::from_iter(judge.record.state.as_ref().map(|state| format!("state: {state}")));
        help.push(format!("log: {}", options.log.display()));
        if matches!(failure.kind, Kind::Failed | Kind::TimedOut) && !judge.record.is_dead {
            help.push(match self.illustrate(judge, &plan, step, options) {
                Ok(()) => format!("picture: {}", picture_path.display()),
                Err(failure) => format!("no picture: {}", failure.report),
            });
        }
        help.extend(animate().err().map(|why| format!("no animation: {why}")));
        let report = self.script.source().error(step.line, failure.report, Some(help.join("\n")));
        Err(Failure { kind: failure.kind, report })
    }

    /// Refuses what would only show as a black window until the deadline, or be ignored.
    fn check_emulator(&self) -> miette::Result<()> {
        if !self.emulator.is_mupen() {
            ensure!(
                !self.rom.has_boot_stub(),
                help = "give it updraft64.z64",
                "ares cannot boot this ROM"
            );
            return Ok(());
        }
        ensure!(
            self.rom.pack().is_none() || self.rom.has_boot_stub(),
            help = "give it updraft64-compat.z64",
            "mupen64plus cannot boot this ROM"
        );
        ensure!(self.pak.is_none(), "only ares can be given a pak");
        ensure!(self.extras.other_paks.is_none(), "only ares can be given other paks");
        ensure!(!self.extras.animation, "only ares can be animated");
        let kind = self.save.as_ref().and_then(|save| save.extension()).unwrap_or_default();
        ensure!(kind != "ram" && kind != "flash", "mupen64plus can be given only an EEPROM");
        Ok(())
    }

    fn start<'j>(
        &'j self,
        plan: &Plan,
        options: &Options,
        limit: Duration,
        interrupted: &'j AtomicBool,
    ) -> Result<Judge<'j>, Failure> {
        let mut rom = self.rom.clone();
        if let Some(orders) = &plan.orders {
            let attached = orders.attach(&mut rom, self.emulator.is_mupen(), options.drawing);
            attached.map_err(Kind::BadInput.of())?;
        }
        if let Some(pak) = self.pak {
            rom.set_pak(pak);
        }
        if let Some(pak) = self.extras.other_paks {
            rom.set_other_paks(pak);
        }
        match self.emulator {
            _ if !self.pal => {}
            Emulator::Ares(_) => rom.allow_pal(),
            Emulator::Mupen(..) => rom.name_pal_region(),
        }
        Ok(Judge {
            session: Session::start(self.emulator, &rom, options)
                .map_err(Kind::BrokenSetup.of())?,
            pixels: options.drawing == Drawing::Everything,
            is_mupen: self.emulator.is_mupen(),
            deadline: Instant::now() + limit,
            silence: self.silence,
            last_heard: Instant::now(),
            interrupted,
            out: self.out,
            golden: self.script.source().golden_folder(),
            allowed: &self.extras.allowed,
            film: None,
            start: Instant::now(),
            record: Record::default(),
        })
    }

    /// Leaves a picture of the failure at `step`, by running again if there is no other way.
    fn illustrate(
        &self,
        mut judge: Judge,
        plan: &Plan,
        step: &Step,
        first: Options,
    ) -> Result<(), Failure> {
        let path = pictures::path(self.out, FAILURE_PICTURE);
        let window = |judge: &Judge| {
            let at_once = judge.session.screenshot();
            sleep(FAULT_SCREEN_TIME);
            judge.session.screenshot().or(at_once)
        };
        // The ROM does not wait for the verdict, so its window has moved on from a failed check.
        let misjudged = matches!(step.action, Action::Check(_) | Action::Fail(_));
        let replay = plan.replay_to(step, FAILURE_PICTURE).filter(|_| misjudged);
        let closed = judge.record.log.ended || judge.session.screenshot().is_none();
        let fault_screen = judge.record.log.faulted && replay.is_none();
        let drawing = if fault_screen { Drawing::CpuOnly } else { Drawing::Everything };
        let at_hand = match judge.record.mismatch.take() {
            Some(picture) if matches!(step.action, Action::Picture(_) | Action::Screenshot(_)) => {
                Some(picture)
            }
            _ if first.drawing >= drawing && replay.is_none() && !closed => window(&judge),
            _ => None,
        };
        if let Some(picture) = at_hand {
            return Ok(picture.save(&path)?);
        }

        let _ = writeln!(io::stderr(), "The script failed; running it again for a picture");
        let interrupted = judge.interrupted;
        drop(judge);
        // Outside homebrew mode a ROM cannot close the window that is to be photographed.
        let log = self.out.join("repeat.txt");
        let options = Options { drawing, homebrew_mode: !closed, log, ..first };
        let (plan, limit) = match &replay {
            Some(replay) => (replay, REPEAT_LIMIT),
            None => (plan, self.deadline.min(REPEAT_LIMIT)),
        };
        let mut judge = self.start(plan, &options, limit, interrupted)?;
        match judge.follow(plan) {
            Ok(()) if replay.is_some() => Ok(()),
            Err((_, failure)) if failure.kind == Kind::Interrupted => Err(failure),
            _ => {
                let picture = window(&judge)
                    .ok_or_else(|| Kind::Failed.because("the emulator has closed"))?;
                Ok(picture.save(&path)?)
            }
        }
    }
}
