//! This crate draws the game: the world, the craft, the instruments and the menus. It reads the
//! game's state, never changes it, and writes a draw list, which the console's graphics processors
//! (the RSP and the RDP) then turn into a picture.
//!
//! ```
//! use updraft_geometry::DrawList;
//! use updraft_pack::Shelf;
//! use updraft_render::{Frame, Renderer};
//!
//! // The shelf is the RAM that models and textures are streamed into.
//! fn draw(renderer: &mut Renderer, frame: &Frame, shelf: &mut dyn Shelf, words: &mut [u64]) {
//!     let mut list = DrawList::new(words);
//!     renderer.draw(&mut list, frame, shelf);
//!     assert!(list.finish().complete, "the frame did not fit in the list");
//! }
//! ```
//!
//! Make one [`Renderer`], and describe each picture in a [`Frame`]. `docs/inside/renderer.md`
//! explains how the world is drawn, and `docs/inside/overlay.md` covers the [`overlay`] on top.

#![no_std]
#![forbid(unsafe_code)]

pub mod overlay;

mod panes;
mod renderer;
mod world;

pub use renderer::{Frame, Poses, Renderer};
