//! Leaves the game alone, until whatever was dying away has reached zero.
//!
//! A value that shrinks for ever ends as a denormal, which the console flushes or traps on.

use miette::{Result, miette};
use updraft_craft::Pilot;
use updraft_formats::task::CraftKind;
use updraft_game::{Discipline, Page};
use updraft_rumble::{Buttons, Pad};
use updraft_world::step::STEPS_PER_S;

use crate::courses::Listed;
use crate::scribe::Scribe;

/// Enough to take 1 below the least normal number, with a time constant of up to 1.3 s.
const IDLE_STEPS: u32 = 120 * STEPS_PER_S;
const SHAKE_STEPS: u32 = STEPS_PER_S;
const LONGEST_PLAY_STEPS: u32 = 300 * STEPS_PER_S;

pub fn stand(scribe: &mut Scribe, courses: &[Listed]) -> Result<()> {
    let first = |page, discipline| {
        let found =
            courses.iter().find(|it| (it.course.page, it.course.discipline) == (page, discipline));
        found.map(|it| &it.name).ok_or_else(|| miette!("{page:?} has nothing for {discipline:?}"))
    };
    scribe.fast();
    for discipline in CraftKind::ALL.map(Discipline::Craft) {
        // Hands off, on the ground or in the air; and then the score sheet after a landing.
        let first_of = |pages: &[Page]| {
            pages
                .iter()
                .find_map(|&page| first(page, discipline).ok())
                .map_or_else(|| first(Page::Extras, discipline), Ok)
        };
        scribe.start(first_of(&[Page::FreeFlight, Page::Beginner])?, Pilot::default());
        shake(scribe);
        leave_alone(scribe);
        scribe.start(first_of(&[Page::Practice])?, Pilot::default());
        scribe.autopilot(LONGEST_PLAY_STEPS);
        leave_alone(scribe);
    }
    scribe.start(first(Page::Cannonball, Discipline::Cannon)?, Pilot::default());
    shake(scribe);
    scribe.press(Buttons::A);
    leave_alone(scribe);
    Ok(())
}

/// Gives the stick, the engine and the camera something to settle from.
fn shake(scribe: &mut Scribe) {
    let buttons = Buttons::A | Buttons::C_LEFT | Buttons::C_UP;
    scribe.hold(Pad { buttons, stick_x: 60, stick_y: -40 }, SHAKE_STEPS);
}

/// The last second is drawn and heard.
fn leave_alone(scribe: &mut Scribe) {
    scribe.wait(IDLE_STEPS);
    scribe.real_time();
    scribe.wait(STEPS_PER_S);
    scribe.fast();
}
