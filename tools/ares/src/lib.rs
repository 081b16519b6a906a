//! This crate starts and controls an emulator. It can open ares in a window for a player, or run
//! ares or mupen64plus on a hidden display, where a test reads the ROM's log and takes screenshots.
//!
//! ```
//! use std::time::Duration;
//! use updraft_ares::{Emulator, Heard, Options, Session};
//! use updraft_cartridge::Rom;
//!
//! fn print_the_log(emulator: Emulator, rom: &Rom, options: &Options) -> miette::Result<()> {
//!     let mut session = Session::start(emulator, rom, options)?;
//!     while let Heard::Line(line) = session.listen(Duration::from_secs(5)) {
//!         println!("{line}");
//!     }
//!     session.finish()
//! }
//! ```
//!
//! Use [`play()`] for a player and a [`Session`] for a test. `updraft_setup` finds the emulators,
//! and `updraft_runner` plays whole test scripts through a session.

#![forbid(unsafe_code)]

mod acoustics;
mod child;
mod controls;
mod display;
mod gamepad;
mod headless;
mod menu;
mod mupen;
mod picture;
mod play;
mod recording;
mod session;
mod settings;

pub use controls::Control;
pub use mupen::{Cores, Cpu, Rsp};
pub use picture::Picture;
pub use play::play;
pub use recording::Recording;
pub use session::{Drawing, Emulator, Heard, Options, Session};
