//! Whole flights over the real island.

mod autopilot;
mod belt;
mod boots;
mod camera;
mod caves;
mod decks;
mod diving;
mod feel;
mod gliding;
mod relays;
mod rig;
mod rings;
mod rules;
mod scenes;
mod structures;
mod targets;
mod weather;
mod wild;
mod wings;
