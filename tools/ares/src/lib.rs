//! Runs the ares emulator: in a window for a player, or on a private display for a script.

#![forbid(unsafe_code)]

mod acoustics;
mod child;
mod controls;
mod display;
mod gamepad;
mod menu;
mod picture;
mod play;
mod recording;
mod session;
mod settings;

pub use controls::Control;
pub use picture::Picture;
pub use play::play;
pub use recording::Recording;
pub use session::{Drawing, Heard, Options, Session};
