//! Choosing what to play together.

use updraft_craft::Spec;
use updraft_input::Click;
use updraft_party::{Cup, Pastime, Skill};
use updraft_rumble::Buttons;
use updraft_wording::Tone;

use super::conduct::{Conduct, Facts, Guard};
use super::intent::around;
use super::loading::Destination;
use super::menu::{Item, Items, MenuRow};
use super::{Foreground, Screen, Transition};
use crate::catalogue::{Discipline, Page};
use crate::shared::{Home, Shared};
use crate::world::World;

const SKILLS: [(Skill, &str); 3] =
    [(Skill::Rookie, "Rookies"), (Skill::Steady, "Steady pilots"), (Skill::Ace, "Aces")];

const GAME: Item = Item::Own(
    |shared| {
        let pastime = shared.party.programme.pastime;
        let [name, rules] = pastime.map_or(["Cup", "Several games, and a podium"], Pastime::words);
        MenuRow { label: "Game", value: Some(name), help: obstacle(shared).unwrap_or(rules) }
    },
    |shared, by| {
        let programme = &mut shared.party.programme;
        let place = programme.pastime.map_or(Pastime::ALL.len(), |it| it as usize);
        programme.pastime = Pastime::ALL.get(around(place, by, Pastime::ALL.len() + 1)).copied();
        (programme.course, shared.click) = (0, Some(Click::Adjust));
    },
);

const COURSE: Item = Item::Own(
    |shared| {
        let programme = &shared.party.programme;
        let Some(pastime) = programme.pastime else {
            let events =
                ["3 events", "4 events", "5 events"][programme.cup_length - Cup::FEWEST_EVENTS];
            return MenuRow { label: "Course", value: Some(events), help: "They are drawn by lot" };
        };
        let course = shared.venue(pastime, programme.course).map(|it| shared.career.course(it));
        let help = match course.map(|it| it.discipline) {
            Some(Discipline::Craft(kind)) if pastime != Pastime::FreeFlight => {
                Spec::of(kind).short_name
            }
            _ => "Where to play",
        };
        MenuRow { label: "Course", value: Some(course.map_or("None", |it| &it.title)), help }
    },
    |shared, by| {
        let programme = &mut shared.party.programme;
        if let Some(pastime) = programme.pastime {
            let count = shared.career.catalogue.on(Page::for_pastime(pastime)).len();
            programme.course = around(programme.course, by, count.max(1));
        } else {
            let (least, count) = (Cup::FEWEST_EVENTS, Cup::MOST_EVENTS - Cup::FEWEST_EVENTS + 1);
            programme.cup_length = least + around(programme.cup_length - least, by, count);
        }
        shared.click = Some(Click::Adjust);
    },
);

const COMPUTERS: Item = Item::Own(
    |shared| {
        let count =
            ["No computer pilots", "1 computer pilot", "2 computer pilots", "3 computer pilots"];
        let [least, most] = shared.party.computer_limits(shared.party.programme.pastime);
        let help =
            if least < most { "They fill empty places" } else { "There is no choice in this game" };
        MenuRow { label: "Computers", value: Some(count[shared.party.computers()]), help }
    },
    |shared, by| {
        let party = &mut shared.party;
        let [least, most] = party.computer_limits(party.programme.pastime);
        if least < most {
            party.programme.computers =
                least + around(party.computers() - least, by, most - least + 1);
        }
        shared.click = Some(if least < most { Click::Adjust } else { Click::Refuse });
    },
);

const SKILL: Item = Item::Own(
    |shared| {
        let (_, name) = SKILLS[shared.party.programme.skill as usize];
        MenuRow { label: "Strength", value: Some(name), help: "How well the computer plays" }
    },
    |shared, by| {
        let skill = &mut shared.party.programme.skill;
        (*skill, shared.click) =
            (SKILLS[around(*skill as usize, by, SKILLS.len())].0, Some(Click::Adjust));
    },
);

/// Why the chosen game cannot be played, if it cannot.
fn obstacle(shared: &Shared) -> Option<&'static str> {
    match shared.party.programme.pastime {
        Some(pastime) if shared.venue(pastime, 0).is_none() => {
            Some("This cartridge has no course for it")
        }
        Some(pastime) => pastime.obstacle(&shared.party.people),
        None => shared.draw_cup().is_none().then_some("No game suits these players"),
    }
}

fn start(shared: &mut Shared, world: &mut World) -> Transition {
    if let Some(why) = obstacle(shared) {
        shared.notices.post("cannot-start", Tone::Warning, why);
        shared.click = Some(Click::Refuse);
        return Transition::Stay;
    }
    shared.party.cup = shared.draw_cup().filter(|_| shared.party.programme.pastime.is_none());
    next_event(shared, world)
}

/// Goes to the chosen game, or to the next of its cup.
pub(super) fn next_event(shared: &mut Shared, world: &mut World) -> Transition {
    shared.select_event();
    match shared.change_island(world) {
        true => Transition::To(Screen::Loading),
        false => Destination::Briefing.arrive(shared, world),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Programme(Items);

impl Conduct for Programme {
    const FACTS: Facts = Facts::new("programme", "Choose a game").home(Home::Title);

    fn open(from: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        shared.end_event();
        let items = [GAME, COURSE, COMPUTERS, SKILL, Item::Do("Start", "Off you all go", start)];
        Self(Items::new(&items.map(Some), from))
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if pressed.contains(Buttons::START) {
            shared.click = Some(Click::Choose);
            return start(shared, world);
        }
        self.0.act(pressed, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Programme(self.0.menu(shared))
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.0.selected, shared)
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Lobby)
    }
}
