//! A baked level of a cannon game: where the guns stand, and what they fire at.

use heapless::{String, Vec};
use updraft_math::{Vec2, Vec3, sin_cos, vec3, wrap_angle};
use updraft_pack::Damaged;

use crate::task::wire::{self, Reader, Wire, choices, records};
use crate::task::{CraftKind, Giant, MOST_BRIEFING_BYTES, MOST_ISLAND_BYTES, MOST_TITLE_BYTES};

/// The most guns in a level.
pub const MOST_GUNS: usize = 4;
/// The most targets or beacons in a level.
pub const MOST_TARGETS: usize = 8;
/// How many kinds of shell the range has.
pub const SHELL_KINDS: usize = 3;
/// The longest name of a target.
pub const MOST_NAME_BYTES: usize = 12;
/// The longest name of a task.
pub const MOST_TASK_BYTES: usize = 32;
/// A gun's barrel turns about a point this far above the ground.
pub const PIVOT_HEIGHT_M: f32 = 3.2;
/// The length of every baked level.
pub const BAKED_BYTES: usize = 928;

/// The four ways to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The computer aims, and the player chooses what to fire and how.
    #[default]
    Range,
    /// The pilot is fired at targets, by hand.
    Cannonball,
    /// Guns take turns at each other.
    Duel,
    /// Shells light fires, and the pilot soars on them.
    Skyshot,
}

impl Kind {
    /// In the order of the menus.
    pub const ALL: [Self; 4] = [Self::Range, Self::Cannonball, Self::Duel, Self::Skyshot];

    /// What the menus call it.
    pub fn name(self) -> &'static str {
        ["Gunnery range", "Cannonball", "Duel", "Skyshot"][self as usize]
    }
}

/// What a target is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// A stack of powder kegs.
    #[default]
    Kegs,
    /// An armoured bunker.
    Bunker,
    /// A ship, which may be armoured.
    Ship,
    /// An upright disc that faces the gun, for a pilot to hit.
    Bullseye,
    /// A pile of wood to set alight.
    Beacon,
    /// A weak point of the giant's, which is drawn with the rest of it.
    WeakPoint,
}

/// Something to hit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// What the instruments call it.
    pub name: String<MOST_NAME_BYTES>,
    /// What it is.
    pub look: Look,
    /// Where its middle is, and how that moves.
    pub track: Track,
    /// A shot hits within this distance of its middle.
    pub radius_m: f32,
    /// A hit with less energy bounces off.
    pub armour_j: f32,
    /// When it is destroyed, so is every target this near, seen from above.
    pub blast_m: f32,
    /// The height of the thermal that a beacon makes.
    pub lift_m: f32,
    /// The wind while a pilot is fired at it.
    pub wind_mps: Vec2,
}

/// A level circle, or with no radius a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    /// Its middle.
    pub centre_m: Vec3,
    /// Its radius.
    pub radius_m: f32,
    /// How fast it is followed, anticlockwise from the east.
    pub turn_radps: f32,
}

impl Track {
    /// Whether what follows it moves.
    pub fn is_moving(&self) -> bool {
        self.radius_m > 0.0
    }

    /// The place on it at a time.
    #[inline(never)]
    pub fn at(&self, time_s: f32) -> Vec3 {
        if !self.is_moving() {
            return self.centre_m;
        }
        let (north, east) = sin_cos(wrap_angle(self.turn_radps * time_s));
        self.centre_m + vec3(east, north, 0.0) * self.radius_m
    }
}

/// What there is to fire on a range that is a puzzle, and the cheapest way to clear it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    /// How many there are of each kind of shell, the lightest first.
    pub shells: Vec<u8, SHELL_KINDS>,
    /// How many bags of powder there are.
    pub bags: u8,
    /// The shots that destroy every target with the fewest bags.
    pub solution: Vec<Move, MOST_TARGETS>,
}

impl Puzzle {
    /// The bags that the solution burns.
    pub fn par(&self) -> u8 {
        self.solution.iter().fold(0, |sum, it| sum.saturating_add(it.bags))
    }
}

/// One shot of a puzzle's solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// An index into the level's targets.
    pub target: u8,
    /// The kind of shell, from 0 for the lightest.
    pub shell: u8,
    /// The charge.
    pub bags: u8,
    /// Whether it takes the high arc.
    pub is_lob: bool,
    /// A bit for each target that it destroys.
    pub takes: u8,
}

/// One level. Its text is printable ASCII. It has a gun, and a target unless it is a duel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// What the menus call it.
    pub title: String<MOST_TITLE_BYTES>,
    /// What to do, in a sentence or two.
    pub briefing: String<MOST_BRIEFING_BYTES>,
    /// The name of its island in the pack.
    pub island: String<MOST_ISLAND_BYTES>,
    /// Which game it is a level of.
    pub kind: Kind,
    /// Its place among that game's levels, from 1.
    pub order: u8,
    /// The pivots of the guns: four in a duel, and otherwise one.
    pub guns_m: Vec<Vec3, MOST_GUNS>,
    /// What there is to hit.
    pub targets: Vec<Target, MOST_TARGETS>,
    /// The steady wind. A duel's changes, and has this speed at most.
    pub wind_mps: Vec2,
    /// On the range, the muzzle energy of all shots together that still earns full points.
    pub powder_j: f32,
    /// On a range that has one in place of that allowance, its puzzle.
    pub puzzle: Option<Puzzle>,
    /// On a range, the giant whose weak points are the targets: its knees, its key and its bell.
    pub giants: Vec<Giant, 1>,
    /// In Skyshot, the name in the pack of the task that follows the launch.
    pub task: String<MOST_TASK_BYTES>,
    /// In Skyshot, where that task lands.
    pub goal_m: Vec3,
    /// In Skyshot, what that task begins in.
    pub craft: CraftKind,
    /// In Skyshot, the first ring of a task that changes craft. The pilot is fired towards it.
    pub first_ring_m: Option<Vec3>,
    /// How many silver medals open it: in Skyshot, as many as that task asks for.
    pub silvers: u8,
    /// In Skyshot, how many shells there are.
    pub shells: u8,
    /// In Skyshot, how fast the pilot leaves the gun.
    pub launch_mps: f32,
}

impl Level {
    /// Whether it leads to a flight that changes craft.
    pub fn is_relay(&self) -> bool {
        self.first_ring_m.is_some()
    }

    /// Reads a baked level from the start of `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Damaged> {
        wire::read(bytes, BAKED_BYTES).filter(Self::is_playable).ok_or(Damaged("cannon level"))
    }

    /// The bytes that [`Level::parse`] reads.
    pub fn to_bytes(&self) -> [u8; BAKED_BYTES] {
        let mut bytes = [0; BAKED_BYTES];
        wire::write(self, &mut bytes);
        bytes
    }

    fn is_playable(&self) -> bool {
        self.targets.iter().all(|target| target.radius_m > 0.0)
            && self.puzzle.iter().all(|it| it.shells.is_full() && self.kind == Kind::Range)
            && (self.giants.is_empty() || self.targets.len() == 4)
            && match self.kind {
                Kind::Duel => self.guns_m.is_full(),
                _ => self.guns_m.len() == 1 && !self.targets.is_empty(),
            }
    }
}

records! {
    Level {
        title, briefing, island, kind, order, guns_m, targets, wind_mps, powder_j, puzzle, giants,
        task, goal_m, craft, first_ring_m, silvers, shells, launch_mps
    }
    Target { name, look, track, radius_m, armour_j, blast_m, lift_m, wind_mps }
    Puzzle { shells, bags, solution }
    Move { target, shell, bags, is_lob, takes }
    Track { centre_m, radius_m, turn_radps }
}

choices! {
    Kind { 0 Range, 1 Cannonball, 2 Duel, 3 Skyshot }
    Look { 0 Kegs, 1 Bunker, 2 Ship, 3 Bullseye, 4 Beacon, 5 WeakPoint }
}

#[cfg(test)]
mod tests {
    use core::iter::repeat_n;

    use super::*;

    fn words<const MOST: usize>() -> String<MOST> {
        repeat_n('a', MOST).collect()
    }

    fn fullest() -> Level {
        let track = Track { centre_m: vec3(1.0, 2.0, 3.0), radius_m: 4.0, turn_radps: 5.0 };
        let target = Target { name: words(), track, radius_m: 6.0, ..Target::default() };
        Level {
            title: words(),
            briefing: words(),
            island: words(),
            kind: Kind::Duel,
            guns_m: [Vec3::X; MOST_GUNS].into(),
            targets: repeat_n(target, MOST_TARGETS).collect(),
            task: words(),
            launch_mps: 7.0,
            ..Level::default()
        }
    }

    #[test]
    fn the_fullest_level_survives_baking() {
        let solution = [Move { bags: 2, ..Move::default() }; MOST_TARGETS].into();
        let puzzle = Some(Puzzle { shells: [1, 2, 3].into(), bags: 20, solution });
        let range = Level { kind: Kind::Range, guns_m: [Vec3::X].into(), puzzle, ..fullest() };
        for level in [fullest(), range] {
            assert_eq!(Level::parse(&level.to_bytes()), Ok(level));
        }
    }

    #[test]
    fn one_that_is_cut_short_or_cannot_be_played_is_refused() {
        assert!(Level::parse(&fullest().to_bytes()[..BAKED_BYTES - 1]).is_err());
        assert!(Level::parse(&Level::default().to_bytes()).is_err());
        assert!(Level::parse(&Level { guns_m: Vec::new(), ..fullest() }.to_bytes()).is_err());
    }
}
