//! Bakes the levels under `assets/cannon`.
