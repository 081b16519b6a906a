//! Safe, owned Nintendo 64 devices, over libdragon and n64-pac.
//!
//! A program names its main function with [`entry!`] and receives every device once, in a
//! [`Console`]. `docs/rust/console.md` lists the hardware traps that this crate keeps from it.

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
