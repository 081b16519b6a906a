//! This crate keeps the player's scores and options in the cartridge's 4 kbit EEPROM. It stores two
//! copies and writes one block in each frame, so a power cut never loses both.
//!
//! ```
//! use updraft_rumble::{Bus, CartridgeBus, Controllers, Rumble};
//! use updraft_save::{Key, Store};
//!
//! fn play(mut controllers: Controllers<impl Bus + CartridgeBus>) -> ! {
//!     let mut store = Store::load(&mut controllers);
//!     let mut save = store.save().clone();
//!     if save.record_score(Key::of("first-flight"), 87) == Ok(true) {
//!         store.write(&save);
//!     }
//!     loop {
//!         controllers.update(16_715, Rumble::OFF);
//!         store.update(&mut controllers);
//!     }
//! }
//! ```
//!
//! A [`Save`] is the data, and a [`Store`] loads and writes it. `docs/inside/saves.md` gives the
//! format.

#![no_std]
#![forbid(unsafe_code)]

mod bits;
mod chip;
mod format;
mod key;
mod options;
mod places;
mod records;
mod save;
mod store;
mod version_1;
mod writer;

pub use key::Key;
pub use options::OptionBits;
pub use save::{Full, Save};
pub use store::{Status, Store, image, read_image};
