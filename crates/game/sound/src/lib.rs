//! The mixer, the sequencer and the game's sounds.
//!
//! A [`Mixer`] plays the tunes, effects and drones of a baked bank, in integers, so the host and
//! the console give the same samples. A [`Listener`] follows the game and tells a mixer what to
//! play. `docs/sound.md` describes the sources and the costs.

#![no_std]
#![forbid(unsafe_code)]

mod bus;
mod echo;
mod listener;
mod mixer;
mod player;
mod voice;

pub use listener::Listener;
pub use mixer::{Channel, Mixer, Placement};
