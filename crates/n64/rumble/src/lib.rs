//! This crate is a driver for the Nintendo 64's controllers and Rumble Paks, for use in any game.
//! It reads the player's controller, notices what is plugged in and pulled out, and switches the
//! motor on and off to give the [`Strength`] that you ask for.
//!
//! Implement [`Bus`] for your hardware layer, hand it to [`Controllers`], and call
//! [`Controllers::update`] once a frame. A [`Mixer`] combines several effects into one strength.
//!
//! ```
//! use updraft_rumble::{Bus, Buttons, Controllers, Envelope, Mixer, Rumble, Strength};
//!
//! const FRAME_US: u32 = 16_715;
//! const SHOT: Envelope =
//!     Envelope { peak: Strength::FULL, attack_ms: 0, hold_ms: 80, release_ms: 200, priority: 1 };
//!
//! fn play(bus: impl Bus, wait_for_next_frame: impl Fn()) -> ! {
//!     let mut controllers = Controllers::new(bus);
//!     let mut mixer = Mixer::default();
//!     loop {
//!         wait_for_next_frame();
//!         let pad = controllers.update(FRAME_US, Rumble::player(mixer.strength()));
//!         mixer.advance(FRAME_US);
//!         if pad.is_some_and(|pad| pad.buttons.contains(Buttons::Z)) {
//!             mixer.play(SHOT);
//!         }
//!     }
//! }
//! ```
//!
//! Call [`stop_all`] on a panic, an exception and Reset: a motor runs until it is told to stop.
//!
//! A game that schedules its own transfers can use [`query`], [`init`] and [`Motor`] instead.
//!
//! ```
//! use updraft_rumble::{Bus, Error, Port, init};
//!
//! fn buzz(bus: &mut impl Bus, wait: impl Fn()) -> Result<(), Error> {
//!     let mut motor = init(bus, Port::One)?;
//!     motor.start(bus)?;
//!     wait();
//!     (0..3).try_for_each(|_| motor.stop(bus))
//! }
//!
//! struct NothingPluggedIn;
//! impl Bus for NothingPluggedIn {
//!     fn transfer(&mut self, _: Port, _: &[u8], reply: &mut [u8]) {
//!         reply.fill(0xFF);
//!     }
//! }
//! assert_eq!(buzz(&mut NothingPluggedIn, || ()), Err(Error::NoPak));
//! ```
//!
//! `docs/rust/rumble.md` is the full guide.

#![no_std]
#![forbid(unsafe_code)]

mod blocking;
mod bus;
mod chores;
mod controllers;
mod envelope;
mod link;
mod marker;
mod meter;
mod modulator;
mod motor;
mod pad;
mod probe;
mod protocol;
mod slot;
mod status;
mod strength;

pub use blocking::{init, stop_all};
pub use bus::{Bus, CartridgeBus, Port};
pub use controllers::{Controllers, FRAME_BUDGET_US};
pub use envelope::{Envelope, Mixer};
pub use modulator::RUN_LIMIT_US;
pub use motor::Motor;
pub use pad::{Buttons, Pad};
pub use protocol::{Identity, query};
pub use status::{Device, Error, Pak, PortStatus};
pub use strength::{Pulses, Rumble, Strength};
