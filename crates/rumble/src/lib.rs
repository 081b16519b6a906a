//! Rumble Pak and controller driver for the Nintendo 64.

#![no_std]
#![forbid(unsafe_code)]

mod bus;
mod pad;

pub use bus::{Bus, Port};
pub use pad::{Buttons, Pad};
