//! This is the only crate that a Nintendo 64 program needs. It draws models and text, reads the
//! controller and plays sound, with no `unsafe` and no allocation. A program names its main
//! function with [`entry!`], and that function receives the [`Devices`].
//!
//! ```ignore
//! #![no_std]
//! #![no_main]
//!
//! use n64::{Devices, WHITE};
//!
//! n64::entry!(run);
//!
//! fn run(Devices { mut screen, .. }: Devices) -> ! {
//!     loop {
//!         screen.draw([16, 32, 72], |frame| frame.text([84, 96], WHITE, "Hello, Nintendo 64!"));
//!     }
//! }
//! ```
//!
//! If the program panics, the Rumble Pak stops and the message appears on the screen.
//!
//! `docs/rust/tutorial.md` goes on to [`Model`], [`Controller`] and [`Audio`]. The lower-level
//! crates, such as [`console`] and [`geometry`], are re-exported for a program that needs more.

#![no_std]
#![forbid(unsafe_code)]

mod assets;
mod colour;
mod controller;
mod font;
mod frame;
pub mod frames;
mod model;
mod scene;
mod screen;
mod texture;

pub use assets::Assets;
pub use colour::{Colour, WHITE};
pub use controller::{Controller, Input};
pub use frame::Frame;
pub use model::{Corner, Model};
pub use scene::Scene;
pub use screen::Screen;
pub use texture::Texture;
pub use updraft_console::audio::{Audio, Speaker};
pub use updraft_console::log;
pub use updraft_protocol::audio::RATE_HZ as SAMPLE_RATE_HZ;
pub use updraft_rumble::{Buttons, Pak, Strength};
pub use {
    updraft_console as console, updraft_geometry as geometry, updraft_math as math,
    updraft_protocol as protocol, updraft_rdp as rdp, updraft_rumble as rumble,
};

use console::Console;
use console::cartridge::Cartridge;
use frames::Frames;

/// The console, ready to use. Take the parts that you need.
pub struct Devices {
    /// The picture.
    pub screen: Screen,
    /// The player's controller, and its Rumble Pak.
    pub controller: Controller,
    /// The sound, which is silent until it is started.
    pub audio: Audio,
    /// The memory that textures and models are made in.
    pub assets: Assets,
    /// The ROM.
    pub cartridge: Cartridge,
}

impl From<Console> for Devices {
    fn from(Console { video, audio, rdp, rsp, serial, cartridge, memory }: Console) -> Self {
        // First, since a motor runs on through a reset.
        let controller = Controller::new(serial);
        let mut assets = Assets::new(memory.assets);
        let (font, depth_address) = (font::Font::new(&mut assets), rdp.depth_address());
        let frames = Frames::new(video, rdp, rsp, memory.lists, memory.stream);
        let screen = Screen::new(frames, font, depth_address);
        Self { screen, controller, audio, assets, cartridge }
    }
}

/// Names the main function, a `fn(Devices) -> !`.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        const _: () = {
            fn __start(console: $crate::console::Console) -> ! {
                $main(console.into())
            }
            $crate::console::entry!(__start);
        };
    };
}

/// Tells a test script the program's state, as `key=value` pairs between spaces.
///
/// It is formatted like `println!`. Where there is no log, the arguments are not even evaluated.
#[macro_export]
macro_rules! report {
    ($($argument:tt)*) => {
        if $crate::console::log::is_present() {
            $crate::log!("{}{}", $crate::protocol::log::STATE_PREFIX, format_args!($($argument)*));
        }
    };
}
