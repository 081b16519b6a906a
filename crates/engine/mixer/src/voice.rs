//! One sounding note or drone: its envelope, its pitch and its place in its wave.

use updraft_protocol::audio::BLOCK_FRAMES;

use crate::bank::{FULL, Instrument, OCTAVE, WINDOW_SAMPLES};
use crate::bus::{self, Buses, FRACTION_BITS, GROUP_FRAMES, Ramp, pack};
use crate::mixer::Channel;

/// A dying envelope aims below zero, so that it gets there and frees its voice.
const BELOW_ZERO: i32 = -FULL / 32;
/// Vibrato grows to its full depth in this many blocks, as a player's does.
const VIBRATO_ONSET_BLOCKS: u32 = 64;
const HARD_OVER: i32 = 128;
const ONE_SAMPLE: u32 = 1 << FRACTION_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swell {
    Attack,
    /// On the way to the target, or at it.
    Held,
    Released,
    /// Silent by the end of the next block.
    Cut,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Voice<'a> {
    pub instrument: &'a Instrument,
    pub channel: Channel,
    pub swell: Swell,
    pub pan: i8,
    /// The work of its last block, in units of half a block at its own rate.
    pub work: u8,
    level: i32,
    envelope: i32,
    target: i32,
    pitch: i32,
    bend: i32,
    age_blocks: u32,
    length_blocks: u32,
    position: u32,
    fraction: u32,
    gains: [i32; 2],
}

/// `value` times a share of [`FULL`].
pub const fn scale(value: i32, share: i32) -> i32 {
    (value * share) >> FULL.trailing_zeros()
}

impl<'a> Voice<'a> {
    /// A note that is about to start.
    pub fn new(instrument: &'a Instrument, channel: Channel, pitch: i32, level: i32) -> Self {
        let mut voice = Self {
            instrument,
            channel,
            swell: Swell::Attack,
            pan: 0,
            work: 0,
            level: scale(level, instrument.level.get().into()),
            envelope: 0,
            target: instrument.sustain.get().into(),
            pitch,
            bend: instrument.bend.get().into(),
            age_blocks: 0,
            length_blocks: u32::MAX,
            position: instrument.start.get(),
            fraction: 0,
            gains: [0; 2],
        };
        voice.note_work(pitch + voice.bend == instrument.unit_pitch.get().into());
        voice
    }

    /// Ends the note after so many blocks.
    pub fn lasting(self, length_blocks: u32) -> Self {
        Self { length_blocks, ..self }
    }

    /// Has a drone glide to this pitch and level.
    pub fn steer(&mut self, pitch: i32, level: i32) {
        self.bend = if self.envelope == 0 { 0 } else { self.bend + self.pitch - pitch };
        (self.swell, self.pitch, self.target) = (Swell::Held, pitch, level);
    }

    /// How much it would be missed. Any note that is held comes before all that are over.
    pub fn prominence(&self) -> i32 {
        match self.swell {
            Swell::Attack => FULL + self.level,
            Swell::Held => FULL + scale(self.level, self.envelope),
            Swell::Released | Swell::Cut => scale(self.level, self.envelope),
        }
    }

    /// Whether it has yet to be heard.
    pub fn is_new(&self) -> bool {
        self.age_blocks == 0
    }

    /// Adds its next block to a bus, at a share of its level. Says whether there will be more.
    pub fn play(&mut self, samples: &[i8], buses: &mut Buses, share: i32) -> bool {
        let instrument = self.instrument;
        self.move_envelope();
        let level = scale(scale(self.level, share), self.envelope);
        let pan = i32::from(self.pan);
        let goals = [-pan, pan].map(|towards| level * (HARD_OVER + towards.min(0)) / HARD_OVER);
        if self.is_new() && self.envelope == FULL {
            // A struck wave starts from zero by itself, and a ramp would blunt it.
            self.gains = goals;
        }
        let halving = u32::from(instrument.is_half_rate != 0);
        let bus: &mut [i64] = if halving == 0 { &mut buses.full } else { &mut buses.half };
        let step = step(self.move_pitch()).min(GREATEST_STEP << halving);
        let is_direct = step == ONE_SAMPLE && self.fraction == 0;
        self.note_work(is_direct);

        let window = samples.get(self.position as usize..).and_then(<[i8]>::first_chunk);
        let Some(window) = window else { return false };
        if goals == [0; 2] && self.gains == [0; 2] {
            self.work = 0;
        } else {
            let slopes = [0, 1].map(|side| ((goals[side] - self.gains[side]) << halving) / GROUPS);
            let ramp = Ramp { gains: pack(self.gains), slope: pack(slopes) };
            if is_direct {
                bus::add_direct(bus, window, ramp);
            } else {
                bus::add_resampled(bus, window, self.fraction, step, ramp);
            }
            self.gains = goals;
        }
        self.age_blocks = self.age_blocks.wrapping_add(1);
        self.advance(step * (FRAMES >> halving)) && self.envelope > 0
    }

    fn note_work(&mut self, is_direct: bool) {
        self.work = 4 >> (u8::from(is_direct) + u8::from(self.instrument.is_half_rate != 0));
    }

    fn move_envelope(&mut self) {
        if self.age_blocks == self.length_blocks && self.swell != Swell::Cut {
            self.swell = Swell::Released;
        }
        let (target, share) = match self.swell {
            Swell::Attack => {
                self.envelope = FULL.min(self.envelope + i32::from(self.instrument.attack.get()));
                if self.envelope == FULL {
                    self.swell = Swell::Held;
                }
                return;
            }
            Swell::Held => (self.target, self.instrument.decay.get().into()),
            Swell::Released => (0, self.instrument.release.get().into()),
            Swell::Cut => (0, FULL),
        };
        let target = if target == 0 { BELOW_ZERO } else { target };
        self.envelope = (self.envelope + scale(target - self.envelope, share)).max(0);
    }

    /// The pitch for this block, above that of the wave's own rate.
    fn move_pitch(&mut self) -> i32 {
        let instrument = self.instrument;
        let mut pitch = self.pitch + self.bend - i32::from(instrument.unit_pitch.get());
        if self.bend != 0 {
            self.bend = self.bend * (FULL - i32::from(instrument.unbend.get())) / FULL;
        }
        if instrument.vibrato.get() != 0 {
            let turn = self.age_blocks.wrapping_mul(instrument.vibrato_rate.get().into()) & 0xFFFF;
            let triangle = 2 * (turn.cast_signed() - FULL).abs() - FULL;
            let onset = self.age_blocks.min(VIBRATO_ONSET_BLOCKS);
            let depth = u32::from(instrument.vibrato.get()) * onset / VIBRATO_ONSET_BLOCKS;
            pitch += scale(depth.cast_signed(), triangle);
        }
        pitch
    }

    /// Says whether the wave goes on.
    fn advance(&mut self, distance: u32) -> bool {
        let place = self.fraction + distance;
        self.position += place >> FRACTION_BITS;
        self.fraction = place % ONE_SAMPLE;
        let Some(beyond) = self.position.checked_sub(self.instrument.end.get()) else {
            return true;
        };
        let loop_samples = u32::from(self.instrument.loop_samples.get());
        let Some(within) = beyond.checked_rem(loop_samples) else { return false };
        self.position -= beyond + loop_samples - within;
        true
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is a small constant")]
const FRAMES: u32 = BLOCK_FRAMES as u32;
#[expect(clippy::cast_possible_truncation, reason = "it is a small constant")]
const GROUPS: i32 = (BLOCK_FRAMES / GROUP_FRAMES) as i32;
/// A block at this speed just stays in its window.
#[expect(clippy::cast_possible_truncation, reason = "it is a small constant")]
const GREATEST_STEP: u32 = (WINDOW_SAMPLES as u32 - 1) * (ONE_SAMPLE / FRAMES);

/// The samples that a wave moves by for each frame, to sound at `pitch` above its own.
fn step(pitch: i32) -> u32 {
    const LOWEST_OCTAVE: i32 = 9;
    let pitch = (pitch + LOWEST_OCTAVE * OCTAVE).clamp(0, (LOWEST_OCTAVE + 2) * OCTAVE);
    let share = pitch % OCTAVE * FULL / OCTAVE;
    // A cubic for 2 to that power, within half a cent.
    let power = FULL + scale(share, 22_801 + scale(share, 7_408 + scale(share, 2_559)));
    power.cast_unsigned() << (pitch / OCTAVE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pitch_is_in_tune() {
        assert_eq!(step(0), ONE_SAMPLE);
        for pitch in -9 * OCTAVE..=2 * OCTAVE {
            let octaves = (f64::from(step(pitch)) / f64::from(ONE_SAMPLE)).log2();
            let cents = 1200.0 * (octaves - f64::from(pitch) / f64::from(OCTAVE));
            assert!(cents.abs() < 0.4, "{pitch} is {cents} cents out");
        }
    }
}
