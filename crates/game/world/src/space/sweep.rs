//! The question that space is asked, and its answer.

use updraft_math::{Vec3, clamp};
use updraft_sim::ground::Surface;

bitflags::bitflags! {
    /// The kinds of thing that a [`Sweep`] is to look for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Layers: u8 {
        /// The land and the sea.
        const LAND = 1;
        /// The task's pads, each a drum that reaches down to the land.
        const PADS = 2;
        /// The boxes round the island's buildings and landmarks.
        const BUILDINGS = 4;
        /// Every [`Structure`](crate::structure::Structure).
        const STRUCTURES = 8;
        /// The rock of caves, and of the crags round their mouths.
        const CAVES = 16;
        /// The boxes round what stands and hangs in caves.
        const FURNITURE = 32;
        /// Whatever has walls.
        const SOLIDS = Self::BUILDINGS.bits() | Self::STRUCTURES.bits() | Self::CAVES.bits()
            | Self::FURNITURE.bits();
    }
}

/// The straight move of a ball or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where its centre starts.
    pub from_m: Vec3,
    /// Where its centre would end.
    pub to_m: Vec3,
    pub(super) radius_m: f32,
    margin_m: f32,
    pub(super) duration_s: f32,
}

impl Sweep {
    /// A point's move, in an instant.
    pub const fn point(from_m: Vec3, to_m: Vec3) -> Self {
        Self::ball(from_m, to_m, 0.0)
    }

    /// A ball's.
    pub const fn ball(from_m: Vec3, to_m: Vec3, radius_m: f32) -> Self {
        Self { from_m, to_m, radius_m, margin_m: 0.0, duration_s: 0.0 }
    }

    /// Wider by `margin_m` against solids, and no wider against the ground. A structure that it
    /// starts above is ground, and so is a cave's floor.
    pub const fn with_margin(self, margin_m: f32) -> Self {
        Self { margin_m, ..self }
    }

    /// Made in the last `duration_s`, while structures were moving to where they are.
    pub const fn lasting(self, duration_s: f32) -> Self {
        Self { duration_s, ..self }
    }

    /// Where its centre is, `share` of the way along.
    pub fn at_m(&self, share: f32) -> Vec3 {
        self.from_m + (self.to_m - self.from_m) * share
    }

    /// Where its centre comes nearest to a point.
    pub fn nearest_m(&self, point_m: Vec3) -> Vec3 {
        let move_m = self.to_m - self.from_m;
        let share = (point_m - self.from_m).dot(move_m) / (move_m.length_squared() + 1e-6);
        if share < 1.0 { self.at_m(clamp(share, 0.0, 1.0)) } else { self.to_m }
    }

    /// The part of it that a solid lets it make. The ground cuts nothing off, so that whatever
    /// stands on the ground can be hit at its foot.
    pub fn short_of(self, hit: Option<&Hit>) -> Self {
        match hit {
            Some(hit) if hit.obstacle.is_solid() => Self { to_m: hit.place_m, ..self },
            _ => self,
        }
    }

    pub(super) fn reach_m(&self) -> f32 {
        self.radius_m + self.margin_m
    }
}

/// Something that can be hit, by its index in the list that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The land or the sea.
    Land,
    /// A pad.
    Pad(usize),
    /// One of the island's solids.
    Building(usize),
    /// A structure.
    Structure(usize),
    /// A cave, its crag or its furniture, and what that part of it is made of.
    Cave(Surface),
}

impl Obstacle {
    /// Whether it is in [`Layers::SOLIDS`].
    pub fn is_solid(self) -> bool {
        match self {
            Self::Land | Self::Pad(_) => false,
            Self::Building(_) | Self::Structure(_) | Self::Cave(_) => true,
        }
    }
}

/// The first thing that a [`Sweep`] meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the move it is, from 0 to 1.
    pub share: f32,
    /// Where the centre is then, to within 2 mm of touching.
    pub place_m: Vec3,
    /// The unit vector out of what was hit; straight up for a centre that started inside it.
    pub normal: Vec3,
    /// What was hit.
    pub obstacle: Obstacle,
    /// What that is made of.
    pub surface: Surface,
    /// How that moves.
    pub velocity_mps: Vec3,
}
