//! The shipped islands, drawn on the host with nothing on them.

mod rig;
mod stone;
mod streaming;
mod viewports;
mod weather;
