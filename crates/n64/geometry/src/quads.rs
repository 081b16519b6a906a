//! Unlit quadrilaterals, written straight into a list in the layout that the microcode reads.

use updraft_math::Vec3;

use crate::batch::{self, EACH, LANES, Packed};
use crate::command::word;
use crate::{DrawList, Style, Vertex};

/// Position, texel and two pairs of colour. The two fields of the normal are never read.
const WRITTEN_FIELDS: usize = 7;
const FIELDS: usize = 9;
const MOST_QUADS: usize = Vertex::CAPACITY / 4;
/// The first, second and third corners of the eight triangles of four quads.
const CORNERS: [u64; 3] = [0x0000_0404_0808_0C0C, 0x0102_0506_090A_0D0E, 0x0203_0607_0A0B_0E0F];

/// Four corners in order round a convex outline. Each field of all four is one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quad([u64; WRITTEN_FIELDS]);

impl Quad {
    /// Any four corners, whose normals are ignored. A triangle repeats its last.
    #[inline(never)]
    pub fn new(corners: &[Vertex; 4]) -> Self {
        let mut words = [0; WRITTEN_FIELDS];
        for corner in corners {
            for (word, field) in words.iter_mut().zip(corner.pack()) {
                *word = *word << 16 | u64::from(field);
            }
        }
        Self(words)
    }

    /// A picture that reaches `right` and `up` each way from its middle, in a quarter of the time
    /// of [`Quad::new`]. `size` is its bottom right texel. `None` if a corner does not fit 16 bits.
    #[inline]
    pub fn picture(
        middle: Vec3,
        [right, up]: [Vec3; 2],
        size: [u16; 2],
        [red, green, blue, alpha]: [u8; 4],
    ) -> Option<Self> {
        // Floats this large have no fraction, so a sum's low bits are its rounded value.
        const BIAS: f32 = 1.5 * (1 << 23) as f32 + 32_768.0;
        let (mut words, mut beyond) = ([0; WRITTEN_FIELDS], 0);
        for (axis, lanes) in words[..3].iter_mut().enumerate() {
            let (rising, falling) = (right[axis] + up[axis], right[axis] - up[axis]);
            for offset in [-rising, falling, rising, -falling] {
                let bits = (middle[axis] + offset + BIAS).to_bits() ^ (BIAS - 32_768.0).to_bits();
                beyond |= bits;
                *lanes = *lanes << 16 | u64::from(bits);
            }
            *lanes ^= 0x8000 * EACH;
        }
        let [width, height] = size;
        words[3] = word([0, width, width, 0]);
        words[4] = word([height, height, 0, 0]);
        words[5] = u64::from(u16::from_be_bytes([red, green])) * EACH;
        words[6] = u64::from(u16::from_be_bytes([blue, alpha])) * EACH;
        (beyond >> 16 == 0).then_some(Self(words))
    }
}

/// Gathers [`Quad`]s into as few batches as it can. The last is finished when this is dropped.
pub struct Quads<'list, 'words> {
    list: &'list mut DrawList<'words>,
    style: Style,
    /// In the batch that is open.
    count: usize,
}

impl<'list, 'words> Quads<'list, 'words> {
    /// Quads that are drawn in this style, but never lit.
    #[inline]
    pub fn new(list: &'list mut DrawList<'words>, style: Style) -> Self {
        Self { list, style: style - Style::LIT, count: 0 }
    }

    /// Draws one more.
    #[inline]
    pub fn add(&mut self, quad: &Quad) {
        if self.count == MOST_QUADS {
            self.finish_batch();
        }
        if let Some(room) = self.list.draft::<{ words(MOST_QUADS) }>() {
            let first = 1 + self.count / 2 * 2 * FIELDS + self.count % 2;
            let Some(room) = room.get_mut(first..first + 2 * WRITTEN_FIELDS) else { return };
            for (field, &word) in quad.0.iter().enumerate() {
                room[2 * field] = word;
            }
            self.count += 1;
        }
    }

    /// The list, with everything so far drawn.
    #[inline]
    pub fn list(&mut self) -> &mut DrawList<'words> {
        self.finish_batch();
        self.list
    }

    #[inline(never)]
    fn finish_batch(&mut self) {
        let count = core::mem::take(&mut self.count);
        if count == 0 {
            return;
        }
        let Some(room) = self.list.carry(words(count), self.style) else { return };
        let (fields, corners) = room.split_at_mut(batch::words(FIELDS, 4 * count, 0));
        fields[0] = batch::header(FIELDS, 4 * count, 2 * count);
        let (mut left, mut first) = (2 * count, 0);
        for group in corners.as_chunks_mut::<3>().0 {
            // Unused lanes must name one vertex three times.
            let used = u64::MAX << (8 * LANES.saturating_sub(left));
            for (word, corners) in group.iter_mut().zip(CORNERS) {
                *word = (corners + first) & used;
            }
            (left, first) = (left.saturating_sub(LANES), first + 0x1010_1010_1010_1010);
        }
    }
}

impl Drop for Quads<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        self.finish_batch();
    }
}

const fn words(quads: usize) -> usize {
    batch::words(FIELDS, 4 * quads, 2 * quads)
}

#[cfg(test)]
mod tests {
    use updraft_math::vec3;

    use super::*;
    use crate::testing::commands;

    fn corners(number: u8) -> [Vertex; 4] {
        let middle = 150 * (i16::from(number) - 11);
        [[-90, -50, 0, 64], [110, -30, 992, 64], [90, 50, 992, 0], [-110, 30, 0, 0]].map(
            |[x, y, s, t]| Vertex {
                position: [middle + x, y, -7],
                normal: [0; 3],
                morph: 0,
                colour: [number, 2, 3, 200],
                texel: [s, t],
            },
        )
    }

    #[test]
    fn any_number_of_quads_draw_what_their_triangles_would() {
        for count in 0..23 {
            let gathered = commands(|list| {
                let mut quads = Quads::new(list, Style::TEXTURED);
                (0..count).for_each(|number| quads.add(&Quad::new(&corners(number))));
            });
            let plain = commands(|list| {
                for number in 0..count {
                    list.triangles(&corners(number), &[[0, 1, 2], [0, 2, 3]], Style::TEXTURED);
                }
            });
            assert_eq!(gathered, plain);
            assert_eq!(gathered.1, 2 * u32::from(count));
        }
    }

    #[test]
    fn a_picture_is_its_four_corners_unless_one_is_out_of_range() {
        let axes = [vec3(100.0, 10.0, 0.0), vec3(-10.0, 40.0, 0.0)];
        let at = |x| Quad::picture(vec3(x, 0.2, -7.3), axes, [992, 64], [5, 2, 3, 200]);
        assert_eq!(at(-900.0), Some(Quad::new(&corners(5))));
        let fits = [-32_658.0, -32_659.0, 32_657.0, 32_658.0, 1e9, -1e9].map(|x| at(x).is_some());
        assert_eq!(fits, [true, false, true, false, false, false]);
    }
}
