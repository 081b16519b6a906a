//! This crate formats text without allocating: messages for the player, measurements in the
//! player's units, and values for the state reports that test scripts read.
//!
//! ```
//! use updraft_wording::{Message, Tone, Units, Whole};
//!
//! let height = Whole(Units::Imperial.length(100.0));
//! let message = Message::new(Tone::Neutral, format_args!("Climb to {height}"));
//! assert!(message.lines().eq(["Climb to 328 ft"]));
//! ```
//!
//! A [`Message`] wraps its text to fit the screen, and [`Units`] converts from metres. The values
//! for test scripts are in [`report`].

#![no_std]
#![forbid(unsafe_code)]

pub mod report;

mod message;
mod units;

pub use self::message::{LINE_CHARACTERS, Message, READING_STEPS, Tone};
pub use self::units::{Units, Whole};
