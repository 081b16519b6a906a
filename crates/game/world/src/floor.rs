//! What a craft can stand on, and where it may land.

use updraft_formats::task::{Deck, Task};
use updraft_math::{Magnitude, Vec2, Vec3, max};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

use crate::cave::CaveStyle;
use crate::step::STEP_S;
use crate::structure::Structure;
use crate::terrain::Terrain;

/// A level disc to stand on, where it is in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    /// The middle of its top.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
    /// How it moved in the step.
    pub velocity_mps: Vec3,
}

impl Slab {
    /// Stands in for none, under the sea. The optimiser would do arithmetic on the junk inside a
    /// `None`, and the console traps on that.
    pub const SUNKEN: Self = Self::still(Vec3::NEG_Z, 0.0);

    /// One that goes nowhere.
    pub const fn still(centre_m: Vec3, radius_m: f32) -> Self {
        Self { centre_m, radius_m, velocity_mps: Vec3::ZERO }
    }

    /// A pad's top, when the flight's clock reads `time_s`.
    pub fn of(pad: &Deck, terrain: &Terrain, time_s: f32) -> Self {
        let centre_m = pad.middle_m(terrain.life(), time_s);
        let velocity_mps =
            (centre_m - pad.middle_m(terrain.life(), time_s - STEP_S)) * (1.0 / STEP_S);
        Self { centre_m, radius_m: pad.radius_m, velocity_mps }
    }

    /// Whether a place on the map is on it.
    pub fn contains(&self, place_m: Vec2) -> bool {
        place_m.distance_squared(self.centre_m.truncate()) <= self.radius_m * self.radius_m
    }
}

/// A place to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The island's runway.
    Runway,
    /// The task's pad with this index.
    Pad(usize),
}

impl Site {
    /// The one that a place is on, when the flight's clock reads `time_s`.
    pub fn at(place_m: Vec2, time_s: f32, task: &Task, terrain: &Terrain) -> Option<Self> {
        let is_on = |pad: &Deck| {
            Slab::still(pad.middle_m(terrain.life(), time_s), pad.radius_m).contains(place_m)
        };
        let pad = task.pads.iter().position(is_on).map(Self::Pad);
        let is_on_runway = || has_runway(task) && terrain.airfield().contains(place_m);
        pad.or_else(|| is_on_runway().then_some(Self::Runway))
    }

    /// The one whose middle is nearest to a place.
    pub fn nearest(place_m: Vec2, time_s: f32, task: &Task, terrain: &Terrain) -> Self {
        let pads = (0..task.pads.len()).map(Self::Pad);
        let distance_m2 =
            |site: &Self| site.centre_m(time_s, task, terrain).truncate().distance_squared(place_m);
        least(pads.chain(has_runway(task).then_some(Self::Runway)), distance_m2)
            .unwrap_or(Self::Runway)
    }

    /// Its middle.
    pub fn centre_m(self, time_s: f32, task: &Task, terrain: &Terrain) -> Vec3 {
        match self {
            Self::Runway => terrain.airfield().centre_m.extend(terrain.airfield().height_m),
            Self::Pad(index) => task.pads[index].middle_m(terrain.life(), time_s),
        }
    }
}

fn has_runway(task: &Task) -> bool {
    task.lands_on_runway || task.pads.is_empty()
}

/// The item with the least measure. No measure may be negative, so that its bits are in order.
pub fn least<T>(items: impl Iterator<Item = T>, measure: impl Fn(&T) -> f32) -> Option<T> {
    items.min_by_key(|item| measure(item).to_bits())
}

/// What is below a craft, for the many points of it that its physics tests in a step.
///
/// It answers as [`Space::below`](crate::space::Space::below) does from the craft's height, but at
/// once, and without buildings. For a craft that stands on those, the roof under it is the pad.
#[derive(Clone, Copy, Debug)]
pub struct Floor<'a> {
    /// The island.
    pub terrain: &'a Terrain<'a>,
    /// The one pad, perch or roof that is near enough to matter.
    pub pad: Slab,
    /// The craft's height above the sea. Whatever structure is higher is a wall or a ceiling, and so is
    /// the land over a cave.
    pub level_m: f32,
}

impl<'a> Floor<'a> {
    /// The floor under a point, when the flight's clock reads `time_s`.
    pub fn near(point_m: Vec3, time_s: f32, task: &Task, terrain: &'a Terrain<'a>) -> Self {
        let middle_m = |pad: &Deck| pad.middle_m(terrain.life(), time_s);
        let beyond_rim_m = |pad: &&Deck| {
            let beyond_m = (middle_m(pad) - point_m).truncate().magnitude() - pad.radius_m;
            max(beyond_m, 0.0)
        };
        let is_under = |pad: &&Deck| {
            middle_m(pad).z < point_m.z || !pad.is_raised && terrain.vault(point_m).is_none()
        };
        let pads = task.pads.iter().filter(is_under);
        let pad =
            least(pads, beyond_rim_m).map_or(Slab::SUNKEN, |it| Slab::of(it, terrain, time_s));
        Self { terrain, pad, level_m: point_m.z }
    }

    /// The height of the roof, the pad, the land or the sea; cheaper than [`Ground::at`].
    #[inline(never)]
    pub fn height_m(&self, place_m: Vec2) -> f32 {
        self.roof(place_m).map_or_else(|| self.open_m(place_m), Structure::top_m)
    }

    fn open_m(&self, place_m: Vec2) -> f32 {
        max(self.terrain.ground_m(place_m.extend(self.level_m)), self.deck_m(place_m))
    }

    fn deck_m(&self, place_m: Vec2) -> f32 {
        if self.pad.contains(place_m) { self.pad.centre_m.z } else { Slab::SUNKEN.centre_m.z }
    }

    /// The structure whose top is the floor at a place, if any is.
    #[inline]
    fn roof(&self, place_m: Vec2) -> Option<&'a Structure> {
        if self.terrain.structures().is_empty() { None } else { self.find_roof(place_m) }
    }

    #[cold]
    fn find_roof(&self, place_m: Vec2) -> Option<&'a Structure> {
        let mut highest = (None, self.open_m(place_m));
        for it in self.terrain.structures() {
            if it.top_m() > highest.1 && it.was_under(self.level_m, STEP_S) && it.covers(place_m) {
                highest = (Some(it), it.top_m());
            }
        }
        highest.0
    }
}

impl Ground for Floor<'_> {
    #[inline(never)]
    fn at(&self, place_m: Vec2) -> GroundPoint {
        if let Some(roof) = self.roof(place_m) {
            return GroundPoint { height_m: roof.top_m(), normal: Vec3::Z, surface: roof.surface };
        }
        let (point_m, height_m) = (place_m.extend(self.level_m), self.deck_m(place_m));
        let land = match self.terrain.is_over_cave(point_m) {
            true => self.terrain.ground_for(point_m),
            false => self.terrain.at(place_m),
        };
        if height_m < land.height_m {
            return land;
        }
        GroundPoint { height_m, normal: Vec3::Z, surface: Surface::Runway }
    }

    fn height_m(&self, place_m: Vec2) -> f32 {
        Floor::height_m(self, place_m)
    }

    fn is_gentle(&self, place_m: Vec2) -> bool {
        // A cave's floor is dear to ask about, and only a sea cave has steep banks.
        let vault = self.terrain.vault(place_m.extend(self.level_m));
        vault.is_some_and(|it| it.passage.cave.style() != CaveStyle::Sea)
    }

    fn velocity_mps(&self, place_m: Vec2) -> Vec3 {
        let deck_mps = if self.pad.contains(place_m) { self.pad.velocity_mps } else { Vec3::ZERO };
        self.roof(place_m).map_or(deck_mps, |roof| roof.velocity_mps)
    }
}
