//! The settings for what is heard and seen.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::{Item, Items, settings};
use super::{Foreground, Screen, Transition};
use crate::options::Group;
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Sound and picture", "Volumes, 16:9, units and hints", Screen::SenseOptions);

#[derive(Clone, Debug)]
pub(crate) struct SenseOptions(Items);

impl Conduct for SenseOptions {
    const FACTS: Facts = Facts::new("sense-options", "Sound and picture");

    fn open(from: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self(Items::new(&const { settings(Group::SoundAndPicture, 0) }, from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act_on_settings(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Options)
    }
}
