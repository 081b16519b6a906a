//! This crate decides what the game sounds like. A [`Listener`] looks at the game after each step,
//! chooses the music, the effects and the craft's sounds, and plays them on an `updraft_mixer`
//! mixer. It never changes the game.
//!
//! ```
//! use updraft_game::Hosted;
//! use updraft_mixer::Scores;
//! use updraft_sound::Listener;
//!
//! // `scores` supplies the notes of the tunes, which stay in the cartridge.
//! fn after_each_step(listener: &mut Listener, hosted: &Hosted, scores: &mut dyn Scores) {
//!     listener.hear(&hosted.game.soundscape(), &hosted.content());
//!     listener.read_ahead(scores);
//! }
//! ```
//!
//! Call [`Listener::mix`] whenever the speaker needs more samples. `docs/inside/sound.md` describes
//! the sounds and what they cost.

#![no_std]
#![forbid(unsafe_code)]

mod listener;

pub use listener::Listener;
