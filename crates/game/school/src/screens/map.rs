//! The flight, held and seen from above.

use updraft_flight::map::Window;
use updraft_rumble::Buttons;
use updraft_world::pose::Pose;

use super::conduct::{Backdrop, Conduct, Facts, Guard};
use super::intent::Intent;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Map", "See what is left, and where", Screen::Map);

#[derive(Clone, Debug)]
pub(crate) struct Map {
    view: Pose,
}

impl Conduct for Map {
    const FACTS: Facts = Facts::new("map", "Map");

    fn open(_: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        Self { view: shared.map_view(Window::WHOLE, world) }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Intent::of(pressed, shared).dismiss()
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Map(shared.title(), &shared.attempt.scene.flight)
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(0, shared)
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        Backdrop::Map(self.view)
    }
}
