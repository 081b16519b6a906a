//! Unlit shapes gathered straight into the layout that the microcode reads.

use crate::Vertex;
use crate::batch::{self, LANES, Packed};

const GROUPS: usize = Vertex::CAPACITY / LANES;
/// Position, texel and two pairs of colour; the two fields of the normal stay zero.
const FIELDS: usize = 9;

/// Eight lanes of bytes, or four of halfwords.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Word([u8; 8]);

/// Convex outlines for [`DrawList::shapes`](crate::DrawList::shapes). This takes the CPU a
/// fraction of the time of [`DrawList::triangles`](crate::DrawList::triangles), which counts
/// for hundreds of sprites.
pub struct Shapes {
    fields: [[[Word; 2]; FIELDS]; GROUPS],
    corners: [[Word; 3]; GROUPS],
    vertices: u8,
    triangles: u8,
}

impl Default for Shapes {
    fn default() -> Self {
        const ZERO: Word = Word([0; 8]);
        let fields = [[[ZERO; 2]; FIELDS]; GROUPS];
        Self { fields, corners: [[ZERO; 3]; GROUPS], vertices: 0, triangles: 0 }
    }
}

impl Shapes {
    /// Whether an outline with this many corners would fit.
    #[inline]
    pub fn has_room(&self, corners: usize) -> bool {
        usize::from(self.vertices) + corners <= GROUPS * LANES
    }

    /// Adds a convex outline, whose normals are ignored.
    ///
    /// # Panics
    /// If there is no room.
    #[inline(never)]
    pub fn add(&mut self, outline: &[Vertex]) {
        let first = self.vertices;
        for (corner, vertex) in outline.iter().enumerate() {
            let (index, lane) = (self.vertices, usize::from(self.vertices) % LANES);
            let group = &mut self.fields[usize::from(index) / LANES];
            for (field, value) in group[..FIELDS - 2].iter_mut().zip(vertex.pack()) {
                field[lane / 4].0.as_chunks_mut().0[lane % 4] = value.to_be_bytes();
            }
            self.vertices += 1;
            if corner >= 2 {
                let triangle = usize::from(self.triangles);
                let group = &mut self.corners[triangle / LANES];
                if triangle.is_multiple_of(LANES) {
                    // Unused lanes must name one vertex three times.
                    *group = [Word([0; 8]); 3];
                }
                for (word, index) in group.iter_mut().zip([first, index - 1, index]) {
                    word.0[triangle % LANES] = index;
                }
                self.triangles += 1;
            }
        }
    }

    /// The batch's length, or 0 if there is nothing to draw.
    pub(crate) fn words(&self) -> usize {
        match self.triangles {
            0 => 0,
            triangles => batch::words(FIELDS, self.vertices.into(), triangles.into()),
        }
    }

    /// Writes the batch into exactly [`Shapes::words`] words.
    pub(crate) fn write(&self, room: &mut [u64]) {
        let (vertices, triangles) = (usize::from(self.vertices), usize::from(self.triangles));
        let fields = self.fields[..vertices.div_ceil(LANES)].as_flattened().as_flattened();
        let (header, rest) = room.split_at_mut(1);
        header[0] = batch::header(FIELDS, vertices, triangles);
        let (field_room, corner_room) = rest.split_at_mut(fields.len());
        for (room, words) in [(field_room, fields), (corner_room, self.corners.as_flattened())] {
            room.iter_mut()
                .zip(words)
                .for_each(|(place, word)| *place = u64::from_be_bytes(word.0));
        }
    }

    /// Starts again. Old vertices stay in unused lanes, where they do no harm.
    pub fn clear(&mut self) {
        (self.vertices, self.triangles) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DrawList, Style};

    #[test]
    fn shapes_make_the_same_list_as_their_triangles() {
        let vertex = |at: u8| Vertex {
            position: [at.into(), -i16::from(at), 300],
            normal: [0; 3],
            colour: [at, 2, 3, 200],
            texel: [7, -i16::from(at)],
        };
        let vertices: [Vertex; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map(vertex);
        let mut shapes = Shapes::default();
        shapes.add(&[1, 2, 3, 4].map(vertex));
        shapes.add(&[5, 6, 7].map(vertex));
        shapes.add(&[8, 9, 10, 11].map(vertex));
        let triangles = [[0, 1, 2], [0, 2, 3], [4, 5, 6], [7, 8, 9], [7, 9, 10]];

        let (mut gathered, mut plain) = ([0; 64], [0; 64]);
        DrawList::new(&mut gathered).shapes(&shapes, Style::DEPTH);
        DrawList::new(&mut plain).triangles(&vertices, &triangles, Style::DEPTH);
        assert_eq!(gathered, plain);
    }
}
