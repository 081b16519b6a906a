//! A soft echo that bounces between left and right, which gives the music a room and a width.

use crate::bus::{BUS_BITS, Buses, HALF_FRAMES, pack, unpack};

/// 273 and 168 ms. With no common factor, their repeats never pile up.
const RIGHT_BLOCKS: usize = 47;
const LEFT_BLOCKS: usize = 29;
/// Once it is no longer fed, it fades out in this many blocks: two turns of its line.
const FADE_BLOCKS: usize = 2 * RIGHT_BLOCKS;
const WHOLE_SHARE: usize = 32;

#[derive(Clone, Debug)]
pub struct Echo {
    pub is_fed: bool,
    blocks_left: usize,
    line: [[i16; HALF_FRAMES]; RIGHT_BLOCKS],
    oldest: usize,
    /// The last sample that went in, to dull the next.
    last: i32,
}

impl Echo {
    pub const SILENT: Self = Self {
        is_fed: true,
        blocks_left: 0,
        line: [[0; HALF_FRAMES]; RIGHT_BLOCKS],
        oldest: 0,
        last: 0,
    };

    /// Remembers what is on the buses, and adds what was there before.
    pub fn pass(&mut self, buses: &mut Buses) {
        if self.is_fed {
            self.blocks_left = FADE_BLOCKS;
        }
        let Some(blocks_left) = self.blocks_left.checked_sub(1) else { return };
        self.blocks_left = blocks_left;
        // What goes in fades during the first turn, and so the second empties the line.
        let share = blocks_left.saturating_sub(FADE_BLOCKS - 1 - WHOLE_SHARE);
        self.mingle(buses, i32::try_from(share).unwrap_or(0));
    }

    #[expect(clippy::cast_possible_truncation, reason = "a bus at its limit fills half the range")]
    fn mingle(&mut self, buses: &mut Buses, share: i32) {
        let later = (self.oldest + RIGHT_BLOCKS - LEFT_BLOCKS) % RIGHT_BLOCKS;
        let Ok([rights, lefts]) = self.line.get_disjoint_mut([self.oldest, later]) else { return };
        let mut last = self.last;
        let frames = buses.half.iter_mut().zip(buses.full.as_chunks::<2>().0);
        for ((half, [first, _]), (slot, left)) in frames.zip(rights.iter_mut().zip(lefts)) {
            let [dry_left, dry_right] = unpack(half.wrapping_add(*first));
            let wet = [*left, *slot].map(i32::from);
            let dry = (dry_left >> (BUS_BITS + 4)) + (dry_right >> (BUS_BITS + 4));
            // Dividing rounds towards zero, so that the echo dies away completely.
            let sample = (dry + (wet[0] + wet[1]) / 8) * share / WHOLE_SHARE as i32;
            *slot = (sample + last) as i16;
            last = sample;
            *half = half.wrapping_add(pack(wet) << BUS_BITS);
        }
        self.last = last;
        self.oldest = (self.oldest + 1) % RIGHT_BLOCKS;
    }
}
