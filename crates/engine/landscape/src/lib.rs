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
mod beacons;
mod blend;
mod detail;
mod effort;
mod glare;
mod glitter;
mod grain;
mod lamps;
mod land;
mod landscape;
mod outlook;
mod overcast;
mod plot;
mod precipitation;
mod reach;
mod runway;
mod sight;
mod sky;
mod skyline;
mod sparks;
mod stone;
mod survey;
mod surveyor;
mod tally;
mod trees;
mod undergrowth;
mod vantage;
mod view;
mod viewport;
mod waves;
mod windows;

pub use detail::{Detail, Governor};
pub use effort::{Effort, Load};
pub use landscape::{Glade, HAZE_M, Landscape, Painting, Pass, Wash};
pub use outlook::Outlook;
pub use reach::Reach;
pub use runway::DECAL_PULL;
pub use vantage::Vantage;
pub use view::View;
pub use viewport::{HALF_SCREEN, Viewport};
