//! Text, panels and icons.
//!
//! A [`Canvas`] adds them to a draw list, from baked [`Art`]. It knows icons and pictures by
//! number: a game lists its own in enums that convert into [`IconId`] and [`PictureId`].
//!
//! Small functions with many callers are `#[inline(never)]`. Left to the compiler, they add 57 KiB
//! to the game and up to 0.25 ms to a frame, spent fetching code that runs once.

#![no_std]
#![forbid(unsafe_code)]

pub mod art;
mod canvas;
mod ink;
mod pen;
mod squeeze;
mod text;

pub use art::{Art, Face, IconId, PictureId};
pub use canvas::{Area, BOTTOM, Canvas, Point, TOP};
pub use ink::{Colour, Ink, NAVY, PAPER, SAND};
pub use text::{Align, DROP, LINE, Label, MOST_PHRASE_CHARACTERS};
