//! The mixer, the sequencer and the game's sounds.

#![no_std]
#![forbid(unsafe_code)]
