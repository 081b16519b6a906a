//! Splits meshes of any size into batches, keeping the order of their triangles.

use crate::batch::{self, MOST_VERTICES, Packed};
use crate::layout::MOST_TRIANGLES;
use crate::{GroundVertex, Vertex};

/// Bakes a mesh for [`DrawList::mesh`](crate::DrawList::mesh). The length is a multiple of 8.
///
/// # Panics
/// If a triangle names a vertex that is not there.
#[cfg(feature = "alloc")]
pub fn bake_mesh(vertices: &[Vertex], triangles: &[[u16; 3]]) -> alloc::vec::Vec<u8> {
    let mut bytes = alloc::vec::Vec::new();
    bake_mesh_into(vertices, triangles, &mut bytes);
    bytes
}

/// Bakes a chunk for [`DrawList::ground`](crate::DrawList::ground). The length is a multiple of 8.
///
/// # Panics
/// If a triangle names a vertex that is not there, or a column or row is over 8.
#[cfg(feature = "alloc")]
pub fn bake_ground(vertices: &[GroundVertex], triangles: &[[u16; 3]]) -> alloc::vec::Vec<u8> {
    let mut bytes = alloc::vec::Vec::new();
    bake_ground_into(vertices, triangles, &mut bytes);
    bytes
}

/// `bake_mesh` without an allocator: appends to `bytes`.
pub fn bake_mesh_into(vertices: &[Vertex], triangles: &[[u16; 3]], bytes: &mut impl Extend<u8>) {
    bake(vertices, triangles, bytes);
}

/// `bake_ground` without an allocator: appends to `bytes`.
pub fn bake_ground_into(
    vertices: &[GroundVertex],
    triangles: &[[u16; 3]],
    bytes: &mut impl Extend<u8>,
) {
    assert!(
        vertices.iter().all(|vertex| vertex.column <= 8 && vertex.row <= 8),
        "a chunk's columns and rows run from 0 to 8: split the ground into more chunks"
    );
    bake(vertices, triangles, bytes);
}

/// Cuts a baked mesh into meshes of at most `most_bytes`, or of one batch, which draw the same.
pub fn mesh_pieces(mut baked: &[u8], most_bytes: usize) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let batch_bytes = |at: usize| Some(u16::from_be_bytes(*baked.get(at..)?.first_chunk()?));
        let mut end = usize::from(batch_bytes(0)?);
        while let Some(next) = batch_bytes(end).map(|bytes| end + usize::from(bytes))
            && next <= most_bytes
        {
            end = next;
        }
        baked.split_off(..end)
    })
}

fn bake<const FIELDS: usize, V: Packed<FIELDS>>(
    vertices: &[V],
    mut triangles: &[[u16; 3]],
    bytes: &mut impl Extend<u8>,
) {
    assert!(
        triangles.as_flattened().iter().all(|&index| usize::from(index) < vertices.len()),
        "a triangle names a vertex beyond the {} given",
        vertices.len()
    );
    while !triangles.is_empty() {
        let mut batch = Batch::default();
        for triangle in triangles {
            match batch.with(triangle).filter(|grown| grown.sources.len() <= V::CAPACITY) {
                Some(grown) => batch = grown,
                None => break,
            }
        }
        let used: heapless::Vec<V, MOST_VERTICES> =
            batch.sources.iter().map(|&index| vertices[usize::from(index)]).collect();
        batch::write(&used, &batch.triangles, |word| bytes.extend(word.to_be_bytes()));
        triangles = &triangles[batch.triangles.len()..];
    }
}

#[derive(Clone, Default)]
struct Batch {
    /// The mesh's index for each of the batch's vertices.
    sources: heapless::Vec<u16, MOST_VERTICES>,
    triangles: heapless::Vec<[u8; 3], MOST_TRIANGLES>,
}

impl Batch {
    /// The batch with one more triangle, if that fits.
    fn with(&self, triangle: &[u16; 3]) -> Option<Self> {
        let mut grown = self.clone();
        let mut corners = [0; 3];
        for (corner, source) in corners.iter_mut().zip(triangle) {
            if !grown.sources.contains(source) {
                grown.sources.push(*source).ok()?;
            }
            *corner = grown.sources.iter().position(|known| known == source)?.try_into().ok()?;
        }
        grown.triangles.push(corners).ok()?;
        Some(grown)
    }
}
