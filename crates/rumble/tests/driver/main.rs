//! The driver against a byte-level model of the bus, the controllers and each accessory.

mod duty;
mod faults;
mod handle;
mod model;
mod players;
mod rig;
mod schedule;
