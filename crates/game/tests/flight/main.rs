//! Whole flights over the real island.

mod autopilot;
mod camera;
mod rig;
mod rules;
