//! The craft that a pilot wears, against the figures in `docs/inside/flight-model.md`.

mod belt;
mod boots;
mod rig;
mod skydiver;
mod wings;
