//! Where something is, and which way it faces.

use updraft_math::{Magnitude, Mat3, Vec3};

/// A place and a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where it is.
    pub position_m: Vec3,
    /// Its right, forward and up, as columns.
    pub rotation: Mat3,
}

impl Pose {
    /// The pose `share` of the way to a nearby one.
    pub fn blend(&self, to: &Self, share: f32) -> Self {
        let forward = self.rotation.y_axis.lerp(to.rotation.y_axis, share);
        let up = self.rotation.z_axis.lerp(to.rotation.z_axis, share);
        Self::facing(self.position_m.lerp(to.position_m, share), forward, up)
    }

    /// At a place, looking along `forward` and rolled as near to `up` as that allows.
    pub fn facing(position_m: Vec3, forward: Vec3, up: Vec3) -> Self {
        let forward = forward.direction_or(Vec3::Y);
        let right = forward.cross(up).direction_or(Vec3::X);
        Self { position_m, rotation: Mat3::from_cols(right, forward, right.cross(forward)) }
    }
}
