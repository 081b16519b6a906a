//! Voices and the sequencer.
//!
//! A [`Mixer`] plays the tunes, effects and drones of a baked [`Bank`], in integers, so the host
//! and the console give the same samples. It knows them by number: a game lists its own in enums
//! that convert into [`TuneId`], [`EffectId`] and [`DroneId`].

#![no_std]
#![forbid(unsafe_code)]

pub mod bank;
mod bus;
mod echo;
mod mixer;
mod player;
mod scores;
mod voice;

pub use bank::{Bank, DroneId, EffectId, FULL, OCTAVE, SEMITONE, TuneId};
pub use mixer::{Channel, Mixer, Placement};
pub use scores::{MOST_SCORE_BYTES, Scores};
