//! One shard in mupen64plus, which has neither ares's timing nor its dumps.

use std::fs;
use std::path::Path;
use std::time::Duration;

use miette::IntoDiagnostic;
use updraft_cartridge::Rom;
use updraft_runner::{Emulator, Extras, Failure, Run};
use updraft_script::Script;
use updraft_setup::Mupen;

use crate::scribe::Draft;

const DEADLINE: Duration = Duration::from_secs(900);
/// Lines that start like this need ares, or real time.
const LEFT_OUT: [&str; 10] = [
    "measure",
    "watch",
    "expect audio",
    "expect change",
    "expect late",
    "expect motor",
    "expect pak",
    "expect ram",
    "expect save",
    "expect seconds",
];

pub fn play(draft: &Draft, rom: &Rom, mupen: &Mupen, out: &Path) -> Result<(), Failure> {
    let kept = draft.text.lines().filter(|line| !LEFT_OUT.iter().any(|it| line.starts_with(it)));
    let kept = kept.map(|line| if line == "realtime" { "fast" } else { line });
    let text = ["fast"].into_iter().chain(kept).collect::<Vec<_>>().join("\n");
    let (script, save) = (out.join("script.txt"), out.join("end.eeprom"));
    fs::create_dir_all(out).into_diagnostic()?;
    fs::write(&script, text).and_then(|()| fs::write(&save, &draft.chip)).into_diagnostic()?;
    let run = Run {
        script: &Script::load(&script)?,
        rom,
        emulator: Emulator::Mupen(mupen, Default::default()),
        pal: draft.shard.is_pal(),
        pak: None,
        save: Some(save),
        out,
        deadline: DEADLINE,
        silence: None,
        extras: Extras::default(),
    };
    run.execute().map(drop)
}
