//! The question before leaving play.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::menu::{Item, Items};
use super::{Foreground, Screen, Transition, ending};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Quit", "Choose something else", Screen::ConfirmQuit);

#[derive(Clone, Debug)]
pub(crate) struct ConfirmQuit(Items);

impl Conduct for ConfirmQuit {
    const FACTS: Facts = Facts::new("confirm-quit", "Really quit?");

    fn open(from: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        let help = match shared.verdict {
            Some(_) => "The result is kept",
            None => "This go will not be scored",
        };
        let yes = Item::Do("Yes", help, |shared, _| Transition::To(ending::way_out(shared)));
        Self(Items::new(&[Item::no("Go back to the pause menu"), yes].map(Some), from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.0.selected, shared)
    }
}
