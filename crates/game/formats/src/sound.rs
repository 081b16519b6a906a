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

/// Declares the sounds of one sort, each with its name in the sources.
macro_rules! sounds {
    ($(#[$about:meta])* $sort:ident: $($sound:ident = $name:literal),* $(,)?) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $sort {
            $(#[doc = concat!("`", $name, "`.")] $sound),*
        }

        impl $sort {
            /// All of them with their names, in the bank's order.
            pub const NAMED: [(&str, Self); [$($name),*].len()] = [$(($name, Self::$sound)),*];
        }
    };
}

sounds! {
    /// A score in `assets/sound/tunes`.
    Tune:
    Title = "title", Gyrocopter = "gyrocopter", Glider = "glider", March = "march",
    Gold = "gold", Silver = "silver", Bronze = "bronze", NoMedal = "no-medal",
}

sounds! {
    /// A sound that runs its course, from `assets/sound/effects.toml`.
    Effect:
    Move = "move", Adjust = "adjust", Choose = "choose", Back = "back", Refuse = "refuse",
    Tally = "tally", Pause = "pause",
    EngineStart = "engine-start", EngineDies = "engine-dies", Backfire = "backfire",
    FuelLow = "fuel-low", FuelEmpty = "fuel-empty", Refuel = "refuel",
    Touchdown = "touchdown", Thud = "thud", Knock = "knock", Tumble = "tumble", Crash = "crash",
    Splash = "splash", Ring = "ring", Miss = "miss", Success = "success", Shutter = "shutter",
    Missile = "missile", Pop = "pop", Canopy = "canopy",
    Cannon = "cannon", Impact = "impact", Clang = "clang", Explosion = "explosion",
    Ignite = "ignite", Solved = "solved", Turn = "turn",
}

sounds! {
    /// An instrument that the game holds on, and whose pitch and level it steers.
    Drone:
    Engine = "engine", Rotor = "rotor", WindLeft = "wind-left", WindRight = "wind-right",
    Tarmac = "tarmac", Turf = "turf", Variometer = "variometer", Stall = "stall",
    Whistle = "whistle", Traverse = "traverse", Meter = "meter", Fire = "fire",
}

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

/// A tune or an effect.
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
}

/// The start of the baked bank.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// [`Instrument`]s, starting with one for each [`Drone`].
    pub instruments: Span,
    /// A [`Piece`] for each [`Tune`], and then one for each [`Effect`].
    pub pieces: Span,
    /// Their [`Note`]s.
    pub notes: Span,
    /// Every wave, in signed bytes.
    pub samples: Span,
}

/// The baked bank, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Bank<'a> {
    /// What notes and drones are played on.
    pub instruments: &'a [Instrument],
    /// The notes of every piece.
    pub notes: &'a [Note],
    /// The samples of every wave.
    pub samples: &'a [i8],
    pieces: &'a [Piece],
}

impl<'a> Bank<'a> {
    /// The name of its entry in the pack.
    pub const ENTRY: &'static str = "bank";

    /// Reads the bank from bytes that start on a multiple of 16.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let read = || {
            let (header, _) = Header::ref_from_prefix(bytes).ok()?;
            Some(Self {
                instruments: header.instruments.records(bytes)?,
                notes: header.notes.records(bytes)?,
                samples: header.samples.records(bytes)?,
                pieces: header.pieces.records(bytes)?,
            })
        };
        let is_whole = |bank: &Self| {
            bank.pieces.len() == Tune::NAMED.len() + Effect::NAMED.len()
                && bank.instruments.len() >= Drone::NAMED.len()
        };
        read().filter(is_whole).ok_or(Damaged("sound"))
    }

    /// A tune's notes and speed.
    pub fn tune(&self, tune: Tune) -> Piece {
        self.pieces[tune as usize]
    }

    /// An effect's.
    pub fn effect(&self, effect: Effect) -> Piece {
        self.pieces[Tune::NAMED.len() + effect as usize]
    }

    /// How long a piece takes to reach its loop, and then to go round it.
    pub fn blocks_in(&self, piece: Piece) -> [usize; 2] {
        [[piece.start, piece.again], [piece.again, piece.end]].map(|[from, to]| {
            let notes = self.notes.get(from.get().into()..to.get().into()).unwrap_or_default();
            let ticks: usize = notes.iter().map(|note| usize::from(note.wait_ticks)).sum();
            ticks * TICK as usize / usize::from(piece.ticks_per_block.get()).max(1)
        })
    }
}
