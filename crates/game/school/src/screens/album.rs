//! The flight's photographs, one at a time.

use updraft_flight::Photo;
use updraft_rumble::Buttons;

use super::conduct::{Backdrop, Conduct, Facts, Guard};
use super::intent::{Intent, around, select};
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Photos", "Look at your photographs", Screen::Album);

/// It is offered only after a flight that took a photograph.
#[derive(Clone, Debug)]
pub(crate) struct Album {
    index: usize,
}

impl Album {
    /// What the clock of the island's life read when the picture on show was taken.
    pub fn life_s(&self, shared: &Shared) -> f32 {
        let flight = &shared.attempt.scene.flight;
        flight.life_s() - (flight.time_s() - photos(shared)[self.index].time_s)
    }
}

impl Conduct for Album {
    const FACTS: Facts = Facts::new("album", "");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self { index: 0 }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        let intent = Intent::of(pressed, shared);
        if let Intent::Move { down, right } = intent {
            let place = around(self.index, down + right, photos(shared).len());
            select(&mut self.index, place, &mut shared.click);
        }
        intent.dismiss()
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let (index, photos) = (self.index, photos(shared));
        Foreground::Album(Print { photo: &photos[index], index, count: photos.len() })
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.index, shared)
    }

    fn backdrop(&self, shared: &Shared) -> Backdrop<'_> {
        Backdrop::Still(photos(shared)[self.index].pose)
    }
}

fn photos(shared: &Shared) -> &[Photo] {
    shared.attempt.scene.flight.photos()
}

/// A page of the album to draw.
#[derive(Clone, Copy, Debug)]
pub struct Print<'a> {
    /// What is on it.
    pub photo: &'a Photo,
    /// Which it is, from 0.
    pub index: usize,
    /// How many there are.
    pub count: usize,
}
