//! The logbook: each island's places, discoveries and stars, with a riddle for each that is missing.

use heapless::{String, Vec};
use updraft_formats::lore::{Chapter, MOST_FINDS};
use updraft_formats::task::{
    MOST_ISLAND_BYTES, MOST_RIDDLE_BYTES, MOST_SECRETS, MOST_TITLE_BYTES, Task,
};
use updraft_input::Click;
use updraft_rumble::Buttons;
use updraft_wording::{Message, Tone};

use super::conduct::{Conduct, Facts, Guard};
use super::intent::{Intent, around, select};
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::career::lore_key;
use crate::catalogue::Page;
use crate::shared::Shared;
use crate::world::{Courses, World};

pub(super) const ITEM: Item =
    Item::Open("Logbook", "What you have found, and riddles", Screen::Journal);

const _: () = assert!(MOST_SECRETS <= MOST_FINDS);
const NO_RIDDLE: &str = "Nobody has a clue where this one is.";

/// What a page lists.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Topic {
    /// A list of the island with this index in the pack's directory.
    Lore(u16, Chapter),
    /// The stars of the free flight with this index in the catalogue.
    Stars(usize),
}

/// One thing to find.
#[derive(Clone, Debug, Default)]
pub struct JournalRow {
    /// What it is called.
    pub name: String<MOST_TITLE_BYTES>,
    /// Whether the player has found it. Until then its name is a secret.
    pub is_found: bool,
    riddle: String<MOST_RIDDLE_BYTES>,
}

/// One page of the logbook. It is read from the cartridge when it is turned to.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The file stem of its island.
    pub island: String<MOST_ISLAND_BYTES>,
    /// What it lists.
    pub heading: String<MOST_TITLE_BYTES>,
    /// Its rows, of which there may be none.
    pub rows: Vec<JournalRow, MOST_FINDS>,
    /// The index of the selected row.
    pub selected: usize,
    /// What to say of that row.
    pub words: Option<Message>,
    /// Its index among the topics, once one has been read.
    place: Option<usize>,
}

/// Every page that there may be: for each island that has a free flight, its two lists and its stars.
fn topics(shared: &Shared) -> impl Iterator<Item = Topic> + Clone {
    let catalogue = &shared.career.catalogue;
    let flights = catalogue.on(Page::FreeFlight);
    let on = move |island| flights.clone().filter(move |&it| catalogue.0[it].island == island);
    let firsts = catalogue.on(Page::FreeFlight).map(|it| (it, catalogue.0[it].island));
    firsts.flat_map(move |(index, island)| {
        let lists = Chapter::ALL.map(|chapter| Topic::Lore(island, chapter));
        let is_first = on(island).next() == Some(index);
        lists.into_iter().chain(on(island).map(Topic::Stars)).filter(move |_| is_first)
    })
}

impl Journal {
    /// Turns to the next page this way that lists anything.
    #[inline(never)]
    fn turn(&mut self, by: i8, shared: &Shared, world: &mut World) {
        let count = topics(shared).count();
        let here = Topic::Lore(shared.island, Chapter::Places);
        for _ in 0..count {
            let first = || topics(shared).position(|it| it == here).unwrap_or(0);
            let place = self.place.map_or_else(first, |place| around(place, by, count));
            self.place = Some(place);
            topics(shared).nth(place).into_iter().for_each(|it| self.read(it, shared, world));
            if !self.rows.is_empty() {
                break;
            }
        }
        self.selected = 0;
        self.word();
    }

    fn read(&mut self, topic: Topic, shared: &Shared, world: &mut World) {
        let island = match topic {
            Topic::Lore(island, _) => island,
            Topic::Stars(course) => shared.career.course(course).island,
        };
        self.island = fitted(world.pack.directory().all()[usize::from(island)].stem());
        self.rows.clear();
        match topic {
            Topic::Lore(island, chapter) => self.read_lore(island, chapter, shared, world),
            Topic::Stars(course) => self.read_stars(course, shared, world),
        }
    }

    #[inline(never)]
    fn read_lore(&mut self, island: u16, chapter: Chapter, shared: &Shared, world: &mut World) {
        let found = shared.career.save.finds(lore_key(&self.island, chapter));
        self.heading = fitted(match chapter {
            Chapter::Places => "Places",
            Chapter::Discoveries => "Discoveries",
        });
        world
            .pack
            .read_lore(island, chapter, &mut |find| self.add(find.name(), find.riddle(), found));
    }

    /// Out of line, since a task takes much of the stack.
    #[inline(never)]
    fn read_stars(&mut self, course: usize, shared: &Shared, world: &mut World) {
        let (course, task) = (shared.career.course(course), &mut Task::default());
        world.pack.read_task(course.entry, task);
        self.heading = course.title.clone();
        let found = shared.career.save.finds(course.key);
        task.secrets.iter().for_each(|it| self.add(&it.name, &it.riddle, found));
    }

    /// `found` has a bit for each row.
    fn add(&mut self, name: &str, riddle: &str, found: u8) {
        let is_found = found >> self.rows.len() & 1 != 0;
        let riddle = fitted(if riddle.is_empty() { NO_RIDDLE } else { riddle });
        self.rows.extend([JournalRow { name: fitted(name), is_found, riddle }]);
    }

    fn word(&mut self) {
        let row = self.rows.get(self.selected).filter(|it| !it.is_found || it.riddle != NO_RIDDLE);
        self.words = row.map(|it| Message::new(Tone::Neutral, it.riddle.as_str()));
    }
}

/// The baker has seen to it that each text fits.
fn fitted<const BYTES: usize>(text: &str) -> String<BYTES> {
    text.try_into().unwrap_or_default()
}

impl Conduct for Journal {
    const FACTS: Facts = Facts::new("logbook", "Logbook");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self::default()
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        let intent = Intent::of(pressed, shared);
        match intent {
            Intent::Move { down: 0, right } => {
                self.turn(right, shared, world);
                shared.click = Some(Click::Move);
            }
            Intent::Move { down, .. } if !self.rows.is_empty() => {
                let row = around(self.selected, down, self.rows.len());
                select(&mut self.selected, row, &mut shared.click);
                self.word();
            }
            Intent::Move { .. } | Intent::Choose | Intent::Go(_) => {}
        }
        intent.dismiss()
    }

    /// The first page is read here, since a screen that is opening is not lent the pack.
    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        if self.place.is_none() {
            self.turn(1, shared, world);
        }
        Transition::Stay
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Journal(self)
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(self.selected, shared)
    }
}
