//! The runway's paving and paint, as meshes that lie on the ground.

use updraft_island::{Airfield, PROP_UNIT_M};
use updraft_math::{Vec2, Vec3, to_integer, vec2, vec3};

use crate::model::mesh::{self, Corner, Face, fan};

/// The asphalt texture's average colour.
pub const ASPHALT: Vec3 = Vec3::splat(0.44);
/// The paving overlaps the edge of the hole that the ground has for it.
const SHOULDER_M: f32 = 0.75;
const TEXELS_PER_M: f32 = 3.2;
/// Longer triangles would lose texture precision and bend the haze.
const SECTION_M: f32 = 60.0;
const WHITE: Vec3 = Vec3::splat(0.96);
const YELLOW: Vec3 = vec3(1.0, 0.82, 0.2);

pub fn paving(airfield: &Airfield) -> Vec<u8> {
    let half_width_m = airfield.width_m / 2.0 + SHOULDER_M;
    let faces = sections(airfield).flat_map(|[near_m, far_m]| {
        patch(airfield, vec2(-half_width_m, near_m), vec2(half_width_m, far_m), Vec3::ONE)
    });
    mesh::bake(faces, PROP_UNIT_M)
}

pub fn markings(airfield: &Airfield) -> Vec<u8> {
    let half_m = vec2(airfield.width_m, airfield.length_m) / 2.0;
    let mut faces = Vec::new();
    let mut paint = |from_m, to_m, colour| faces.extend(patch(airfield, from_m, to_m, colour));
    for [near_m, far_m] in sections(airfield) {
        for edge_m in [-1.0, 1.0].map(|side| side * (half_m.x - 1.5)) {
            paint(vec2(edge_m - 0.5, near_m), vec2(edge_m + 0.5, far_m), YELLOW);
        }
    }
    let dashes: i16 = to_integer((half_m.y - 45.0) / 30.0);
    for middle_m in (-dashes..=dashes).map(|dash| f32::from(dash) * 30.0) {
        paint(vec2(-0.5, middle_m - 8.0), vec2(0.5, middle_m + 8.0), WHITE);
    }
    for quarter in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        // Shares of the half width, and metres from the end.
        let mut bar = |[inner, outer]: [f32; 2], [near_m, far_m]: [f32; 2]| {
            let corner = |share: f32, in_m: f32| vec2(share * half_m.x, half_m.y - in_m) * quarter;
            paint(corner(inner, near_m), corner(outer, far_m), WHITE);
        };
        for key in [0.06, 0.26, 0.46, 0.66] {
            bar([key, key + 0.11], [4.0, 26.0]);
        }
        bar([0.3, 0.55], [105.0, 140.0]);
        bar([0.3, 0.38], [60.0, 76.0]);
        bar([0.47, 0.55], [60.0, 76.0]);
    }
    mesh::bake(faces, PROP_UNIT_M)
}

/// The near and far ends of each section, from the runway's middle.
fn sections(airfield: &Airfield) -> impl Iterator<Item = [f32; 2]> {
    let count = (airfield.length_m / SECTION_M).ceil();
    let along_m =
        move |joint: u8| (airfield.length_m + 2.0 * SHOULDER_M) * (f32::from(joint) / count - 0.5);
    (0..to_integer(count)).map(move |joint| [along_m(joint), along_m(joint + 1)])
}

/// A rectangle between two corners in the runway's axes.
fn patch(airfield: &Airfield, from_m: Vec2, to_m: Vec2, colour: Vec3) -> Vec<Face> {
    let (low_m, high_m) = (from_m.min(to_m), from_m.max(to_m));
    // Whole repeats are taken off, to keep the coordinates in range.
    let first_texel = (low_m * TEXELS_PER_M / 32.0).floor() * 32.0;
    let corner = |local_m: Vec2| Corner {
        texel: local_m * TEXELS_PER_M - first_texel,
        ..Corner::new(airfield.to_world(local_m).extend(airfield.height_m), Vec3::Z, colour)
    };
    fan(&[low_m, vec2(high_m.x, low_m.y), high_m, vec2(low_m.x, high_m.y)].map(corner)).collect()
}
