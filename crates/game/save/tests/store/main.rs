//! The store against a byte-level model of the EEPROM.

mod capacity;
mod chips;
mod contents;
mod fixtures;
mod migration;
mod model;
mod power;
mod rig;
mod swapped;
mod version_1;
