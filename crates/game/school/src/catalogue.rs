//! Every task and cannon level in the pack, in the order that the menus list them.

use core::ops::Range;

use heapless::{String, Vec};
use updraft_craft::Spec;
use updraft_formats::cannon;
use updraft_formats::lore::Chapter;
use updraft_formats::pack::{Kind, MOST_COURSES};
use updraft_formats::task::{Class, CraftKind, MOST_TITLE_BYTES, Task};
use updraft_pack::{Entry, Pack};
use updraft_party::Pastime;
use updraft_save::Key;

use crate::career::lore_key;
use crate::world::Courses;

/// A title menu item that leads to some [`Page`]s. They are in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wing {
    School,
    FreeFlight,
    Cannon,
    Together,
}

/// One list of courses. Saves keep the numbers of the school's classes, which come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Page {
    /// The school's first class.
    Beginner,
    /// Its second.
    ClassA,
    /// Its third.
    ClassB,
    /// Its last.
    PilotClass,
    /// Other ways to fly, which silver medals open.
    Extras,
    /// Flights that change craft, likewise.
    Relays,
    /// Fights, fires, rescues and chases, likewise.
    Adventures,
    /// Flights with no score.
    FreeFlight,
    /// Landings.
    Practice,
    /// Tasks that players have added.
    Own,
    /// The gunnery ranges.
    Gunnery,
    /// The pilot is the shot.
    Cannonball,
    /// Cannon, then glider.
    Skyshot,
    /// Guns against each other.
    Duel,
    /// Races for up to four. Like the pages below, it is reached only from Together.
    Races,
    /// Places for balloon fights.
    Arenas,
    /// Courses for a gunner and a glider.
    Crossings,
    /// Sky-diving contests.
    Jumps,
}

impl Page {
    pub(crate) const ALL: [Self; 18] = [
        Self::Beginner,
        Self::ClassA,
        Self::ClassB,
        Self::PilotClass,
        Self::Extras,
        Self::Relays,
        Self::Adventures,
        Self::FreeFlight,
        Self::Practice,
        Self::Own,
        Self::Gunnery,
        Self::Cannonball,
        Self::Skyshot,
        Self::Duel,
        Self::Races,
        Self::Arenas,
        Self::Crossings,
        Self::Jumps,
    ];

    /// Its heading.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "Beginner",
            Self::ClassA => "Class A",
            Self::ClassB => "Class B",
            Self::PilotClass => "Pilot class",
            Self::Extras => "Extras",
            Self::Relays => "Relays",
            Self::Adventures => "Adventures",
            Self::FreeFlight => "Free flight",
            Self::Practice => "Landing practice",
            Self::Own => "Your tasks",
            Self::Gunnery => "Gunnery",
            Self::Cannonball => "Cannonball",
            Self::Skyshot => "Skyshot",
            Self::Duel => "Duel",
            Self::Races => "Races",
            Self::Arenas => "Arenas",
            Self::Crossings => "Crossings",
            Self::Jumps => "Jumps",
        }
    }

    pub(crate) fn wing(self) -> Wing {
        match self {
            Self::Beginner | Self::ClassA | Self::ClassB | Self::PilotClass => Wing::School,
            Self::Extras | Self::Relays | Self::Adventures => Wing::School,
            Self::FreeFlight | Self::Practice | Self::Own => Wing::FreeFlight,
            Self::Gunnery | Self::Cannonball | Self::Skyshot | Self::Duel => Wing::Cannon,
            Self::Races | Self::Arenas | Self::Crossings | Self::Jumps => Wing::Together,
        }
    }

    /// The page whose courses a game is played on.
    pub(crate) fn for_pastime(pastime: Pastime) -> Self {
        match pastime {
            Pastime::Race => Self::Races,
            Pastime::Fight | Pastime::Leader => Self::Arenas,
            Pastime::FreeFlight => Self::FreeFlight,
            Pastime::Crossing => Self::Crossings,
            Pastime::Cannonball => Self::Cannonball,
            Pastime::Landing => Self::Practice,
            Pastime::Skydive => Self::Jumps,
            Pastime::Duel => Self::Duel,
        }
    }

    /// The game that its courses are made for, if they can only be played together.
    pub fn pastime(self) -> Option<Pastime> {
        let is_its = |it: &Pastime| self.wing() == Wing::Together && Self::for_pastime(*it) == self;
        Pastime::ALL.into_iter().find(is_its)
    }

    /// The number of its class in the school, from 0.
    pub(crate) fn class(self) -> Option<u8> {
        (self <= Self::PilotClass).then_some(self as u8)
    }

    fn of(class: Class) -> Option<Self> {
        match class {
            Class::Beginner => Some(Self::Beginner),
            Class::A => Some(Self::ClassA),
            Class::B => Some(Self::ClassB),
            Class::Pilot => Some(Self::PilotClass),
            Class::Extra => Some(Self::Extras),
            Class::Relay => Some(Self::Relays),
            Class::Adventure => Some(Self::Adventures),
            Class::Free => Some(Self::FreeFlight),
            Class::Practice => Some(Self::Practice),
            Class::Own => Some(Self::Own),
            Class::Race => Some(Self::Races),
            Class::Arena => Some(Self::Arenas),
            Class::Crossing => Some(Self::Crossings),
            Class::Jump => Some(Self::Jumps),
            Class::None => None,
        }
    }
}

/// What a course is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Discipline {
    /// A craft.
    Craft(CraftKind),
    /// A cannon.
    Cannon,
}

impl Discipline {
    /// What a save calls it, if it has classes in the school: a number below
    /// [`Save::MOST_CRAFT`](updraft_save::Save::MOST_CRAFT) that never changes.
    pub(crate) fn school_number(self) -> Option<u8> {
        match self {
            Self::Craft(kind) => Spec::of(kind).school_number,
            Self::Cannon => None,
        }
    }
}

/// A task or a cannon level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// What the menus call it.
    pub title: String<MOST_TITLE_BYTES>,
    /// Where they list it.
    pub page: Page,
    /// What it is played with.
    pub discipline: Discipline,
    /// A duel has a winner, and no score to keep.
    pub is_duel: bool,
    /// How many of the school's tasks need silver or better to open it.
    pub silvers: u8,
    order: u8,
    /// How many things a free flight hides.
    pub(crate) secrets: u8,
    /// Its index in the pack's directory, and its island's.
    pub(crate) entry: u16,
    pub(crate) island: u16,
    /// What its score is saved under.
    pub(crate) key: Key,
    /// What its island's places and discoveries are saved under.
    pub(crate) lore_keys: [Key; 2],
}

/// What there is to play. It starts with a task.
#[derive(Clone, Debug)]
pub struct Catalogue(pub(crate) Vec<Course, MOST_COURSES>);

impl Catalogue {
    /// Reads the start of every task and level, and the whole of each free flight.
    #[inline(never)]
    pub fn read(pack: &mut dyn Pack) -> Self {
        let mut courses = Vec::<Course, MOST_COURSES>::new();
        for index in (0..).take(pack.directory().all().len()) {
            let entry = pack.directory().all()[usize::from(index)];
            let Some(course) = Course::read(pack, index, &entry) else { continue };
            // The directory is in order of name, which settles ties.
            let place = courses.partition_point(|it| it.rank() <= course.rank());
            courses.insert(place, course).expect("the baker limits the courses");
        }
        assert!(courses.first().is_some_and(|it| it.discipline != Discipline::Cannon), "no task");
        Self::count_secrets(&mut courses, pack);
        Self(courses)
    }

    #[inline(never)]
    fn count_secrets(courses: &mut [Course], pack: &mut dyn Pack) {
        let mut task = Task::default();
        for course in courses.iter_mut().filter(|course| course.page == Page::FreeFlight) {
            pack.read_task(course.entry, &mut task);
            course.secrets = task.secrets.len().to_le_bytes()[0];
        }
    }

    /// The directory's index of the island that the game starts on.
    pub fn first_island(&self) -> u16 {
        self.0[0].island
    }

    /// The index of the course that has this index in the pack's directory.
    pub(crate) fn index_of(&self, entry: u16) -> Option<usize> {
        self.0.iter().position(|course| course.entry == entry)
    }

    /// The indices of the courses on a page.
    pub(crate) fn on(&self, page: Page) -> Range<usize> {
        self.0.partition_point(|it| it.page < page)..self.0.partition_point(|it| it.page <= page)
    }

    /// Likewise in a wing.
    pub(crate) fn in_wing(&self, wing: Wing) -> Range<usize> {
        let start = self.0.partition_point(|it| it.page.wing() < wing);
        start..self.0.partition_point(|it| it.page.wing() <= wing)
    }

    /// The pages of a wing that have any courses.
    pub(crate) fn pages(&self, wing: Wing) -> impl Iterator<Item = Page> + Clone {
        let is_listed = move |page: &Page| page.wing() == wing && !self.on(*page).is_empty();
        Page::ALL.into_iter().filter(is_listed)
    }
}

impl Course {
    fn read(pack: &mut dyn Pack, index: u16, entry: &Entry) -> Option<Self> {
        let mut is_duel = false;
        let silvers;
        let (title, island, page, discipline, order) = if entry.is(Kind::Task) {
            let it = pack.summary(index);
            silvers = it.silvers;
            (it.title, it.island, Page::of(it.class)?, Discipline::Craft(it.craft), it.order)
        } else if entry.is(Kind::Cannon) {
            let it = pack.level(index);
            (is_duel, silvers) = (it.kind == cannon::Kind::Duel, it.silvers);
            let (page, order) = match it.kind {
                cannon::Kind::Range if !it.giants.is_empty() => (Page::Adventures, it.order),
                cannon::Kind::Range => (Page::Gunnery, it.order),
                cannon::Kind::Duel => (Page::Duel, it.order),
                cannon::Kind::Cannonball => (Page::Cannonball, it.order),
                cannon::Kind::Skyshot if it.is_relay() => (Page::Relays, it.order),
                cannon::Kind::Skyshot => (Page::Skyshot, it.order),
            };
            (it.title, it.island, page, Discipline::Cannon, order)
        } else {
            return None;
        };
        let lore_keys = Chapter::ALL.map(|chapter| lore_key(&island, chapter));
        let island = pack.directory().index(Kind::Island, &island).expect("the island is baked");
        let (key, secrets, entry) = (Key::of(entry.stem()), 0, index);
        Some(Self {
            title,
            page,
            discipline,
            is_duel,
            silvers,
            order,
            secrets,
            entry,
            island,
            key,
            lore_keys,
        })
    }

    fn rank(&self) -> (Page, Discipline, u8) {
        (self.page, self.discipline, self.order)
    }
}
