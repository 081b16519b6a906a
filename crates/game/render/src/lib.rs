//! Turns the game's state into RDP commands.

#![no_std]
#![forbid(unsafe_code)]

pub mod overlay;

mod panes;
mod renderer;
mod world;

pub use renderer::{Frame, Poses, Renderer};
