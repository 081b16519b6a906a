//! Walls, roofs and decks, which may move.

use updraft_island::{PROP_UNIT_M, Solid};
use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::ground::Surface;

/// An upright box that is lent to a [`Terrain`](crate::terrain::Terrain). Its top is ground to land
/// on, and its sides and its underside stop craft, shots and cameras.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Structure {
    /// Its middle. Whoever owns it moves it before the step, so this is where the step leaves it.
    pub centre_m: Vec3,
    /// Half its size along its own right, forward and up.
    pub half_size_m: Vec3,
    /// The unit vector along which it faces on the map.
    pub forward: Vec2,
    /// How it moved in the step.
    pub velocity_mps: Vec3,
    /// What it is made of.
    pub surface: Surface,
}

impl Structure {
    /// A rough one that faces north and stands still.
    pub const fn still(centre_m: Vec3, half_size_m: Vec3) -> Self {
        let (forward, velocity_mps, surface) = (Vec2::Y, Vec3::ZERO, Surface::Rough);
        Self { centre_m, half_size_m, forward, velocity_mps, surface }
    }

    /// The box of one of the island's buildings.
    pub(crate) fn of_building(solid: &Solid) -> Self {
        let metres = |units: [i16; 3]| Vec3::from(units.map(f32::from)) * PROP_UNIT_M;
        let forward = Vec2::from(solid.forward.map(|part| f32::from(part.get())));
        let [centre_m, half_size_m] =
            [solid.centre, solid.half_size].map(|units| metres(units.map(|it| it.get())));
        Self { forward: forward * (1.0 / 16_384.0), ..Self::still(centre_m, half_size_m) }
    }

    /// The height of its top.
    pub fn top_m(&self) -> f32 {
        self.centre_m.z + self.half_size_m.z
    }

    /// Whether a place on the map is within its outline.
    pub fn covers(&self, place_m: Vec2) -> bool {
        let local_m = self.to_local(place_m.extend(0.0) - self.centre_m).abs();
        local_m.x <= self.half_size_m.x && local_m.y <= self.half_size_m.y
    }

    /// Whether its top was no higher than `level_m`, `ago_s` before it came to where it is.
    pub(crate) fn was_under(&self, level_m: f32, ago_s: f32) -> bool {
        self.top_m() - self.velocity_mps.z * ago_s <= level_m
    }

    /// Whether a ball overlaps it.
    pub fn overlaps(&self, centre_m: Vec3, radius_m: f32) -> bool {
        let local_m = self.to_local(centre_m - self.centre_m);
        self.outside_m(local_m).length_squared() < radius_m * radius_m
    }

    /// From its nearest point to a point in its own axes; zero for one inside it.
    pub(crate) fn outside_m(&self, local_m: Vec3) -> Vec3 {
        local_m - local_m.min(self.half_size_m).max(-self.half_size_m)
    }

    pub(crate) fn to_local(self, vector: Vec3) -> Vec3 {
        let level = vector.truncate();
        vec3(level.perp_dot(self.forward), level.dot(self.forward), vector.z)
    }

    pub(crate) fn to_world(self, local: Vec3) -> Vec3 {
        (self.forward * local.y - self.forward.perp() * local.x).extend(local.z)
    }
}
