//! The baked bank of instruments, tunes and effects. Notes and envelopes move once a block.

use updraft_pack::{Damaged, Span};
use zerocopy::big_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// A block reads at most this many samples of a wave, which bounds its pitch.
pub const WINDOW_SAMPLES: usize = 256;
/// The unit of pitch is this fraction of a semitone.
pub const SEMITONE: i32 = 256;
/// Twelve semitones.
pub const OCTAVE: i32 = 12 * SEMITONE;
/// 1 in the fixed point of levels and shares.
pub const FULL: i32 = 1 << 15;
/// One tick in the fixed point of [`Piece::ticks_per_block`].
pub const TICK: u32 = 1 << 16;
/// Each drone keeps a voice to itself, and notes need the rest.
pub const MOST_DRONES: u32 = 16;

/// A tune, by its place among the bank's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TuneId(pub u8);

/// A sound that runs its course, by its place among the bank's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(pub u8);

/// An instrument that is held on and steered, by its place among the bank's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DroneId(pub u8);

/// A wave, and how a note of it swells, bends and dies. Times are in blocks.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(16))]
pub struct Instrument {
    /// Where its wave starts among the bank's samples.
    pub start: U32,
    /// Where it ends. A window's worth of what follows, by way of the loop, is stored after it.
    pub end: U32,
    /// How far the loop goes back from the end, or 0 if the wave plays once.
    pub loop_samples: U16,
    /// The pitch at which it takes one sample for each that it gives.
    pub unit_pitch: I16,
    /// How loud it is, of [`FULL`].
    pub level: U16,
    /// What the envelope gains in each block of the attack. [`FULL`] starts it at the top.
    pub attack: U16,
    /// The share of the way to `sustain` that it then goes in each block.
    pub decay: U16,
    /// Where it settles.
    pub sustain: U16,
    /// The share that it loses in each block after the note's end.
    pub release: U16,
    /// How far from its pitch a note starts.
    pub bend: I16,
    /// The share of that which is lost in each block.
    pub unbend: U16,
    /// How far the vibrato swings each way, once it has set in.
    pub vibrato: U16,
    /// Its turn in each block, of 65,536.
    pub vibrato_rate: U16,
    /// 1 if it is mixed at half the rate, which is half the work.
    pub is_half_rate: u8,
    /// 1 if it feeds the echo.
    pub has_echo: u8,
}

/// One note of a piece.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[repr(C)]
pub struct Note {
    /// The index of its instrument.
    pub instrument: u8,
    /// Semitones, with 60 for middle C.
    pub key: u8,
    /// Of 255. A note of level 0 only takes up time.
    pub level: u8,
    /// From −127 for left to 127 for right.
    pub pan: i8,
    /// How long it is held.
    pub length_ticks: u8,
    /// From its start to the next note's.
    pub wait_ticks: u8,
}

/// A tune or an effect. A tune's notes are among the [`Scores`](crate::Scores), and an effect's in the bank.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Piece {
    /// The index of its first note.
    pub start: U16,
    /// The index after its last.
    pub end: U16,
    /// The index that follows its last note, which is `end` if it does not loop.
    pub again: U16,
    /// Its speed, in [`TICK`]s.
    pub ticks_per_block: U16,
    /// How long it takes to reach its loop.
    pub once_blocks: U32,
    /// How long it then takes to go round.
    pub loop_blocks: U32,
}

impl Piece {
    /// How long it takes to reach its loop, and then to go round it.
    pub fn blocks(&self) -> [usize; 2] {
        [self.once_blocks, self.loop_blocks].map(|blocks| blocks.get() as usize)
    }

    /// The index of the note that is played after this one, which is `end` if there is none.
    pub fn after(&self, index: u16) -> u16 {
        if index + 1 == self.end.get() { self.again.get() } else { index + 1 }
    }
}

/// The start of the baked bank.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// [`Instrument`]s, starting with one for each drone.
    pub instruments: Span,
    /// A [`Piece`] for each tune.
    pub tunes: Span,
    /// One for each effect.
    pub effects: Span,
    /// The effects' [`Note`]s.
    pub notes: Span,
    /// Every wave, in signed bytes.
    pub samples: Span,
    /// How many of the instruments are drones.
    pub drone_count: U32,
}

/// The baked bank, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Bank<'a> {
    /// What notes and drones are played on.
    pub instruments: &'a [Instrument],
    /// The notes of every effect.
    pub notes: &'a [Note],
    /// The samples of every wave.
    pub samples: &'a [i8],
    /// How many of the instruments are drones.
    pub drone_count: u32,
    tunes: &'a [Piece],
    effects: &'a [Piece],
}

impl<'a> Bank<'a> {
    /// The name of its entry in the pack.
    pub const ENTRY: &'static str = "bank";
    /// The name of the entry that holds its [`Scores`](crate::Scores).
    pub const SCORES_ENTRY: &'static str = "scores";

    /// Reads the bank from bytes that start on a multiple of 16.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let read = || {
            let (header, _) = Header::ref_from_prefix(bytes).ok()?;
            Some(Self {
                instruments: header.instruments.records(bytes)?,
                notes: header.notes.records(bytes)?,
                samples: header.samples.records(bytes)?,
                drone_count: header.drone_count.get(),
                tunes: header.tunes.records(bytes)?,
                effects: header.effects.records(bytes)?,
            })
        };
        let is_whole = |bank: &Self| {
            bank.drone_count <= MOST_DRONES
                && bank.instruments.len() >= bank.drone_count.max(1) as usize
        };
        read().filter(is_whole).ok_or(Damaged("sound"))
    }

    /// Where a tune's notes are, and its speed.
    pub fn tune(&self, tune: impl Into<TuneId>) -> Piece {
        self.tunes[usize::from(tune.into().0)]
    }

    /// An effect's.
    pub fn effect(&self, effect: impl Into<EffectId>) -> Piece {
        self.effects[usize::from(effect.into().0)]
    }
}
