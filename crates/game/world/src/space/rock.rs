//! A sweep against the triangles of caves and their crags.

use updraft_math::{Vec3, max, min};
use updraft_sim::ground::Surface;

use super::Sweep;
use super::convex::{Contact, TOUCHING_M};
use super::triangle;
use crate::cave::{is_ground, normal, surface};
use crate::terrain::Terrain;

/// The first rock that a move meets, and what it is made of. A move may leave rock that it starts
/// too near to, or a craft in a corner would never get out.
#[cold]
pub(super) fn contact(terrain: &Terrain, sweep: &Sweep) -> (Contact, Surface) {
    let (path_m, reach_m) = ([sweep.from_m, sweep.to_m], sweep.reach_m() + TOUCHING_M);
    let (low_m, high_m) = (sweep.from_m.min(sweep.to_m), sweep.from_m.max(sweep.to_m));
    let mut first = (Contact::NEVER, Surface::Rough);
    terrain.visit_faces(low_m - reach_m, high_m + reach_m, &mut |passage, bay, corner, face_m| {
        let normal = normal(face_m);
        let [from_m, to_m] = path_m.map(|at_m| normal.dot(at_m - face_m[0]));
        if min(from_m, to_m) > reach_m || max(from_m, to_m) < -reach_m {
            return;
        }
        let stands = is_ground(passage, bay, corner, face_m);
        let radius_m = if stands { sweep.radius_m } else { sweep.reach_m() };
        let contact = triangle::contact(face_m, path_m, radius_m);
        let leaves = contact.share == 0.0 && contact.normal.dot(sweep.to_m - sweep.from_m) > 0.0;
        if contact.share < first.0.share && !leaves {
            first = (contact, surface(passage, bay, corner));
        }
    });
    first
}

/// From the nearest rock to a point, or straight up by `within_m` if there is none so near.
#[cold]
pub(super) fn offset_m(terrain: &Terrain, point_m: Vec3, within_m: f32) -> Vec3 {
    let mut least_m = Vec3::Z * within_m;
    terrain.visit_faces(point_m - within_m, point_m + within_m, &mut |_, _, _, face_m| {
        let normal = normal(face_m);
        if normal.dot(point_m - face_m[0]).abs() < within_m {
            let offset_m = triangle::offset_m(face_m, normal, point_m);
            if offset_m.length_squared() < least_m.length_squared() {
                least_m = offset_m;
            }
        }
    });
    least_m
}
