//! The gyrocopter as a whole, against the figures in `docs/inside/flight-model.md`.

mod air;
mod contact;
mod engine;
mod properties;
mod rig;
mod runway;
