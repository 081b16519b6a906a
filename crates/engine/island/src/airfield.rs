//! The runway.

use updraft_math::{Vec2, Vec3, sin_cos, vec2};

/// A level, rectangular runway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Airfield {
    /// The middle of the runway.
    pub centre_m: Vec2,
    /// Its height above the sea.
    pub height_m: f32,
    /// The take-off direction, left from north (+y).
    pub heading_rad: f32,
    /// The same direction as a unit vector.
    pub forward: Vec2,
    /// From end to end.
    pub length_m: f32,
    /// From edge to edge.
    pub width_m: f32,
}

impl Airfield {
    /// A runway from its middle, heading and size.
    pub fn new(centre_m: Vec3, heading_rad: f32, length_m: f32, width_m: f32) -> Self {
        let (sine, cosine) = sin_cos(heading_rad);
        let (height_m, forward) = (centre_m.z, vec2(-sine, cosine));
        Self { centre_m: centre_m.truncate(), height_m, heading_rad, forward, length_m, width_m }
    }

    /// A place as metres right of the centre line and metres ahead of the middle.
    pub fn to_local(&self, place_m: Vec2) -> Vec2 {
        let offset_m = place_m - self.centre_m;
        vec2(offset_m.perp_dot(self.forward), offset_m.dot(self.forward))
    }

    /// The inverse of [`Airfield::to_local`].
    pub fn to_world(&self, local_m: Vec2) -> Vec2 {
        self.centre_m - self.forward.perp() * local_m.x + self.forward * local_m.y
    }

    /// Whether a place is on the paving.
    pub fn contains(&self, place_m: Vec2) -> bool {
        let local_m = self.to_local(place_m).abs();
        local_m.x <= self.width_m / 2.0 && local_m.y <= self.length_m / 2.0
    }
}
