//! This crate lets safe Rust use the Nintendo 64's hardware. It is built on libdragon and n64-pac.
//! A program names its main function with [`entry!`], and that function receives a [`Console`],
//! which owns every device. This program fills the screen with blue:
//!
//! ```ignore
//! use updraft_console::{Console, entry};
//!
//! entry!(run);
//!
//! fn run(mut console: Console) -> ! {
//!     loop {
//!         console.video.field_after(console.video.field()); // Waits for the next refresh.
//!         let mut canvas = console.rdp.attach(&mut console.video);
//!         canvas.fill(0x1295); // An RGBA5551 colour.
//!         canvas.present();
//!     }
//! }
//! ```
//!
//! The fields of [`Console`] lead to each device, and `docs/rust/console.md` lists the hardware's
//! pitfalls that this crate handles. A new program is shorter with the crate `n64`, which adds
//! models, text and the controller.

#![no_std]
#![feature(asm_experimental_arch)]
#![allow(unsafe_code, reason = "this is the hardware layer")]

pub mod audio;
mod boot;
mod cache;
pub mod cartridge;
pub mod clock;
mod copying;
pub mod emulator;
mod fault;
pub mod fpu;
mod heap;
mod interrupts;
pub mod log;
pub mod memory;
pub mod notice;
pub mod probe;
pub mod provoke;
pub mod rdp;
mod register;
pub mod reserved;
pub mod rsp;
pub mod serial;
mod shutdown;
mod stack;
pub mod stall;
pub mod streaming;
pub mod video;
mod watchdog;

/// Every device, handed to the main function.
pub struct Console {
    /// The picture.
    pub video: video::Video,
    /// The sound.
    pub audio: audio::Audio,
    /// The rasteriser.
    pub rdp: rdp::Rdp,
    /// The vector processor.
    pub rsp: rsp::Rsp,
    /// The bus to the controllers.
    pub serial: serial::Serial,
    /// The ROM.
    pub cartridge: cartridge::Cartridge,
    /// The parts of the RAM map that are the program's to use.
    pub memory: memory::Memory,
}

/// Names the main function, a `fn(Console) -> !`.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[allow(unsafe_code, reason = "the start-up code finds this function by name")]
        #[unsafe(no_mangle)]
        fn __updraft_main(console: $crate::Console) -> ! {
            $main(console)
        }
    };
}
