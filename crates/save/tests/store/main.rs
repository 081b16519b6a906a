//! The store against a byte-level model of the EEPROM.

mod chips;
mod contents;
mod fixtures;
mod model;
mod power;
mod rig;
