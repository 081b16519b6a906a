//! The baked layout: a mesh is a run of batches, each small enough for the RSP's memory.
//!
//! The vector unit works on eight vertices or eight triangles at once, so a batch holds them in
//! groups of eight, one field after another:
//!
//! | Part | Words | Contents |
//! |---|---|---|
//! | Header | 1 | halfwords: bytes in the batch, bytes of vertex groups, triangles, 0 |
//! | Each vertex group | 2 a field | one field of all eight vertices, then the next |
//! | Each triangle group | 3 | the bytes that index eight first corners, then second, then third |

use crate::command::halfwords;
use crate::layout::{GROUND_VERTICES, MESH_VERTICES};
use crate::{GroundVertex, Vertex};

/// Vertices or triangles in a group: the vector unit's lanes.
pub const LANES: usize = 8;
/// The most vertices in a batch of any kind.
pub const MOST_VERTICES: usize = GroundVertex::CAPACITY;
/// Multiplying by this copies a halfword into all four of a word.
pub const EACH: u64 = 0x0001_0001_0001_0001;

/// A kind of vertex, as `FIELDS` halfwords.
pub trait Packed<const FIELDS: usize>: Copy {
    /// The most vertices in a batch.
    const CAPACITY: usize;
    fn pack(&self) -> [u16; FIELDS];
    fn unpack(fields: [u16; FIELDS]) -> Self;
}

impl Packed<9> for Vertex {
    const CAPACITY: usize = MESH_VERTICES;

    #[inline]
    fn pack(&self) -> [u16; 9] {
        let [x, y, z] = self.position.map(i16::cast_unsigned);
        let [s, t] = self.texel.map(i16::cast_unsigned);
        let [red, green, blue, alpha] = self.colour;
        let [normal_x, normal_y, normal_z] = self.normal.map(i8::cast_unsigned);
        let pair = |high, low| u16::from_be_bytes([high, low]);
        let (normal_xy, rest) =
            (pair(normal_x, normal_y), pair(normal_z, self.morph.cast_unsigned()));
        [x, y, z, s, t, pair(red, green), pair(blue, alpha), normal_xy, rest]
    }

    #[inline]
    fn unpack([x, y, z, s, t, pairs @ ..]: [u16; 9]) -> Self {
        let [[red, green], [blue, alpha], [normal_x, normal_y], [normal_z, morph]] =
            pairs.map(u16::to_be_bytes);
        Self {
            position: [x, y, z].map(u16::cast_signed),
            normal: [normal_x, normal_y, normal_z].map(u8::cast_signed),
            morph: morph.cast_signed(),
            colour: [red, green, blue, alpha],
            texel: [s, t].map(u16::cast_signed),
        }
    }
}

impl Packed<2> for GroundVertex {
    const CAPACITY: usize = GROUND_VERTICES;

    fn pack(&self) -> [u16; 2] {
        let place = [self.morph.cast_unsigned(), self.column << 4 | self.row];
        [u16::from_be_bytes(place), self.height.cast_unsigned()]
    }

    #[inline]
    fn unpack([place, height]: [u16; 2]) -> Self {
        let [morph, corner] = place.to_be_bytes();
        Self {
            column: corner >> 4,
            row: corner & 15,
            height: height.cast_signed(),
            morph: morph.cast_signed(),
        }
    }
}

/// The words that a batch takes.
pub const fn words(fields: usize, vertices: usize, triangles: usize) -> usize {
    1 + vertices.div_ceil(LANES) * 2 * fields + triangles.div_ceil(LANES) * 3
}

/// A batch's first word.
pub const fn header(fields: usize, vertices: usize, triangles: usize) -> u64 {
    let bytes = words(fields, vertices, triangles) * 8;
    let vertex_bytes = vertices.div_ceil(LANES) * fields * 16;
    (bytes as u64) << 48 | (vertex_bytes as u64) << 32 | (triangles as u64) << 16
}

/// Writes one batch, which must be within the limits, a word at a time.
#[inline]
pub fn write<const FIELDS: usize, V: Packed<FIELDS>>(
    vertices: &[V],
    triangles: &[[u8; 3]],
    mut put: impl FnMut(u64),
) {
    put(header(FIELDS, vertices.len(), triangles.len()));
    for group in vertices.chunks(LANES) {
        let mut fields = [[0; 2]; FIELDS];
        for (lane, vertex) in group.iter().enumerate() {
            for (field, value) in fields.iter_mut().zip(vertex.pack()) {
                field[lane / 4 % 2] |= u64::from(value) << (48 - 16 * (lane % 4));
            }
        }
        fields.as_flattened().iter().for_each(|&word| put(word));
    }
    for group in triangles.chunks(LANES) {
        let mut corners = [0; 3];
        for (lane, triangle) in group.iter().enumerate() {
            for (word, &index) in corners.iter_mut().zip(triangle) {
                *word |= u64::from(index) << (56 - 8 * lane);
            }
        }
        corners.into_iter().for_each(&mut put);
    }
}

/// Reads the batch whose words `word_at` gives.
pub struct Reader<F> {
    word_at: F,
    /// The batch's length.
    pub words: usize,
    vertex_words: usize,
    triangles: usize,
}

impl<F: Fn(usize) -> u64> Reader<F> {
    pub fn new(word_at: F) -> Self {
        let [bytes, vertex_bytes, triangles, _] = halfwords(word_at(0)).map(usize::from);
        Self { word_at, words: bytes / 8, vertex_words: vertex_bytes / 8, triangles }
    }

    /// One of the batch's vertices.
    #[inline]
    pub fn vertex<const FIELDS: usize, V: Packed<FIELDS>>(&self, index: usize) -> V {
        let first = 1 + index / LANES * 2 * FIELDS + index % LANES / 4;
        V::unpack(core::array::from_fn(|field| {
            halfwords((self.word_at)(first + 2 * field))[index % 4]
        }))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        (0..self.triangles).map(|index| {
            let first = 1 + self.vertex_words + index / LANES * 3;
            [0, 1, 2]
                .map(|corner| (self.word_at)(first + corner).to_be_bytes()[index % LANES].into())
        })
    }
}
