//! How a game that was played together ended, how its cup stands, and in the end the podium.

use updraft_party::{Cup, Pastime, Placings, Roster};
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::menu::{Item, Items, Menu};
use super::{Foreground, Screen, Transition, programme};
use crate::shared::{Home, Shared};
use crate::world::World;

const LEAVE: Item = Item::Open("Other games", "Choose something else", Screen::Programme);

#[derive(Clone, Debug)]
pub(crate) struct Standings {
    items: Items,
    is_podium: bool,
}

/// A scoreboard to draw.
#[derive(Clone, Copy, Debug)]
pub struct Scoreboard<'a> {
    /// The game that has ended.
    pub pastime: Pastime,
    /// All who were in it.
    pub players: &'a Roster,
    /// How they finished.
    pub placings: &'a Placings,
    /// The cup that it is part of.
    pub cup: Option<&'a Cup>,
    /// Whether to show that cup's winners instead.
    pub is_podium: bool,
    /// The ways on.
    pub menu: Menu<'a>,
}

impl Conduct for Standings {
    const FACTS: Facts = Facts::new("standings", "").home(Home::Results);

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        shared.navigator.disarm();
        shared.finish_event();
        let items = match shared.party.cup.as_ref().map(Cup::event) {
            None => [Some(Item::Do("Again", "Play it again", programme::next_event)), Some(LEAVE)],
            Some(Some(_)) => {
                [Some(Item::Do("Next event", "Go on with the cup", programme::next_event)), None]
            }
            Some(None) => {
                [Some(Item::Do("Podium", "See who has won the cup", |_, _| Transition::Back)), None]
            }
        };
        Self { items: Items::new(&items, None), is_podium: false }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        // The choices stand side by side, and B has nowhere to go.
        let mut turned = pressed - Buttons::B;
        turned.set(Buttons::DOWN, pressed.intersects(Buttons::DOWN | Buttons::RIGHT));
        turned.set(Buttons::UP, pressed.intersects(Buttons::UP | Buttons::LEFT));
        match self.items.act(turned, shared, world) {
            Transition::Back => {
                *self = Self { items: Items::new(&[Some(LEAVE)], None), is_podium: true };
                shared.screen_steps = 0;
                Transition::Stay
            }
            transition => transition,
        }
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let party = &shared.party;
        Foreground::Standings(Scoreboard {
            pastime: party.pastime.unwrap_or_default(),
            players: &party.players,
            placings: party.placings(),
            cup: party.cup.as_ref(),
            is_podium: self.is_podium,
            menu: self.items.menu(shared),
        })
    }

    /// Someone is sure to be holding a button still.
    fn guard(&self, _: &Shared) -> Guard {
        Guard::UNASKED
    }
}
