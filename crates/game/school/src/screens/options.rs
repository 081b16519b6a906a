//! The groups of settings.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::{Item, Items};
use super::{
    Foreground, Screen, Transition, assist_options, benchmark, button_options, confirm_erase,
    control_options, sense_options,
};
use crate::shared::{Home, Shared};
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Options", "Controls, sound and picture", Screen::Options);

#[derive(Clone, Debug)]
pub(crate) struct Options(Items);

impl Conduct for Options {
    const FACTS: Facts = Facts::new("options", "Options");

    fn open(from: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        let items = [
            Some(control_options::ITEM),
            Some(sense_options::ITEM),
            Some(button_options::ITEM),
            Some(assist_options::ITEM),
            (shared.home == Home::Title).then_some(confirm_erase::ITEM),
            (shared.home == Home::Title).then_some(benchmark::ITEM),
        ];
        let mut items = Items::new(&items, from);
        if from == Some(Screen::Benchmark) {
            items.selected = items.len() - 1;
        }
        Self(items)
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }
}
