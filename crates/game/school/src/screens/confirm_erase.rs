//! The question before erasing the scores.

use updraft_rumble::Buttons;
use updraft_wording::Tone;

use super::conduct::{Conduct, Facts, Guard};
use super::menu::{Item, Items};
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Erase scores", "Start the school again", Screen::ConfirmErase);

const YES: Item = Item::Do("Yes", "Every medal and star goes, for good", |shared, _| {
    shared.erase_results();
    shared.notices.post("erased", Tone::Neutral, "Scores erased");
    Transition::Back
});

#[derive(Clone, Debug)]
pub(crate) struct ConfirmErase(Items);

impl Conduct for ConfirmErase {
    const FACTS: Facts = Facts::new("confirm-erase", "Erase all scores?");

    fn open(from: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self(Items::new(&[Item::no("Keep them"), YES].map(Some), from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Options)
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.0.selected, shared)
    }
}
