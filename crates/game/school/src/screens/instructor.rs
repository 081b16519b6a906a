//! The autopilot's flight of the task, with the hints that a player would get.

use updraft_autopilot::Demonstrator;
use updraft_rumble::Buttons;
use updraft_wording::Message;

use super::conduct::{Backdrop, Conduct, Facts, Guard};
use super::intent::Intent;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::attempt::Attempt;
use crate::options::Options;
use crate::shared::Shared;
use crate::views::Mood;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Instructor", "Watch the instructor fly it", Screen::Instructor);

#[derive(Clone, Debug)]
pub(crate) struct Instructor {
    attempt: Attempt,
    pilot: Demonstrator,
}

impl Conduct for Instructor {
    const FACTS: Facts = Facts::new("instructor", "Instructor").mood(Mood::Playing);

    fn open(_: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        // The instructor gives hints, and flies with the standard buttons.
        let attempt = Attempt::new(&shared.content(world), shared.pilot, &Options::default());
        Self { attempt, pilot: Demonstrator::new(&shared.task) }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Intent::of(pressed, shared).dismiss()
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Instructor(self.pilot.pad)
    }

    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        let content = &shared.content(world);
        let controls = self.pilot.controls(&self.attempt.scene.flight, content);
        self.attempt.step(controls, shared.pad().buttons, content);
        shared.has_moved = true;
        if self.attempt.scene.is_over() { Transition::Back } else { Transition::Stay }
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(0, shared)
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        Backdrop::Scene(&self.attempt.scene)
    }

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.attempt.message()
    }
}
