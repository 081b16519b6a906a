//! Where and when everything happens: the island, what stands on it, and the game's step.
//!
//! Only what is called from several places is `#[inline(never)]`: its copies would cost RAM and cache.

#![no_std]
#![forbid(unsafe_code)]

pub mod cave;
pub mod content;
pub mod floor;
pub mod pace;
pub mod pose;
pub mod space;
pub mod step;
pub mod stirs;
pub mod structure;
pub mod terrain;
