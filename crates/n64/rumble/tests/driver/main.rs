//! The driver against a byte-level model of the bus, the controllers and each accessory.

mod chores;
mod crowds;
mod duty;
mod faults;
mod guests;
mod handle;
mod memory;
mod model;
mod players;
mod release_1;
mod rig;
mod schedule;
mod sparing;
mod switch;
