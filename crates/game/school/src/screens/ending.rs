//! The licence, for a medal in every task of the school.

use updraft_craft::Pilot;
use updraft_flight::Medal;
use updraft_flight::camera::Framing;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::intent::Intent;
use super::{Foreground, Screen, Transition};
use crate::career::Career;
use crate::shared::{Home, SaveRequest, Shared};
use crate::views::Mood;
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Ending;

impl Conduct for Ending {
    const FACTS: Facts = Facts::new("ending", "").home(Home::Title).mood(Mood::Ending);

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Intent::of(pressed, shared).dismiss()
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Ending(Diploma { pilot: shared.pilot, career: &shared.career })
    }

    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        shared.step_attract(Framing::Parade, world);
        Transition::Stay
    }

    fn guard(&self, _: &Shared) -> Guard {
        Guard::UNASKED
    }
}

/// Where leaving a course leads: to the list, or to the ending if that has just been earned.
pub(super) fn way_out(shared: &mut Shared) -> Screen {
    if shared.party.is_on {
        return Screen::Programme;
    }
    if shared.career.licence().is_none() || shared.career.save.has_seen_ending {
        return Screen::Courses;
    }
    shared.career.save.has_seen_ending = true;
    shared.request(SaveRequest::Write);
    Screen::Ending
}

/// A licence to draw.
#[derive(Clone, Copy, Debug)]
pub struct Diploma<'a> {
    /// Whose it is.
    pub pilot: Pilot,
    career: &'a Career,
}

impl Diploma<'_> {
    /// The least medal in the school.
    pub fn licence(&self) -> Option<Medal> {
        self.career.licence()
    }

    /// How many of the school's tasks have won this.
    pub fn count(&self, medal: Medal) -> usize {
        self.career.school().filter(|standing| standing.medal() == Some(medal)).count()
    }

    /// What the ending says, a line at a time. It speaks only of what is still to be won.
    pub fn verses(&self) -> [&'static str; 11] {
        [
            "Every task of the school is flown",
            match self.licence() {
                Some(Medal::Perfect) => "And not one point was dropped",
                Some(Medal::Gold) => "And every one of them is gold",
                Some(Medal::Bronze | Medal::Silver) | None => "There is more gold to be won",
            },
            "The sky over every island is yours",
            match self.career.has_stars_to_find() {
                true => "There are stars hidden in free flight",
                false => "You have found every hidden star",
            },
            "The cannon is always loaded",
            "Flying today: Pip, Suki and Marlo",
            "With Juno, Bruno and Oda",
            "Taught by Captain Wren",
            "Written in Rust, and linked with libdragon",
            "By the Updraft 64 developers",
            "Thank you for flying with us",
        ]
    }
}
