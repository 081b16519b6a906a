//! An island's named places and its discoveries: what free flight finds, and the logbook lists.

use updraft_island::life::Actor;
use updraft_island::{Header, Island};
use updraft_math::Vec3;
use zerocopy::big_endian::{I16, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::task::{CraftKind, MOST_RIDDLE_BYTES, MOST_TITLE_BYTES};

/// The most places on an island, and the most discoveries. A save has a bit for each.
pub const MOST_FINDS: usize = 8;
/// The start of a baked island that holds both lists, however each is aligned.
pub const LORE_BYTES: usize = size_of::<Header>() + 2 * (16 + MOST_FINDS * size_of::<Find>());

/// One of an island's two lists of things to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    /// Places with a name, which are found by flying near.
    Places,
    /// Things that are hidden, each in its own way.
    Discoveries,
}

impl Chapter {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Places, Self::Discoveries];

    /// What follows the island's name in the name that its finds are saved under.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Places => "/places",
            Self::Discoveries => "/discoveries",
        }
    }

    /// The list, from a baked island.
    pub fn of<'a>(self, island: &Island<'a>) -> &'a [Find] {
        island.header.lore[self as usize].records(island.bytes).unwrap_or_default()
    }

    /// The same from its first [`LORE_BYTES`], which must start on a multiple of 4.
    pub fn in_start(self, bytes: &[u8]) -> &[Find] {
        let header = Header::ref_from_prefix(bytes).ok();
        header.and_then(|(it, _)| it.lore[self as usize].records(bytes)).unwrap_or_default()
    }
}

/// A place or a discovery.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Find {
    /// Where it is, in whole metres, unless an actor carries it.
    pub at_m: [I16; 3],
    /// It is found from within this.
    pub radius_m: U16,
    /// Bits such as [`Find::AT_NIGHT`].
    pub terms: u8,
    /// The troupe that carries it or has to be shot.
    pub troupe: u8,
    /// The only craft that can take it, and then the craft that it changes to. Each is 0 for none, or
    /// else one more than its [`CraftKind`].
    pub crafts: [u8; 2],
    /// In ASCII, and then zeroes.
    pub name: [u8; MOST_TITLE_BYTES],
    /// Likewise, what the logbook says of it until it is found.
    pub riddle: [u8; MOST_RIDDLE_BYTES],
}

impl Find {
    /// It is there only at night.
    pub const AT_NIGHT: u8 = 1;
    /// It is just above the first actor of its troupe.
    pub const CARRIED: u8 = 2;
    /// It is found by stirring its troupe with a shot, and in no other way.
    pub const SHOT: u8 = 4;

    /// Whether it has a term.
    pub fn has(&self, term: u8) -> bool {
        self.terms & term != 0
    }

    /// Where it is when life's clock reads `time_s`.
    #[inline(never)]
    pub fn place_m(&self, island: &Island, time_s: f32) -> Vec3 {
        let at_m = Vec3::from(self.at_m.map(|it| f32::from(it.get())));
        if !self.has(Self::CARRIED) {
            return at_m;
        }
        island.life.top_m(Actor { troupe: self.troupe, member: 0 }, time_s) + at_m
    }

    /// The only craft that can take it, if not all can.
    pub fn craft(&self) -> Option<CraftKind> {
        craft(self.crafts[0])
    }

    /// What it turns the craft into, if anything.
    pub fn becomes(&self) -> Option<CraftKind> {
        craft(self.crafts[1])
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        text(&self.name)
    }

    /// What the logbook says of it until it is found.
    pub fn riddle(&self) -> &str {
        text(&self.riddle)
    }
}

fn craft(byte: u8) -> Option<CraftKind> {
    CraftKind::ALL.get(usize::from(byte.checked_sub(1)?)).copied()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}
