//! What the game sounds like.
//!
//! A [`Listener`] follows the game and tells a mixer what to play. `docs/inside/sound.md` describes the
//! sources and the costs.

#![no_std]
#![forbid(unsafe_code)]

mod listener;

pub use listener::Listener;
