//! Saves in 4 kbit EEPROM, written a block a frame so that losing power never loses both copies.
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

#![no_std]
#![forbid(unsafe_code)]

mod chip;
mod format;
mod options;
mod save;
mod store;
mod writer;

pub use options::{Options, Travel};
pub use save::{Full, Key, Save};
pub use store::{Status, Store, image, read_image};
