//! This crate draws the flat parts of a picture: text, panels and icons. A [`Canvas`] adds them to
//! the frame's draw list, using fonts and images ([`Art`]) that were baked at build time.
//!
//! ```
//! use updraft_canvas::{Align, Area, Canvas, Ink, Label, NAVY};
//!
//! fn draw_score(canvas: &mut Canvas, score: i32) {
//!     canvas.fill(Area(120..200, 20..40), NAVY);
//!     canvas.text(Label::of(score).text(" points"), [160, 34], Align::Centre, Ink::WHITE);
//!     canvas.flush(); // Text is queued, and this draws it.
//! }
//! ```
//!
//! Start with [`Canvas`], and see `docs/inside/overlay.md` for how the game uses it. Icons and
//! pictures are known by number: a game lists its own in enums that convert into [`IconId`] and
//! [`PictureId`].
//!
//! Small functions with many callers are `#[inline(never)]`. If the compiler inlines them, they add
//! 57 KiB to the game and up to 0.25 ms to a frame, spent fetching code that runs once.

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
