//! What a craft can touch.

use updraft_math::{Vec2, Vec3};

/// What the ground is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Paved and level.
    Runway,
    /// Any other dry land, or ice on the sea.
    Rough,
    /// The sea, whose surface is at height 0.
    Water,
    /// Molten rock.
    Lava,
}

impl Surface {
    /// Whether the least touch of it wrecks a craft.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }
}

/// The ground under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundPoint {
    /// Height above the sea.
    pub height_m: f32,
    /// The upward unit normal.
    pub normal: Vec3,
    /// What it is made of.
    pub surface: Surface,
}

/// What is under a craft, defined everywhere: the land, the sea, or a deck or roof below it.
pub trait Ground {
    /// The ground at a place on the map.
    fn at(&self, place_m: Vec2) -> GroundPoint;

    /// Its height there, which is all that a craft in the air needs and may be quicker to find.
    fn height_m(&self, place_m: Vec2) -> f32 {
        self.at(place_m).height_m
    }

    /// Whether it is known to be no steeper than 60° anywhere near a place, which spares a craft
    /// that is a little above it from feeling for it.
    fn is_gentle(&self, _place_m: Vec2) -> bool {
        false
    }

    /// How it moves there, as a ship's deck does. It has already made this step's move.
    fn velocity_mps(&self, _place_m: Vec2) -> Vec3 {
        Vec3::ZERO
    }
}

/// Moves a craft that stands on the ground to where the ground went, and returns how fast that was.
pub(crate) fn ride(position_m: &mut Vec3, ground: &(impl Ground + ?Sized), dt_s: f32) -> Vec3 {
    let ground_mps = ground.velocity_mps(position_m.truncate());
    *position_m += ground_mps * dt_s;
    ground_mps
}
