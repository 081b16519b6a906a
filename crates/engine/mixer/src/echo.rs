//! A soft echo that bounces between left and right, which gives the music a room and a width.
//! In a cave it is louder and lasts longer, and the world feeds it too.

use crate::bus::{BUS_BITS, Buses, HALF_FRAMES, pack, unpack};

/// 273 and 168 ms. With no common factor, their repeats never pile up.
const RIGHT_BLOCKS: usize = 47;
const LEFT_BLOCKS: usize = 29;
/// Once it is no longer fed, it fades out in this many blocks: two turns of its line.
const FADE_BLOCKS: usize = 2 * RIGHT_BLOCKS;
const WHOLE_SHARE: usize = 32;
/// The most that [`Echo::cavern`] can be. The first repeat is then twice as loud, and each repeat
/// keeps three quarters of the last, where it kept half.
pub const DEEPEST: i32 = 8;
/// Two samples of this size still fit a slot of the line.
const LOUDEST: i32 = (1 << 14) - 1;

#[derive(Clone, Debug)]
pub struct Echo {
    pub is_fed: bool,
    /// How deep in a cave it is, from 0.
    pub cavern: i32,
    blocks_left: usize,
    line: [[i16; HALF_FRAMES]; RIGHT_BLOCKS],
    oldest: usize,
    /// The last sample that went in, to dull the next.
    last: i32,
}

impl Echo {
    pub const SILENT: Self = Self {
        is_fed: true,
        cavern: 0,
        blocks_left: 0,
        line: [[0; HALF_FRAMES]; RIGHT_BLOCKS],
        oldest: 0,
        last: 0,
    };

    /// Remembers what is on the buses, and adds what was there before.
    pub fn pass(&mut self, buses: &mut Buses) {
        if self.is_fed || self.cavern > 0 {
            self.blocks_left = FADE_BLOCKS;
        }
        let Some(blocks_left) = self.blocks_left.checked_sub(1) else { return };
        self.blocks_left = blocks_left;
        // What goes in fades during the first turn, and so the second empties the line.
        let share = blocks_left.saturating_sub(FADE_BLOCKS - 1 - WHOLE_SHARE);
        self.mingle(buses, i32::try_from(share).unwrap_or(0));
    }

    #[expect(clippy::cast_possible_truncation, reason = "each sample is held to half the range")]
    fn mingle(&mut self, buses: &mut Buses, share: i32) {
        let later = (self.oldest + RIGHT_BLOCKS - LEFT_BLOCKS) % RIGHT_BLOCKS;
        let Ok([rights, lefts]) = self.line.get_disjoint_mut([self.oldest, later]) else { return };
        let mut last = self.last;
        // In 4,096ths.
        let [feed, feedback] = [16 + 2 * self.cavern, 2].map(|it| 8 * it * share);
        let feedback = feedback + self.cavern * share;
        let frames = buses.half.iter_mut().zip(buses.full.as_chunks::<2>().0);
        for ((half, [first, _]), (slot, left)) in frames.zip(rights.iter_mut().zip(lefts)) {
            let [dry_left, dry_right] = unpack(half.wrapping_add(*first));
            let wet = [*left, *slot].map(i32::from);
            let dry = (dry_left >> (BUS_BITS + 4)) + (dry_right >> (BUS_BITS + 4));
            // Dividing rounds towards zero, so that the echo dies away completely.
            let sample =
                ((dry * feed + (wet[0] + wet[1]) * feedback) / 4096).clamp(-LOUDEST, LOUDEST);
            *slot = (sample + last) as i16;
            last = sample;
            *half = half.wrapping_add(pack(wet) << BUS_BITS);
        }
        self.last = last;
        self.oldest = (self.oldest + 1) % RIGHT_BLOCKS;
    }
}
