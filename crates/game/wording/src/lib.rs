//! Words and numbers as text: messages and measures for the player, and values for a state report.

#![no_std]
#![forbid(unsafe_code)]

pub mod report;

mod message;
mod units;

pub use self::message::{LINE_CHARACTERS, Message, READING_STEPS, Tone};
pub use self::units::{Units, Whole};
