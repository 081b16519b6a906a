//! Choosing a pilot.

use updraft_craft::Pilot;
use updraft_input::Click;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::intent::{Intent, around};
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Pilots;

impl Conduct for Pilots {
    const FACTS: Facts = Facts::new("pilots", "Choose a pilot");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        match Intent::of(pressed, shared) {
            Intent::Choose => Transition::To(Screen::Courses),
            Intent::Move { down, right } => {
                // In columns of two, by weight.
                let place = around(shared.pilot as usize, down + 2 * right, Pilot::ALL.len());
                (shared.pilot, shared.click) = (Pilot::ALL[place], Some(Click::Move));
                shared.keep_settings();
                Transition::Stay
            }
            Intent::Go(transition) => transition,
        }
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Pilots(shared.pilot)
    }
}
