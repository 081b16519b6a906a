//! The cannon games.
