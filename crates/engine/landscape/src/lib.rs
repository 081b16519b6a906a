//! Draws an island's land, sea and sky, for a view and a viewport.
//!
//! Each frame, describe what is seen in a [`Landscape`] and call [`Landscape::draw`]. What stands
//! on the island is drawn afterwards, with [`material`] and [`sprites`].

#![no_std]
#![forbid(unsafe_code)]

pub mod colour;
pub mod material;
pub mod sprites;

mod bands;
mod daylight;
mod detail;
mod land;
mod landscape;
mod runway;
mod sight;
mod sky;
mod skyline;
mod survey;
mod trees;
mod undergrowth;
mod vantage;
mod view;
mod viewport;
mod waves;

pub use detail::{Detail, Governor};
pub use landscape::{Glade, HAZE_M, Landscape, split_widths};
pub use runway::DECAL_PULL;
pub use vantage::Vantage;
pub use view::View;
pub use viewport::{HALF_SCREEN, Viewport};
