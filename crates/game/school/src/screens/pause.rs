//! Play, held under a menu.

use updraft_input::Click;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::{Item, Items};
use super::{
    Foreground, Screen, Transition, confirm_quit, controls, journal, map, options, photo_mode,
};
use crate::shared::Shared;
use crate::world::World;

pub(super) const RETRY: Item = Item::Do("Retry", "Go again from the start", retry);

const RESUME: Item = Item::Do("Resume", "Carry on", |_, _| Transition::Play);
const RESTART: Item = Item::Do("Restart", "Everyone starts again", |shared, world| {
    shared.begin_event(world);
    Transition::To(Screen::Turn)
});

pub(super) fn retry(shared: &mut Shared, world: &mut World) -> Transition {
    shared.reset(world);
    shared.begin(world);
    Transition::Play
}

#[derive(Clone, Debug)]
pub(crate) struct Pause(Items);

impl Conduct for Pause {
    const FACTS: Facts = Facts::new("pause", "Paused");

    fn open(from: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        shared.navigator.disarm();
        if shared.party.is_on {
            let is_one_craft = shared.party.contest().is_some();
            let items = [
                Some(RESUME),
                Some(RESTART),
                is_one_craft.then_some(controls::ITEM),
                Some(confirm_quit::ITEM),
            ];
            return Self(Items::new(&items, from));
        }
        let items = [
            Some(RESUME),
            Some(RETRY),
            shared.cannon.is_none().then_some(map::ITEM),
            (shared.cannon.is_none() && !shared.task.is_scored()).then_some(journal::ITEM),
            shared.cannon.is_none().then_some(photo_mode::ITEM),
            Some(controls::ITEM),
            Some(options::ITEM),
            Some(confirm_quit::ITEM),
        ];
        Self(Items::new(&items, from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::NarrowCard(self.0.menu(shared))
    }

    fn back(shared: &mut Shared) -> Option<Screen> {
        Some(Screen::of_play(shared))
    }
}

/// The screen that holds play in this step, if one does.
pub(super) fn interruption(pressed: Buttons, shared: &mut Shared) -> Option<Screen> {
    if shared.is_unplugged() {
        Some(Screen::Unplugged)
    } else if pressed.contains(Buttons::START) {
        shared.click = Some(Click::Choose);
        Some(Screen::Pause)
    } else {
        None
    }
}
