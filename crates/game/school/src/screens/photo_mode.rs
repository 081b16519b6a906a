//! The flight, held, with a free camera and no instruments.

use updraft_rumble::Buttons;

use super::conduct::{Backdrop, Conduct, Facts};
use super::lens::Lens;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Photo mode", "A free camera", Screen::PhotoMode);

#[derive(Clone, Debug)]
pub(crate) struct PhotoMode(Lens);

impl Conduct for PhotoMode {
    const FACTS: Facts = Facts::new("photo-mode", "");

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        Self(Lens::at(shared.attempt.scene.camera.pose()))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.step(shared, &world.terrain);
        match () {
            _ if pressed.contains(Buttons::START) => Transition::Play,
            _ if pressed.contains(Buttons::B) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Lens(self.0.steps)
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        Backdrop::Free(None, self.0.pose())
    }
}
