//! What medals and secrets have earned, and what earns the next.

use updraft_formats::sound::Tune;
use updraft_input::Click;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::intent::around;
use super::menu::{Item, Items, MenuRow, settings};
use super::{Foreground, Screen, Transition};
use crate::options::Group;
use crate::rewards::Reward;
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Hangar", "What you have earned", Screen::Hangar);

/// The music room's tunes.
const RECORDS: [(Tune, &str); 13] = [
    (Tune::Title, "Title"),
    (Tune::Gyrocopter, "Gyrocopter"),
    (Tune::Glider, "Glider"),
    (Tune::Belt, "Skybelt"),
    (Tune::Skydiver, "Skydive"),
    (Tune::Wings, "Wings"),
    (Tune::Boots, "Springheels"),
    (Tune::March, "Cannon"),
    (Tune::Halcyon, "Halcyon"),
    (Tune::Sirocco, "Sirocco"),
    (Tune::Frostholm, "Frostholm"),
    (Tune::Cinder, "Cinder"),
    (Tune::Giant, "The giant"),
];

fn record(shared: &Shared) -> usize {
    RECORDS.iter().position(|it| it.0 == shared.menu_tune).unwrap_or(0)
}

const MUSIC_ROOM: Item = Item::Own(
    |shared| {
        let is_open = shared.earnings.has(Reward::MusicRoom);
        let help = if is_open { "It plays on in the menus" } else { Reward::MusicRoom.terms() };
        MenuRow { label: "Music room", value: Some(RECORDS[record(shared)].1), help }
    },
    |shared, by| {
        let is_open = shared.earnings.has(Reward::MusicRoom);
        if is_open {
            shared.menu_tune = RECORDS[around(record(shared), by, RECORDS.len())].0;
        }
        shared.click = Some(if is_open { Click::Adjust } else { Click::Refuse });
    },
);

const NEXT: Item = Item::Own(
    |shared| {
        let next = shared.earnings.next().map(|reward| (reward.name(), reward.terms()));
        let (name, help) = next.unwrap_or(("Nothing", "You have earned it all"));
        MenuRow { label: "Next to earn", value: Some(name), help }
    },
    |_, _| {},
);

#[derive(Clone, Debug)]
pub(crate) struct Hangar(Items);

impl Conduct for Hangar {
    const FACTS: Facts = Facts::new("hangar", "Hangar");

    fn open(from: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        shared.review_earnings(world);
        let items =
            Items::new(&[Some(NEXT)], from).and(&const { settings(Group::Hangar, 2) }, from);
        Self(items.and(&[Some(MUSIC_ROOM)], from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.0.act_on_settings(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Card(self.0.menu(shared))
    }
}
