//! A ball of air that is known to hold no building.

use updraft_math::Vec3;

use crate::terrain::Terrain;

/// Holds a quarter of a second's flying at the gyrocopter's top speed, and the camera behind it.
const RADIUS_M: f32 = 44.0;

/// One search for buildings, kept so that the next few steps need none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    centre_m: Vec3,
    is_clear: bool,
}

impl Clearing {
    /// Knows nothing.
    pub const NONE: Self = Self { centre_m: Vec3::ZERO, is_clear: false };

    /// Searches round a point.
    pub fn round(centre_m: Vec3, terrain: &Terrain) -> Self {
        Self { centre_m, is_clear: !terrain.space().is_among_buildings(centre_m, RADIUS_M) }
    }

    /// Where it searched.
    pub fn centre_m(&self) -> Vec3 {
        self.centre_m
    }

    /// Whether it found nothing.
    pub fn is_clear(&self) -> bool {
        self.is_clear
    }

    pub(super) fn holds(&self, centre_m: Vec3, radius_m: f32) -> bool {
        let room_m = RADIUS_M - radius_m;
        self.is_clear && room_m > 0.0 && centre_m.distance_squared(self.centre_m) <= room_m * room_m
    }
}
