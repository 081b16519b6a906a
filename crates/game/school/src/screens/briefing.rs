//! What to do, before a go begins.

use core::iter::successors;

use updraft_craft::Spec;
use updraft_flight::Flight;
use updraft_formats::task::{CraftKind, Light};
use updraft_rumble::Buttons;
use updraft_wording::{Message, Tone};

use super::conduct::{Conduct, Facts, Guard};
use super::intent::around;
use super::menu::{Item, Items, Menu, settings};
use super::results::tally;
use super::{Foreground, Screen, Transition, controls, instructor, journal};
use crate::options::{Group, Setting};
use crate::shared::{Home, Shared};
use crate::world::World;

const START: Item = Item::Do("Start", "Off you go", |shared, world| {
    shared.begin(world);
    Transition::Play
});

/// Any free flight can be flown in any open craft and at any hour, and keeps the same stars.
const FREE_CHOICES: [Item; 2] = [
    Item::Vary(
        "Craft",
        "Silver medals open more",
        |task| Spec::of(task.craft).short_name,
        |task, by, career| {
            let next = |&kind: &CraftKind| {
                Some(CraftKind::ALL[around(kind as usize, by, CraftKind::ALL.len())])
            };
            let mut others = successors(Some(task.craft), next).skip(1).take(CraftKind::ALL.len());
            task.craft = others.find(|&kind| career.is_craft_open(kind)).unwrap_or(task.craft);
        },
    ),
    Item::Vary(
        "Time",
        "Choose the time of day",
        |task| light_name(task.light),
        |task, by, _| task.light = LIGHTS[around(task.light as usize, by, LIGHTS.len())],
    ),
];
const LIGHTS: [Light; 3] = [Light::Day, Light::Dusk, Light::Night];

/// What a time of day is called.
pub(crate) fn light_name(light: Light) -> &'static str {
    match light {
        Light::Day => "Day",
        Light::Dusk => "Dusk",
        Light::Night => "Night",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Briefing {
    items: Items,
    words: Option<Message>,
}

impl Conduct for Briefing {
    const FACTS: Facts = Facts::new("briefing", "").home(Home::Briefing);

    fn open(from: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        if from.is_some() {
            // It has been read once already.
            shared.screen_steps = tally::SETTLED_STEPS;
        }
        let is_raced = shared.cannon.is_none() && shared.task.is_scored();
        let is_offered = |item: &Item| is_raced || !matches!(item, Item::Set(Setting::Ghost));
        let settings = const { settings(Group::Briefing, 3) }.map(|it| it.filter(is_offered));
        // After the instructor it is the player's turn, so Start stays selected.
        let items = Items::new(&[Some(START), is_raced.then_some(instructor::ITEM)], None);
        let is_free = shared.cannon.is_none() && !shared.task.is_scored();
        let items = items.and(&FREE_CHOICES.map(|it| is_free.then_some(it)), from);
        let items = items.and(&[is_free.then_some(journal::ITEM)], from);
        let items = items.and(&settings, from).and(&[Some(controls::ITEM)], from);
        let level = shared.level.as_ref();
        let words = level.map_or(shared.task.briefing.as_str(), |level| &level.briefing);
        Self { items, words: Some(Message::new(Tone::Neutral, words)) }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        Message::age(&mut self.words);
        self.items.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Briefing(Brief {
            title: shared.title(),
            words: self.words.as_ref(),
            flight: shared.cannon.is_none().then_some(&shared.attempt.scene.flight),
            menu: self.items.menu(shared),
        })
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Courses)
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.items.selected, shared)
    }

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.words.as_ref()
    }
}

/// A briefing to draw.
#[derive(Clone, Copy, Debug)]
pub struct Brief<'a> {
    /// The course's.
    pub title: &'a str,
    /// What to do.
    pub words: Option<&'a Message>,
    /// The flight to mark on the map. A cannon game has none.
    pub flight: Option<&'a Flight>,
    /// The ways on.
    pub menu: Menu<'a>,
}
