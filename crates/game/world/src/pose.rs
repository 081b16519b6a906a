//! Where something is, and which way it faces.

use updraft_math::{Magnitude, Mat3, Vec3, cosmetic_direction};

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

    /// Moved along its own axes.
    #[inline(never)]
    pub fn moved(&self, by_m: Vec3) -> Self {
        Self { position_m: self.position_m + self.rotation * by_m, ..*self }
    }

    /// Turned anticlockwise about one of its own axes: 0 for x, 1 for y or 2 for z. The angle is
    /// rough, so this is only for show.
    #[inline(never)]
    pub fn turned(&self, axis: usize, angle_rad: f32) -> Self {
        let way = cosmetic_direction(angle_rad);
        let Mat3 { x_axis, y_axis, z_axis } = self.rotation;
        let mut axes = [x_axis, y_axis, z_axis];
        let (from, to) = ((axis + 1) % 3, (axis + 2) % 3);
        (axes[from], axes[to]) =
            (axes[from] * way.x + axes[to] * way.y, axes[to] * way.x - axes[from] * way.y);
        Self { rotation: Mat3::from_cols(axes[0], axes[1], axes[2]), ..*self }
    }

    /// Stretched along its own axes.
    #[inline(never)]
    pub fn scaled(&self, by: Vec3) -> Self {
        let Mat3 { x_axis, y_axis, z_axis } = self.rotation;
        Self { rotation: Mat3::from_cols(x_axis * by.x, y_axis * by.y, z_axis * by.z), ..*self }
    }
}
