//! Models and cameras for the cases and the scenes. The host's test compiles this file too.

use core::f32::consts::TAU;
use core::ops::Range;

use heapless::Vec;
use updraft_geometry::{GroundVertex, Transform, Vertex, bake_ground_into, bake_mesh_into};
use updraft_math::{Mat3, Vec3, round_to_integer, sin_cos, vec3};

/// Room for all the baked models.
pub const BAKED_BYTES: usize = 16 * 1024;
/// The size of a ground cell, and of a step in its height.
pub const GROUND_UNITS_M: Vec3 = vec3(20.0, 20.0, 1.0 / 16.0);
/// The size of the ring's unit.
pub const CRAFT_UNIT_M: f32 = 1.0 / 256.0;

/// Where each model is in the baked bytes.
pub struct Models {
    /// A ring 3 m across, of 256 triangles in several batches.
    pub ring: Range<usize>,
    /// A house of 14 triangles, in eighths of a metre.
    pub house: Range<usize>,
    /// The house again, at [`FAR_CORNER`].
    pub far_house: Range<usize>,
    /// 81 vertices and 128 triangles.
    pub full_chunk: Range<usize>,
    /// 42 vertices and 60 triangles: 6 cells by 5.
    pub usual_chunk: Range<usize>,
}

/// Near the end of what a position can hold.
pub const FAR_CORNER: [i16; 3] = [32_000, -31_000, 900];

impl Models {
    /// Bakes them into the start of `bytes`.
    pub fn bake(bytes: &mut [u8]) -> Self {
        let mut baked = Vec::<u8, BAKED_BYTES>::new();
        let mut add = |bake: &dyn Fn(&mut Vec<u8, BAKED_BYTES>)| {
            let start = baked.len();
            bake(&mut baked);
            start..baked.len()
        };
        let models = Self {
            ring: add(&|baked| {
                let (vertices, triangles) = grid(16, 8, ring_vertex);
                bake_mesh_into(&vertices, &triangles, baked);
            }),
            house: add(&|baked| bake_house([0; 3], baked)),
            far_house: add(&|baked| bake_house(FAR_CORNER, baked)),
            full_chunk: add(&|baked| bake_chunk(8, 8, baked)),
            usual_chunk: add(&|baked| bake_chunk(6, 5, baked)),
        };
        bytes[..baked.len()].copy_from_slice(&baked);
        models
    }
}

/// Two triangles for each cell, anticlockwise with columns to the right and rows away.
fn grid<V>(
    columns: u8,
    rows: u8,
    vertex: impl Fn(u8, u8) -> V,
) -> (Vec<V, 153>, Vec<[u16; 3], 256>) {
    let places = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
    let stride = u16::from(columns) + 1;
    let cells = places.clone().filter(|&(column, row)| column < columns && row < rows);
    let triangles = cells.flat_map(|(column, row)| {
        let first = u16::from(row) * stride + u16::from(column);
        [[first, first + 1, first + stride + 1], [first, first + stride + 1, first + stride]]
    });
    (places.map(|(column, row)| vertex(column, row)).collect(), triangles.collect())
}

fn ring_vertex(around: u8, across: u8) -> Vertex {
    let (sin_around, cos_around) = sin_cos(f32::from(around % 16) * TAU / 16.0);
    let (sin_across, cos_across) = sin_cos(f32::from(across % 8) * TAU / 8.0);
    let outward = vec3(cos_around, sin_around, 0.0);
    let normal = outward * cos_across + Vec3::Z * sin_across;
    Vertex {
        position: ((outward * 1.1 + normal * 0.4) / CRAFT_UNIT_M).to_array().map(round_to_integer),
        normal: (normal * 127.0).to_array().map(round_to_integer),
        morph: 0,
        colour: [255 - around * 8, 60 + across * 24, 40 + around * 12, 255 - across * 30],
        texel: [i16::from(around) * 512, i16::from(across) * 256],
    }
}

fn bake_house(centre: [i16; 3], baked: &mut impl Extend<u8>) {
    #[rustfmt::skip]
    let corners: [[i8; 3]; 10] = [
        [-32, -48, 0], [32, -48, 0], [32, 48, 0], [-32, 48, 0],
        [-32, -48, 40], [32, -48, 40], [32, 48, 40], [-32, 48, 40], [0, -48, 64], [0, 48, 64],
    ];
    #[rustfmt::skip]
    let triangles = [
        [0, 1, 5], [0, 5, 4], [1, 2, 6], [1, 6, 5], [2, 3, 7], [2, 7, 6], [3, 0, 4], [3, 4, 7],
        [4, 5, 8], [6, 7, 9], [5, 6, 9], [5, 9, 8], [7, 4, 8], [7, 8, 9],
    ];
    let vertices = corners.map(|corner @ [x, y, z]| Vertex {
        position: [0, 1, 2].map(|axis| centre[axis] + i16::from(corner[axis])),
        normal: [x * 2, y * 2, z],
        morph: 0,
        colour: [230, 220 - 2 * z.cast_unsigned(), 190, 255],
        texel: [(i16::from(x) + i16::from(y)) * 16, i16::from(z) * 16],
    });
    bake_mesh_into(&vertices, &triangles, baked);
}

/// Its edges are level, so that copies of it join up.
fn bake_chunk(columns: u8, rows: u8, baked: &mut impl Extend<u8>) {
    let (vertices, triangles) = grid(columns, rows, |column, row| {
        let is_inner = column % columns != 0 && row % rows != 0;
        let height = if is_inner { i16::from((column * 7 + row * 13) % 11) * 16 - 48 } else { 0 };
        GroundVertex { column, row, height, morph: (column * 5 % 16 * 16 + row).cast_signed() }
    });
    bake_ground_into(&vertices, &triangles, baked);
}

/// A view of 70° across.
pub struct Camera {
    /// In metres.
    pub eye: Vec3,
    /// From its right, forward and up axes to the world's.
    pub attitude: Mat3,
}

impl Camera {
    /// The transform for a model whose `axes` and `origin` are given in the world's metres.
    pub fn sees(&self, axes: Mat3, origin: Vec3) -> Transform {
        let lens = Mat3::from_cols(Vec3::X * 1.43, Vec3::Z, Vec3::Y * 1.9);
        let view = lens * self.attitude.transpose();
        Transform::new(view * axes, view * (origin - self.eye))
    }
}
