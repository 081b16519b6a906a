//! The question before replacing the save of a newer version.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::menu::{Item, Items};
use super::{Foreground, Screen, Transition};
use crate::shared::{SaveRequest, Shared};
use crate::world::World;

const NO: Item = Item::no("A newer version made it: play unsaved");
const YES: Item = Item::Do("Yes", "The newer version's scores are lost", |shared, _| {
    shared.request(SaveRequest::Overwrite);
    Transition::To(Screen::Title)
});

#[derive(Clone, Debug)]
pub(crate) struct ConfirmOverwrite(Items);

impl Conduct for ConfirmOverwrite {
    const FACTS: Facts = Facts::new("confirm-overwrite", "Replace the save?");

    fn open(from: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self(Items::new(&[NO, YES].map(Some), from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Title)
    }

    fn guard(&self, _: &Shared) -> Guard {
        Guard::UNASKED
    }
}
