//! Whole flights over the real island.

mod adventures;
mod autopilot;
mod belt;
mod boots;
mod camera;
mod caves;
mod decks;
mod diving;
mod feel;
mod gliding;
mod life;
mod newcomers;
mod relays;
mod rig;
mod rings;
mod rules;
mod scenes;
mod skits;
mod structures;
mod targets;
mod weather;
mod wild;
mod wings;
