//! This crate compiles part of libdragon 4.1.1, a C library for the Nintendo 64, and gives raw
//! bindings to it. They cover interrupts, the display, the RDP, audio, controllers and DMA.
//!
//! ```ignore
//! fn without_interrupts(work: impl FnOnce()) {
//!     // SAFETY: libdragon counts the nesting, and the two calls are paired.
//!     unsafe { libdragon_sys::disable_interrupts() };
//!     work();
//!     // SAFETY: as above.
//!     unsafe { libdragon_sys::enable_interrupts() };
//! }
//! ```
//!
//! A program that links this crate must supply start-up code, `malloc` and `free`, and an interrupt
//! entry that calls [`__MI_handler`]. `updraft_console` does all of that and wraps the bindings
//! safely, so most programs should use it instead. See `docs/rust/console.md`.

#![no_std]
#![allow(
    clippy::all,
    clippy::cast_possible_truncation,
    clippy::undocumented_unsafe_blocks,
    missing_docs,
    nonstandard_style,
    unnecessary_transmutes,
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    reason = "generated from C"
)]

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
