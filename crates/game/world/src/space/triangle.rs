//! A ball against one triangle, whose corners go anticlockwise.

use updraft_math::{Vec3, min};

use super::Sweep;
use super::convex::{Contact, TOUCHING_M, approach};
use crate::cave::normal;

#[inline(never)]
pub(super) fn contact(face_m: &[Vec3; 3], path_m: [Vec3; 2], radius_m: f32) -> Contact {
    let normal = normal(face_m);
    let above_m = |point_m: Vec3| normal.dot(point_m - face_m[0]);
    if min(above_m(path_m[0]), above_m(path_m[1])) > radius_m + TOUCHING_M {
        return Contact::NEVER;
    }
    let contact = approach(path_m, radius_m, &|point_m| offset_m(face_m, normal, point_m));
    // Only a ball can rest on an edge.
    if radius_m > 0.0 { contact } else { Contact { normal, ..contact } }
}

/// From its nearest point to a point.
#[inline(never)]
pub(super) fn offset_m(&[a_m, b_m, c_m]: &[Vec3; 3], normal: Vec3, point_m: Vec3) -> Vec3 {
    let mut nearest = (normal * normal.dot(point_m - a_m), f32::MAX);
    for [from_m, to_m] in [[a_m, b_m], [b_m, c_m], [c_m, a_m]] {
        // Only an edge that the point lies beyond can be nearer than the face.
        if (to_m - from_m).cross(point_m - from_m).dot(normal) < 0.0 {
            let offset_m = point_m - Sweep::point(from_m, to_m).nearest_m(point_m);
            if offset_m.length_squared() < nearest.1 {
                nearest = (offset_m, offset_m.length_squared());
            }
        }
    }
    nearest.0
}
