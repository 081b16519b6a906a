//! The settings for the stick, the buttons and the rumble.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::{Item, Items, settings};
use super::{Foreground, Screen, Transition, calibration};
use crate::options::Group;
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Controls", "The stick, buttons and rumble", Screen::ControlOptions);

#[derive(Clone, Debug)]
pub(crate) struct ControlOptions(Items);

impl Conduct for ControlOptions {
    const FACTS: Facts = Facts::new("control-options", "Controls");

    fn open(from: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        let items = Items::new(&const { settings(Group::Controls, 1) }, from);
        Self(items.and(&[Some(calibration::ITEM)], from))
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
