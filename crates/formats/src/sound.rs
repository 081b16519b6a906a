//! Baked instruments, effects and tunes.
