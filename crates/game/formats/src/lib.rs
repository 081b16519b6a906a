//! Baked layouts, shared by the baker and the ROM.
//!
//! Everything is big-endian, so the console reads it in place.

#![no_std]
#![forbid(unsafe_code)]

pub mod cannon;
pub mod lore;
pub mod overlay;
pub mod pack;
pub mod record;
pub mod scenery;
pub mod script;
pub mod sound;
pub mod task;
