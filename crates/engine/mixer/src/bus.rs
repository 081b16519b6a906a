//! The inner loops: adding a wave to a bus, and turning the buses into samples.
//!
//! A bus holds a frame in one 64-bit word, so that one multiply scales both sides. Sounds with
//! no treble go to a second bus at half the rate, which costs half as much.

use updraft_protocol::audio::{BLOCK_FRAMES, Block};

use crate::bank::WINDOW_SAMPLES;

/// Positions within a window have this many bits below the point.
pub const FRACTION_BITS: u32 = 24;
/// Gains move once in this many frames.
pub const GROUP_FRAMES: usize = 4;
pub const HALF_FRAMES: usize = BLOCK_FRAMES / 2;
/// What a 16-bit sample is shifted by on a bus, which leaves room for eight times full scale.
pub const BUS_BITS: u32 = 13;

/// How finely the line between two samples is divided.
const BETWEEN_BITS: u32 = 6;
/// Above this, the output bends towards `KNEE + ROOM` and never reaches it.
const KNEE: i32 = 24_576;
const ROOM: i32 = 7_680;

/// The samples that one block may read. Any byte indexes it, so the loops check no bounds.
pub type Window = [i8; WINDOW_SAMPLES + 1];

/// Left in the upper half and right in the lower. Sums and multiples keep the two apart.
pub fn pack([left, right]: [i32; 2]) -> i64 {
    (i64::from(left) << 32) + i64::from(right)
}

/// A negative right borrows 1 from the left, which is far below a sample's last bit.
#[expect(clippy::cast_possible_truncation, reason = "each half is taken on purpose")]
pub fn unpack(frame: i64) -> [i32; 2] {
    [(frame >> 32) as i32, frame as i32]
}

/// Packed gains, and what they gain in each group of frames.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub gains: i64,
    pub slope: i64,
}

/// Adds a wave at any speed, along straight lines between its samples.
pub fn add_resampled(bus: &mut [i64], window: &Window, mut place: u32, step: u32, mut ramp: Ramp) {
    for group in bus.as_chunks_mut::<GROUP_FRAMES>().0 {
        ramp.gains += ramp.slope;
        for frame in group {
            let index = (place >> FRACTION_BITS) as usize;
            let [from, to] = [window[index], window[index + 1]].map(i32::from);
            let between = place >> (FRACTION_BITS - BETWEEN_BITS) & ((1 << BETWEEN_BITS) - 1);
            let sample = (from << BETWEEN_BITS) + (to - from) * between.cast_signed();
            *frame = frame.wrapping_add(i64::from(sample) * ramp.gains);
            place = place.wrapping_add(step);
        }
    }
}

/// Adds a wave at the bus's own rate, which is half the work.
pub fn add_direct(bus: &mut [i64], window: &Window, ramp: Ramp) {
    let (mut gains, slope) = (ramp.gains << BETWEEN_BITS, ramp.slope << BETWEEN_BITS);
    let groups = bus.as_chunks_mut::<GROUP_FRAMES>().0.iter_mut();
    for (group, samples) in groups.zip(window.as_chunks::<GROUP_FRAMES>().0) {
        gains += slope;
        for (frame, &sample) in group.iter_mut().zip(samples) {
            *frame = frame.wrapping_add(i64::from(sample) * gains);
        }
    }
}

/// One block under construction.
#[derive(Clone, Debug)]
pub struct Buses {
    pub full: [i64; BLOCK_FRAMES],
    pub half: [i64; HALF_FRAMES],
    history: [History; 2],
}

impl Buses {
    pub const EMPTY: Self =
        Self { full: [0; BLOCK_FRAMES], half: [0; HALF_FRAMES], history: [History(0, 0, 0); 2] };

    /// Sums the buses into `block`, and empties them.
    pub fn drain(&mut self, block: &mut Block) {
        let take = |frame: &mut i64| unpack(core::mem::take(frame)).map(|side| side >> BUS_BITS);
        let [mut lefts, mut rights] = self.history;
        let pairs = block.0.as_chunks_mut::<2>().0.iter_mut().zip(self.full.as_chunks_mut::<2>().0);
        for ((pair, [even, odd]), half) in pairs.zip(&mut self.half) {
            let ([left, right], even, odd) = (take(half), take(even), take(odd));
            let (left, right) = (lefts.double(left), rights.double(right));
            *pair = [
                [limit(left.0 + even[0]), limit(right.0 + even[1])],
                [limit(left.1 + odd[0]), limit(right.1 + odd[1])],
            ];
        }
        self.history = [lefts, rights];
    }
}

/// One side's last three samples at half the rate, oldest first.
#[derive(Clone, Copy, Debug)]
struct History(i32, i32, i32);

impl History {
    /// Two samples for one, by a cubic through four: a straight line would leave a metallic image.
    fn double(&mut self, next: i32) -> (i32, i32) {
        let Self(a, b, c) = *self;
        *self = Self(b, c, next);
        (b, (9 * (b + c) - (a + next)) >> 4)
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the result is within KNEE + ROOM")]
fn limit(sample: i32) -> i16 {
    if (-KNEE..=KNEE).contains(&sample) {
        return sample as i16;
    }
    core::hint::cold_path();
    let excess = sample.abs() - KNEE;
    (sample.signum() * (KNEE + ROOM - ROOM * ROOM / (excess + ROOM))) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limiter_is_smooth_and_never_reaches_full_scale() {
        let loudest = 3 << (31 - BUS_BITS);
        for sample in 0..loudest {
            assert!((0..=1).contains(&(limit(sample + 1) - limit(sample))));
            assert_eq!(limit(-sample), -limit(sample));
        }
        assert!(limit(loudest) < 32_400);
    }

    #[test]
    fn the_sides_stay_apart() {
        for sides in [[5, -7], [-5, 7], [0, -1], [-32_768, 32_767]] {
            let frame = pack(sides) * -8_000 + pack([1 << 12; 2]);
            let expected = sides.map(|side| (side * -8_000 + (1 << 12)) >> BUS_BITS);
            assert_eq!(unpack(frame).map(|side| side >> BUS_BITS), expected);
        }
    }

    #[test]
    fn resampling_fills_in_between_samples() {
        let mut window = [0; WINDOW_SAMPLES + 1];
        window[1] = 100;
        let (mut bus, ramp) = ([0; 8], Ramp { gains: 1, slope: 0 });
        add_resampled(&mut bus, &window, 0, 1 << (FRACTION_BITS - 2), ramp);
        assert_eq!(bus.map(|frame| frame >> BETWEEN_BITS), [0, 25, 50, 75, 100, 75, 50, 25]);
    }
}
