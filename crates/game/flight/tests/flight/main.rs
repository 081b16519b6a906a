//! Whole flights over the real island.

mod autopilot;
mod belt;
mod camera;
mod decks;
mod feel;
mod gliding;
mod rig;
mod rings;
mod rules;
mod scenes;
mod structures;
mod targets;
mod weather;
mod wild;
