//! This crate is a software mixer and music sequencer. It plays tunes, sound effects and drones
//! (continuous sounds, such as an engine) from a [`Bank`] that was baked at build time. It works in
//! integers, so the host and the console produce the same samples.
//!
//! ```
//! use updraft_mixer::{Bank, Channel, EffectId, Mixer, Placement};
//! use updraft_protocol::audio::Block;
//!
//! fn play_on_the_left(bank: Bank, effect: EffectId, blocks: &mut [Block]) {
//!     let mut mixer = Mixer::new(bank);
//!     mixer.play(effect, Channel::World, Placement { pan: -127, ..Placement::PLAIN });
//!     for block in blocks {
//!         mixer.mix(block);
//!     }
//! }
//! ```
//!
//! Start with [`Mixer`], and see `docs/inside/sound.md`. Sounds are known by number: a game lists
//! its own in enums that convert into [`TuneId`], [`EffectId`] and [`DroneId`].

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
