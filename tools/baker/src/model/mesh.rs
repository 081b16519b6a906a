//! Triangles in metres, on their way to a baked mesh.

use std::collections::HashMap;

use updraft_geometry::{Vertex, bake_mesh};
use updraft_math::{Magnitude, Vec2, Vec3, round_to_integer};

use crate::value::colour_bytes;

/// A texel in the facades' blank pattern.
pub const BLANK_TEXEL: Vec2 = Vec2::splat(8.0);

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position_m: Vec3,
    pub normal: Vec3,
    pub colour: Vec3,
    pub opacity: f32,
    pub texel: Vec2,
    /// See [`Vertex::morph`].
    pub morph: i8,
}

impl Corner {
    pub fn new(position_m: Vec3, normal: Vec3, colour: Vec3) -> Self {
        Self { position_m, normal, colour, opacity: 1.0, texel: BLANK_TEXEL, morph: 0 }
    }
}

/// Anticlockwise from the front.
pub type Face = [Corner; 3];

/// Cuts a convex outline into faces, leaving out those with no area.
pub fn fan(outline: &[Corner]) -> impl Iterator<Item = Face> {
    let faces = outline.windows(2).skip(1).map(|pair| [outline[0], pair[0], pair[1]]);
    faces.filter(|face| area_vector(face.map(|corner| corner.position_m)).length_squared() > 1e-12)
}

/// The corners of a flat, convex outline.
pub fn flat(outline_m: &[Vec3], colour: Vec3) -> Vec<Corner> {
    let areas = outline_m.windows(2).map(|pair| area_vector([outline_m[0], pair[0], pair[1]]));
    let normal = areas.sum::<Vec3>().direction_or(Vec3::Z);
    outline_m.iter().map(|&position_m| Corner::new(position_m, normal, colour)).collect()
}

pub fn centroid_m(face: &Face) -> Vec3 {
    face.iter().map(|corner| corner.position_m).sum::<Vec3>() / 3.0
}

/// The unit vector out of a face's front.
pub fn facing(face_m: [Vec3; 3]) -> Vec3 {
    area_vector(face_m).direction_or(Vec3::Z)
}

/// Bakes faces in order, merging the corners that come out the same.
pub fn bake(faces: impl IntoIterator<Item = Face>, unit_m: f32) -> Vec<u8> {
    let vertex = |corner: Corner| {
        let [red, green, blue] = colour_bytes(corner.colour);
        Vertex {
            position: (corner.position_m / unit_m).to_array().map(round_to_integer),
            normal: (corner.normal * 127.0).to_array().map(round_to_integer),
            morph: corner.morph,
            colour: [red, green, blue, round_to_integer(corner.opacity * 255.0)],
            texel: (corner.texel * 32.0).to_array().map(round_to_integer),
        }
    };
    bake_vertices(faces.into_iter().map(|face| face.map(vertex)))
}

/// Like [`bake`], for faces that are in a vertex's own units.
pub fn bake_vertices(faces: impl Iterator<Item = [Vertex; 3]>) -> Vec<u8> {
    let mut vertices = Vec::new();
    let mut known = HashMap::new();
    let mut index = |vertex: Vertex| {
        *known.entry(vertex).or_insert_with(|| {
            vertices.push(vertex);
            u16::try_from(vertices.len() - 1).unwrap_or(u16::MAX)
        })
    };
    let triangles: Vec<_> = faces.map(|face| face.map(&mut index)).collect();
    bake_mesh(&vertices, &triangles)
}

fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
