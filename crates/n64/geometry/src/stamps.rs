//! Many copies of one triangle, each with its own place, size and shade.

use updraft_math::{Vec3, nearest};

use crate::batch::{self, EACH, LANES};

/// Lanes hold positions plus this, so that a sum never borrows from its neighbour.
const BIAS: u64 = 0x8000 * EACH;
const FIELDS: usize = 9;
const OFFSET_FRACTION_BITS: u32 = 5;

/// One field of four copies.
#[derive(Clone, Copy, Default)]
struct Four {
    position: [u64; 3],
    size: u64,
    shade: u64,
}

/// Up to eight copies of a triangle, for [`DrawList::stamps`](crate::DrawList::stamps).
///
/// Each corner of all eight is one vertex group, and the CPU works on four lanes in each of its
/// 64-bit registers.
pub struct Stamps {
    offsets: [[i16; 3]; 3],
    texels: [[i16; 2]; 3],
    fours: [Four; 2],
    count: usize,
}

impl Stamps {
    pub(crate) const WORDS: usize = batch::words(FIELDS, 3 * LANES, LANES);

    /// Each corner is its offset from a copy's position for each unit of size, and its texel.
    /// An offset is kept to 1/32, and within ±8 on each axis.
    pub fn new(corners: [(Vec3, [i16; 2]); 3]) -> Self {
        let fixed = |part| nearest::<i16>(part * (1 << OFFSET_FRACTION_BITS) as f32);
        Self {
            offsets: corners.map(|it| it.0.to_array().map(|part| fixed(part).clamp(-255, 255))),
            texels: corners.map(|it| it.1),
            fours: [Four::default(); 2],
            count: 0,
        }
    }

    /// Whether there is nothing to draw.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether they must be drawn before another is added.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.count == LANES
    }

    /// Adds a copy whose colour and alpha are all `shade`. Its corners must fit 16 bits.
    ///
    /// # Panics
    /// If there is no room.
    #[inline]
    pub fn add(&mut self, position: [i16; 3], size: u8, shade: u8) {
        // Four shifts push out the last batch's lanes, so nothing needs clearing.
        let four = &mut self.fours[self.count / 4];
        for (lanes, part) in four.position.iter_mut().zip(position) {
            *lanes = *lanes << 16 | u64::from(part.cast_unsigned());
        }
        four.size = four.size << 16 | u64::from(size);
        four.shade = four.shade << 16 | u64::from(shade);
        self.count += 1;
    }

    /// Writes a batch of [`Stamps::WORDS`], but for its normals, which nothing reads.
    pub(crate) fn write(&mut self, room: &mut [u64]) {
        let Some((header, rest)) = room.split_first_mut() else { return };
        *header = batch::header(FIELDS, 3 * LANES, self.count);
        while !self.is_full() {
            self.add([0; 3], 0, 0);
        }
        let (groups, corners) = rest.as_chunks_mut::<{ 2 * FIELDS }>();
        for ((group, offsets), texel) in groups.iter_mut().zip(&self.offsets).zip(&self.texels) {
            let (positions, others) = group.as_chunks_mut::<2>().0.split_at_mut(3);
            for (axis, (field, &offset)) in positions.iter_mut().zip(offsets).enumerate() {
                for (word, four) in field.iter_mut().zip(&self.fours) {
                    *word = moved(four.position[axis], four.size, offset);
                }
            }
            for half in 0..2 {
                let shade = self.fours[half].shade;
                let [s, t] = texel.map(|part| u64::from(part.cast_unsigned()) * EACH);
                for (field, word) in others.iter_mut().zip([s, t, shade * 0x101, shade * 0x101]) {
                    field[half] = word;
                }
            }
        }
        // Unused lanes have no size, and so are culled.
        let mut indices = 0x0001_0203_0405_0607;
        for word in corners {
            *word = indices;
            indices += 0x0808_0808_0808_0808;
        }
    }

    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }
}

/// Four positions, each moved by its size times an offset.
#[inline]
fn moved(positions: u64, sizes: u64, offset: i16) -> u64 {
    let lengths = sizes * u64::from(offset.unsigned_abs());
    let lengths = (lengths >> OFFSET_FRACTION_BITS) & ((0xFFFF >> OFFSET_FRACTION_BITS) * EACH);
    (positions ^ BIAS).wrapping_add(if offset < 0 { lengths.wrapping_neg() } else { lengths })
        ^ BIAS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::commands;
    use crate::{Style, Vertex};

    #[test]
    fn stamps_draw_what_their_triangles_would() {
        let corners = [([0, -1, 0], [0, -9]), ([3, 4, -1], [640, 7]), ([-7, 2, 1], [-64, 900])];
        let copies = (0..7_u8).map(|it| {
            let step = i16::from(it) - 3;
            ([step * 300, -step * 200, step], 255 - 30 * it, 9 + 40 * it)
        });
        let stamped = commands(|list| {
            let mut stamps = Stamps::new(
                corners.map(|(offset, texel)| (offset.map(|it: i16| f32::from(it)).into(), texel)),
            );
            copies.clone().for_each(|(position, size, shade)| stamps.add(position, size, shade));
            list.stamps(&mut stamps, Style::TEXTURED);
            assert!(stamps.is_empty());
        });
        let plain = commands(|list| {
            for (position, size, shade) in copies.clone() {
                let vertices = corners.map(|(offset, texel)| Vertex {
                    position: [0, 1, 2].map(|axis| position[axis] + offset[axis] * i16::from(size)),
                    normal: [0; 3],
                    morph: 0,
                    colour: [shade; 4],
                    texel,
                });
                list.triangles(&vertices, &[[0, 1, 2]], Style::TEXTURED);
            }
        });
        assert_eq!(stamped, plain);
        assert_eq!(stamped.1, 7);
    }
}
