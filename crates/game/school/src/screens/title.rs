//! The first menu.

use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::{Item, Items};
use super::{Foreground, Screen, Transition, hangar, lobby, motor_test, options};
use crate::catalogue::Wing;
use crate::shared::{Home, Shared};
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Title(Items);

impl Conduct for Title {
    const FACTS: Facts = Facts::new("title", "").home(Home::Title);

    fn open(from: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        shared.disperse();
        shared.review_earnings(world);
        let mut items = Items::default();
        for (wing, entrance) in ENTRANCES {
            if from == Some(Screen::Pilots) && shared.course().page.wing() == wing {
                items.selected = items.len();
            }
            items = items.and(&[shared.career.first_to_do(wing).map(|_| entrance)], from);
        }
        Self(items.and(
            &[Some(lobby::ITEM), Some(hangar::ITEM), Some(options::ITEM), Some(motor_test::ITEM)],
            from,
        ))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Title(self.0.menu(shared))
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        None
    }
}

const ENTRANCES: [(Wing, Item); 3] = [
    (
        Wing::School,
        Item::Do("Flight school", "Earn your wings in three craft", |shared, _| {
            enter(Wing::School, shared)
        }),
    ),
    (
        Wing::FreeFlight,
        Item::Do("Free flight", "Explore, or practise landings", |shared, _| {
            enter(Wing::FreeFlight, shared)
        }),
    ),
    (
        Wing::Cannon,
        Item::Do("Cannon games", "Aim, fire, and be fired", |shared, _| {
            enter(Wing::Cannon, shared)
        }),
    ),
];

fn enter(wing: Wing, shared: &mut Shared) -> Transition {
    shared.course = shared.career.first_to_do(wing).unwrap_or(0);
    Transition::To(Screen::Pilots)
}
