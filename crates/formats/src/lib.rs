//! Baked layouts, shared by the baker and the ROM.
//!
//! Everything is big-endian, so the console reads it in place.

#![no_std]
#![forbid(unsafe_code)]

pub mod cannon;
pub mod island;
pub mod overlay;
pub mod pack;
pub mod record;
pub mod scenery;
pub mod script;
pub mod sound;
mod span;
pub mod task;

pub use span::Span;

/// Why baked bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the baked {0} is damaged or from another build")]
pub struct Damaged(pub &'static str);

/// Unwraps what was read from the cartridge. Without it there is no game to go on with.
pub fn intact<T>(parsed: Result<T, Damaged>) -> T {
    parsed.unwrap_or_else(|damage| panic!("{damage}"))
}
