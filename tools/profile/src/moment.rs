//! A moment in a course, and playing up to it in ares.

use std::fs;
use std::path::Path;
use std::time::Duration;

use miette::{IntoDiagnostic, Result};
use updraft_bench::{Course, dumped_bytes};
use updraft_cartridge::Rom;
use updraft_runner::{Emulator, Extras, Failure, Kind, Run};
use updraft_script::Script;
use updraft_setup::Ares;

const DEADLINE: Duration = Duration::from_secs(300);
/// How many courses stand for them all.
const SAMPLES: usize = 24;
const FOUR_PLAYERS: &str = "choose together\npress 2:L 3:L 4:L\npress 2:A 3:A 4:A\n";

/// One frame of a course that the autopilot flies.
pub struct Moment {
    /// The course's name.
    pub course: String,
    /// From its start. One more is played in real time, for the budget to settle.
    pub seconds: u32,
    /// Whether four players have joined, for a course that they can play.
    pub is_split: bool,
}

impl Moment {
    /// The middles of courses from the longest to the shortest, and of one race with four players.
    pub fn sample(rom: &Rom) -> Result<Vec<Self>> {
        let courses = Course::all(rom, |_| true, None)?;
        let middle = |course: &Course, is_split| Self {
            course: course.name.clone(),
            seconds: course.seconds() / 2,
            is_split,
        };
        let race = courses.iter().rfind(|it| it.name.starts_with("race-"));
        let others = courses.iter().step_by(courses.len().div_ceil(SAMPLES).max(1));
        Ok(others.map(|it| middle(it, false)).chain(race.map(|it| middle(it, true))).collect())
    }

    /// What the ROM dumps there.
    pub(crate) fn dump(&self, rom: &Rom, ares: &Ares, out: &Path) -> Result<Vec<u8>, Failure> {
        let Self { course, seconds, is_split } = self;
        let joining = if *is_split { FOUR_PLAYERS } else { "press B\n" };
        let text = format!(
            "fast\n{joining}start \"{course}\"\nautopilot for {seconds}s\nrealtime\ndetail 4\n\
             autopilot for 1s\nmeasure state\nautopilot for 4 steps\n"
        );
        let out = &out.join(format!("{course}-{seconds}{}", if *is_split { "-split" } else { "" }));
        fs::create_dir_all(out).into_diagnostic()?;
        let script = &Script::parse(Path::new(course), text).map_err(Kind::BadInput.of())?;
        let (pal, pak, save, silence) = (false, None, None, None);
        let (emulator, deadline, extras) = (Emulator::Ares(ares), DEADLINE, Extras::default());
        Run { script, rom, emulator, pal, pak, save, out, deadline, silence, extras }.execute()?;

        let log = fs::read_to_string(out.join("log.txt")).into_diagnostic()?;
        // It takes 24 MB.
        fs::remove_dir_all(out).into_diagnostic()?;
        Ok(log.lines().filter_map(dumped_bytes).flatten().collect::<Result<_>>()?)
    }
}
