//! Where a moving ball first touches a convex shape.

use updraft_formats::task::Deck;
use updraft_math::{Magnitude, Vec2, Vec3, max};

use super::Sweep;
use crate::structure::Structure;

/// Anything nearer than this is touched. It is well above the rounding of a place on the map, so
/// nothing slips through a wall with no thickness or between two triangles.
pub(super) const TOUCHING_M: f32 = 0.002;
/// A face takes one stride. A graze takes most, and each of those quarters its gap.
const MOST_STRIDES: u8 = 20;

/// When and how a shape is touched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub share: f32,
    pub normal: Vec3,
}

impl Contact {
    /// Stands in for none. The optimiser would do arithmetic on the junk inside a `None`, and the
    /// console traps on that.
    pub const NEVER: Self = Self { share: 2.0, normal: Vec3::Z };

    pub fn happens(&self) -> bool {
        self.share < Self::NEVER.share
    }

    pub fn or_sooner(self, other: Self) -> Self {
        if other.share < self.share { other } else { self }
    }
}

/// `outside_m` leads from the shape's nearest point to a point. The whole shape lies beyond the
/// plane there, so the ball can always stride to that plane, and never steps over anything.
pub(super) fn approach(
    [from_m, to_m]: [Vec3; 2],
    radius_m: f32,
    outside_m: &dyn Fn(Vec3) -> Vec3,
) -> Contact {
    let (move_m, mut contact) = (to_m - from_m, Contact { share: 0.0, normal: Vec3::Z });
    for _ in 0..MOST_STRIDES {
        let offset_m = outside_m(from_m + move_m * contact.share);
        let distance_m = offset_m.magnitude();
        if distance_m > TOUCHING_M {
            contact.normal = offset_m * (1.0 / max(distance_m, TOUCHING_M));
        }
        let (gap_m, closing_m) = (distance_m - radius_m, -contact.normal.dot(move_m));
        if gap_m <= TOUCHING_M {
            break;
        }
        if closing_m * (1.0 - contact.share) < gap_m {
            return Contact::NEVER;
        }
        contact.share += gap_m / max(closing_m, TOUCHING_M);
    }
    contact
}

/// The move is taken as the box sees it, so the box's own speed is swept too.
pub(super) fn with_box(shape: &Structure, sweep: &Sweep, radius_m: f32) -> Contact {
    let earlier_m = shape.centre_m - shape.velocity_mps * sweep.duration_s;
    let path_m = [sweep.from_m - earlier_m, sweep.to_m - shape.centre_m];
    let path_m = path_m.map(|offset_m| shape.to_local(offset_m));
    let contact = approach(path_m, radius_m, &|local_m| shape.outside_m(local_m));
    Contact { normal: shape.to_world(contact.normal), ..contact }
}

pub(super) fn with_pad(pad: &Deck, sweep: &Sweep) -> Contact {
    approach([sweep.from_m - pad.centre_m, sweep.to_m - pad.centre_m], sweep.radius_m, &|local_m| {
        let level_m = local_m.truncate();
        let beyond_rim_m = max(level_m.magnitude() - pad.radius_m, 0.0);
        (level_m.direction_or(Vec2::ZERO) * beyond_rim_m).extend(max(local_m.z, 0.0))
    })
}
