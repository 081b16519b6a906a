//! This crate defines the data that passes between a ROM and the tools on the host: the special
//! lines of the ROM's log, and blocks of sound. The definitions cannot live in `updraft_console`,
//! because that crate builds only for the console.
//!
//! ```
//! use updraft_protocol::log::STATE_PREFIX;
//!
//! // A ROM reports its state in a log line, which a test script can then check.
//! let line = "@state screen=flight rings=3";
//! assert_eq!(line.strip_prefix(STATE_PREFIX), Some("screen=flight rings=3"));
//! ```
//!
//! [`log`] lists the lines that the tools understand. [`audio`] has the sample rate, and the
//! [`audio::Block`] that a mixer fills.

#![no_std]

pub mod audio;
pub mod log;
