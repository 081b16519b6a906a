//! The whole school, from a blank save and through its menus, to the ending.

use miette::{Result, ensure};
use updraft_game::Screen;
use updraft_rumble::Buttons;
use updraft_world::step::STEPS_PER_S;

use crate::scribe::Scribe;

const ENDING_STEPS: u32 = 4 * STEPS_PER_S;

pub fn fly(scribe: &mut Scribe) -> Result<()> {
    scribe.fast();
    scribe.choose("Flight school")?;
    // The pilot and the task that are offered first.
    scribe.press(Buttons::A);
    scribe.press(Buttons::A);
    for tasks_left in (0..scribe.game().school().count()).rev() {
        scribe.choose("Start")?;
        scribe.autopilot_to_the_end();
        let (title, outcome) = (scribe.game().title(), scribe.game().flight().outcome());
        let score = outcome.map_or(0, |outcome| outcome.score);
        ensure!(score >= 90, "the autopilot scores {score} in {title}");
        scribe.expect("screen == results");
        scribe.expect("score >= 90");
        scribe.choose(if tasks_left > 0 { "Next" } else { "Leave" })?;
    }
    ensure!(scribe.game().screen() == Screen::Ending, "the last medal leads to no ending");
    scribe.real_time();
    scribe.wait(ENDING_STEPS);
    scribe.expect("screen == ending");
    scribe.press(Buttons::A);
    scribe.expect("screen == title");
    Ok(())
}
