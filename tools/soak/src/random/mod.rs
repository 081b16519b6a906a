//! A restless player, who presses anything but can see the screen.
//!
//! Blind input would spend its time on a few menus and a crashed craft. This player makes for
//! the screens and the courses that it has yet to see, and lets the autopilot take it deep into a
//! task, but is as likely as not to be doing something senseless when it gets there.

mod hands;
mod menus;
mod play;

use std::collections::BTreeMap;

use fastrand::Rng;
use updraft_craft::Pilot;
use updraft_game::Screen;
use updraft_world::step::STEPS_PER_S;

use crate::courses::Listed;
use crate::scribe::Scribe;

/// How long the menus before and after a course are browsed, at most.
const BROWSING_STEPS: u32 = 7 * STEPS_PER_S;

struct Player<'s, 'a> {
    scribe: &'s mut Scribe<'a>,
    random: Rng,
    /// How often each row has been chosen, by its label and the screen that it leads to.
    choices: BTreeMap<(&'static str, u8), u32>,
}

/// Plays each course in turn, and the menus between them, for `steps` of real time in all.
pub fn tour(scribe: &mut Scribe, courses: &[&Listed], steps: u32, random: Rng) {
    let mut player = Player { scribe, random, choices: BTreeMap::new() };
    player.browse(BROWSING_STEPS);
    for (courses_left, course) in (1..=courses.len()).rev().zip(courses) {
        let now = player.scribe.real_time_steps();
        let end = now + steps.saturating_sub(now) / u32::try_from(courses_left).unwrap_or(1);
        player.travel_to(course);
        player.play_until(end.saturating_sub(BROWSING_STEPS));
        if player.random.u8(..4) > 0 {
            player.reach_results();
        }
        player.browse(end.saturating_sub(player.scribe.real_time_steps()));
    }
    player.browse(steps.saturating_sub(player.scribe.real_time_steps()));
}

/// A taste of the same, without the walk to the course.
pub fn sample(scribe: &mut Scribe, course: &Listed, steps: u32, random: Rng) {
    let mut player = Player { scribe, random, choices: BTreeMap::new() };
    player.browse(steps / 3);
    player.start(course);
    while player.scribe.real_time_steps() < steps {
        player.thrash(steps / 10);
    }
}

impl Player<'_, '_> {
    fn screen(&self) -> Screen {
        self.scribe.game().screen()
    }

    fn start(&mut self, course: &Listed) {
        self.scribe.start(&course.name, Pilot::ALL[self.random.usize(..Pilot::ALL.len())]);
    }

    fn unplug(&mut self) {
        self.scribe.unplug(hands::steps(&mut self.random, STEPS_PER_S));
    }
}
