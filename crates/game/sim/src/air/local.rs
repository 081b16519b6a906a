//! Winds that blow in one place.

use updraft_math::{Magnitude, Mat3, Vec3, min, vec3};

use super::share_of;
use crate::decay::snap_vector;

/// [`Profile::Plateau`] is at full strength out to here.
const PLATEAU_EDGE: f32 = 0.8;

/// Air that moves one way inside a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalWind {
    /// Where it blows.
    pub shape: Shape,
    /// How it weakens towards the edge.
    pub profile: Profile,
    /// Its velocity at full strength.
    pub velocity_mps: Vec3,
}

/// Where a local wind blows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A ball.
    Sphere {
        /// Its middle.
        centre_m: Vec3,
        /// Its radius.
        radius_m: f32,
    },
    /// A cylinder with flat ends. The wind weakens away from its axis, and not along it.
    Cylinder {
        /// The middle of one end.
        from_m: Vec3,
        /// The middle of the other.
        to_m: Vec3,
        /// Its radius.
        radius_m: f32,
    },
    /// A box. Its corners, outside the ellipsoid that fits in it, count as its edge.
    Box {
        /// Its middle.
        centre_m: Vec3,
        /// From its middle to its faces, along its own axes.
        half_size_m: Vec3,
        /// The rotation from its axes to the world.
        rotation: Mat3,
    },
}

/// The strength of a local wind by *q*, which is 0 in the middle and 1 at the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// 1.
    Even,
    /// 1 − *q*.
    Linear,
    /// 1 − *q*².
    Parabolic,
    /// 1 as far as *q* = 0.8, then a straight line to 0.
    #[default]
    Plateau,
}

impl LocalWind {
    /// The velocity that it gives the air at a point.
    pub fn velocity_at(&self, position_m: Vec3) -> Vec3 {
        let strength = self.shape.out(position_m).map_or(0.0, |out| self.profile.strength(out));
        snap_vector(self.velocity_mps * strength)
    }
}

impl Shape {
    /// The middle and the radius of a ball that holds it.
    pub fn ball_round(&self) -> (Vec3, f32) {
        match *self {
            Self::Sphere { centre_m, radius_m } => (centre_m, radius_m),
            Self::Cylinder { from_m, to_m, radius_m } => {
                (from_m.midpoint(to_m), 0.5 * (to_m - from_m).magnitude() + radius_m)
            }
            Self::Box { centre_m, half_size_m, .. } => (centre_m, half_size_m.magnitude()),
        }
    }

    /// How far out a point is, from 0 to 1, if it is inside.
    fn out(&self, position_m: Vec3) -> Option<f32> {
        let round = |offset_m: Vec3, radius_m: f32| {
            let distance_m = snap_vector(offset_m).magnitude();
            (distance_m <= radius_m).then(|| share_of(distance_m, radius_m))
        };
        match *self {
            Self::Sphere { centre_m, radius_m } => round(position_m - centre_m, radius_m),
            Self::Cylinder { from_m, to_m, radius_m } => {
                let (axis_m, offset_m) = (to_m - from_m, position_m - from_m);
                let along = share_of(offset_m.dot(axis_m), axis_m.length_squared());
                round(offset_m - axis_m * along, radius_m).filter(|_| (0.0..=1.0).contains(&along))
            }
            Self::Box { centre_m, half_size_m: half_m, rotation } => {
                let Vec3 { x, y, z } = (rotation.transpose() * (position_m - centre_m)).abs();
                let out = vec3(share_of(x, half_m.x), share_of(y, half_m.y), share_of(z, half_m.z));
                (out.x <= 1.0 && out.y <= 1.0 && out.z <= 1.0).then(|| min(1.0, out.magnitude()))
            }
        }
    }
}

impl Profile {
    fn strength(self, out: f32) -> f32 {
        match self {
            Self::Even => 1.0,
            Self::Linear => 1.0 - out,
            Self::Parabolic => 1.0 - out * out,
            Self::Plateau => min(1.0, (1.0 - out) / (1.0 - PLATEAU_EDGE)),
        }
    }
}
