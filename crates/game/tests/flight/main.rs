//! Whole flights over the real island.

mod autopilot;
mod rig;
mod rules;
