//! Solid shapes, baked once into the form that the microcode reads.

use updraft_geometry::{Vertex, bake_mesh_into};
use updraft_math::{Magnitude, Vec2, Vec3, max, nearest};

use crate::colour::{self, Colour};
use crate::{Assets, Texture};

/// Positions are whole numbers to the microcode. A model's furthest is this one.
const REACH_UNITS: f32 = 16_384.0;
const LEAST_REACH_M: f32 = 0.01;
/// Polygons are baked in groups with up to this many corners.
const GROUP_CORNERS: usize = 120;

/// A corner of one of a model's polygons.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// In metres from the model's origin.
    pub position: Vec3,
    /// The way that the surface faces here, which decides how much sun it gets.
    pub normal: Vec3,
    /// The place on the texture, from (0, 0) at its top left to (1, 1) at its bottom right.
    /// Beyond that it repeats, for up to 512 texels each way.
    pub texture_place: Vec2,
    /// The surface's colour, which tints the texture.
    pub colour: Colour,
}

/// A shape that is ready to draw. It is cheap to copy.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub(crate) mesh: &'static [u8],
    pub(crate) metres_per_unit: f32,
    pub(crate) texture: Option<Texture>,
}

impl Assets {
    /// Makes a model of triangles, quadrilaterals or any other convex polygons. Each is seen only
    /// from the side on which its corners run anticlockwise.
    ///
    /// # Panics
    ///
    /// If it does not fit.
    pub fn model<const CORNERS: usize>(
        &mut self,
        polygons: &[[Corner; CORNERS]],
        texture: Option<Texture>,
    ) -> Model {
        const { assert!(CORNERS >= 3 && CORNERS <= GROUP_CORNERS, "a polygon has 3 to 120 corners") }
        let coordinates = polygons.as_flattened().iter().flat_map(|it| it.position.to_array());
        let metres_per_unit = coordinates.map(f32::abs).fold(LEAST_REACH_M, max) / REACH_UNITS;
        let texels = Vec2::from(texture.map_or([0.0; 2], |it| it.tile.size.map(f32::from)));

        let mesh = self.keep_written(|writer| {
            for group in polygons.chunks(GROUP_CORNERS / CORNERS) {
                let mut vertices = heapless::Vec::<Vertex, GROUP_CORNERS>::new();
                let mut triangles = heapless::Vec::<[u16; 3], GROUP_CORNERS>::new();
                for polygon in group {
                    let fan = polygon
                        .map(|it| index_of(it.vertex(metres_per_unit, texels), &mut vertices));
                    triangles.extend(fan[1..].windows(2).map(|edge| [fan[0], edge[0], edge[1]]));
                }
                bake_mesh_into(&vertices, &triangles, writer);
            }
        });
        Model { mesh, metres_per_unit, texture }
    }
}

impl Corner {
    fn vertex(self, metres_per_unit: f32, texels: Vec2) -> Vertex {
        Vertex {
            position: (self.position / metres_per_unit).to_array().map(nearest),
            normal: (self.normal.direction_or(Vec3::Z) * 127.0).to_array().map(nearest),
            morph: 0,
            colour: colour::opaque(self.colour),
            // The filter takes a whole number for a texel's centre.
            texel: ((self.texture_place * texels - 0.5) * 32.0).to_array().map(nearest),
        }
    }
}

/// Adds the vertex unless it is there, so that the RSP transforms a shared one only once.
fn index_of(vertex: Vertex, vertices: &mut heapless::Vec<Vertex, GROUP_CORNERS>) -> u16 {
    let index = vertices.iter().position(|known| *known == vertex).unwrap_or_else(|| {
        vertices.extend([vertex]);
        vertices.len() - 1
    });
    u16::try_from(index).unwrap_or_default()
}
