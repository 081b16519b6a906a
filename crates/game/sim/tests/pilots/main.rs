//! The craft that a pilot wears, against the figures in `docs/flight-model.md`.

mod belt;
mod rig;
