//! Every course of a ROM, flown by the autopilot and measured in stretches along its whole length.

use miette::{IntoDiagnostic, Result};
use updraft_cartridge::Rom;
use updraft_craft::Pilot;
use updraft_game::{Hosted, Screen};
use updraft_input::Input;
use updraft_world::step::STEPS_PER_S;

/// A stretch is played in real time for this long, and the rest up to the next is skipped.
const STRETCH_STEPS: u32 = 2 * STEPS_PER_S;
/// The stretches of all courses together. More courses spread them further apart.
const STRETCHES: u32 = 700;
/// Free flight has no end, and a duel may go on for long.
const MOST_FREE_STEPS: u32 = 60 * STEPS_PER_S;
const MOST_STEPS: u32 = 600 * STEPS_PER_S;

/// A task or a cannon level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// Its name in the pack.
    pub name: String,
    /// How long the autopilot takes over it.
    steps: u32,
    /// From the start of one stretch to that of the next.
    period_steps: u32,
}

impl Course {
    /// The frames at the start of a stretch that are not counted.
    pub(crate) const SETTLING_STEPS: u32 = STEPS_PER_S / 2;

    /// Those that the ROM's menus list and that are `chosen` by name, the longest first.
    ///
    /// They share a fixed number of stretches, unless `period_s` says how far apart to put those.
    pub fn all(
        rom: &Rom,
        chosen: impl Fn(&str) -> bool,
        period_s: Option<u32>,
    ) -> Result<Vec<Self>> {
        let game =
            Hosted::new(rom.pack().unwrap_or_default(), Default::default()).into_diagnostic()?;
        let mut names: Vec<_> = game.names().filter(|name| chosen(name)).collect();
        names.sort_unstable();
        names.dedup();
        let mut lengths: Vec<_> =
            names.into_iter().map(|it| (length(game.clone(), it), it)).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        let spread = lengths.iter().map(|it| it.0).sum::<u32>() / STRETCHES;
        let period_steps = period_s.map_or(spread, |seconds| seconds * STEPS_PER_S);
        let course = |(steps, name): (u32, &str)| Self { name: name.into(), steps, period_steps };
        Ok(lengths.into_iter().map(course).collect())
    }

    /// How long the autopilot takes over it.
    pub fn seconds(&self) -> u32 {
        self.steps / STEPS_PER_S
    }

    /// `start` is the commands that begin measuring, in real time.
    pub(crate) fn script(&self, start: &str) -> String {
        // By now a player has pressed something, so that only one controller is read.
        let mut text = format!("fast\npress B\nstart \"{}\"\n{start}\n", self.name);
        let skipped_steps = self.period_steps.saturating_sub(STRETCH_STEPS);
        let stretch = format!("autopilot for {STRETCH_STEPS} steps\n");
        let skip = format!("fast\nautopilot for {skipped_steps} steps\nrealtime\n");
        let stretches = vec![stretch; self.steps.div_ceil(STRETCH_STEPS + skipped_steps) as usize];
        text += &stretches.join(if skipped_steps > 0 { &skip } else { "" });
        text + "expect digest == host\n"
    }
}

fn length(mut game: Hosted, name: &str) -> u32 {
    game.start(game.entry(name).unwrap_or_default(), Pilot::default());
    let is_free = game.game.screen() == Screen::Flight && !game.content().task.is_scored();
    let most_steps = if is_free { MOST_FREE_STEPS } else { MOST_STEPS };
    let has_ended = |_: &u32| {
        let pad = game.autopilot_pad();
        game.step(&Input::scripted(Some(pad)));
        !game.game.screen().is_play()
    };
    (1..most_steps).find(has_ended).unwrap_or(most_steps)
}
