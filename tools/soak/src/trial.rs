//! One shard in ares: the run, what is judged after it, and the memory of a pass.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, bail};
use serde::{Deserialize, Serialize};
use updraft_bench::Recording;
use updraft_cartridge::Pak;
use updraft_protocol::log::STATE_PREFIX;
use updraft_runner::{Extras, Failure, Kind, Run, State};
use updraft_script::Script;
use updraft_world::step::STEPS_PER_S;

use crate::figures::Figures;
use crate::scribe::Draft;
use crate::{Console, chip};

/// A shard takes two or three minutes.
const DEADLINE: Duration = Duration::from_secs(3600);
/// For a hang that the ROM's own deadlines miss. It sends a frame every few seconds at most.
const SILENCE: Duration = Duration::from_secs(60);
const PASS_FILE: &str = "passed.toml";

#[derive(Serialize, Deserialize)]
struct Pass {
    /// Of all that went into the run.
    fingerprint: String,
    figures: Figures,
}

pub struct Trial<'a> {
    draft: &'a Draft,
    console: &'a Console<'a>,
    out: PathBuf,
}

impl<'a> Trial<'a> {
    pub fn new(draft: &'a Draft, console: &'a Console) -> Self {
        Self { draft, console, out: console.out.join(draft.shard.to_string()) }
    }

    /// The figures of an earlier pass of the very same run, unless it is to be played again.
    pub fn recall(&self) -> Option<Figures> {
        let pass: Pass =
            toml::from_str(&fs::read_to_string(self.out.join(PASS_FILE)).ok()?).ok()?;
        (!self.console.again && pass.fingerprint == self.fingerprint()).then_some(pass.figures)
    }

    pub fn play(&self) -> Result<Figures, Failure> {
        let (Self { draft, console, out }, start) = (self, Instant::now());
        // A pass that is being tried again no longer counts.
        let prepared =
            [(PASS_FILE, &[][..]), ("start.eeprom", &draft.chip), ("end.eeprom", &draft.chip)]
                .into_iter()
                .chain([("script.txt", draft.text.as_bytes())])
                .try_for_each(|(name, bytes)| self.write(name, bytes));
        prepared.map_err(Kind::BadInput.of())?;
        let run = Run {
            script: &Script::load(&out.join("script.txt"))?,
            rom: console.rom,
            emulator: updraft_runner::Emulator::Ares(console.ares),
            pal: draft.shard.is_pal(),
            pak: Some(draft.shard.pak()),
            save: Some(out.join("end.eeprom")),
            out,
            deadline: DEADLINE,
            silence: Some(SILENCE),
            extras: Extras::default(),
        };
        let ran = run.execute();
        let recording = Recording::take_from(&out.join("log.txt"));
        ran?;
        let judged = self.judge(&recording?);
        let figures = judged.wrap_err_with(|| format!("see the files in {}", out.display()))?;
        let figures = Figures { host_seconds: start.elapsed().as_secs(), ..figures };
        let pass = Pass { fingerprint: self.fingerprint(), figures };
        self.write(PASS_FILE, toml::to_string(&pass).into_diagnostic()?.as_bytes())?;
        Ok(pass.figures)
    }

    fn judge(&self, recording: &Recording) -> Result<Figures> {
        let draft = self.draft;
        if let Some((step, finding)) = recording.findings.values().next() {
            bail!("at step {step}, a console would not draw this right: {finding}");
        }
        let left = fs::read(self.out.join("end.eeprom")).into_diagnostic()?;
        chip::check(&draft.chip, &left, draft.written.as_ref())?;

        let reports = recording.text.lines().filter_map(|line| line.strip_prefix(STATE_PREFIX));
        let figures = Figures::of(draft, &reports.map(State::new).collect::<Vec<_>>())?;
        let figures = Figures { checked_frames: recording.frames.len() as f64, ..figures };
        figures.check(draft.shard.pak() == Pak::Rumble && draft.rumble_steps >= STEPS_PER_S)?;
        Ok(figures)
    }

    fn fingerprint(&self) -> String {
        let (Draft { shard, text, chip, .. }, mut hasher) = (self.draft, DefaultHasher::new());
        (self.console.rom.bytes(), text, chip, shard.pak() as u8).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.out.join(name);
        let written = fs::create_dir_all(&self.out).and_then(|()| fs::write(&path, bytes));
        written.into_diagnostic().wrap_err_with(|| format!("cannot write {}", path.display()))
    }
}
