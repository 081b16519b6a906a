//! This crate draws an island's land, sea and sky as one camera sees them. For each frame, you
//! describe the island, the camera and the weather in a [`Landscape`], and paint it into a draw
//! list in several passes.
//!
//! ```
//! use updraft_geometry::DrawList;
//! use updraft_landscape::{Landscape, Pass, Vantage};
//!
//! // Keep one `Vantage` for each camera, from one frame to the next.
//! fn draw(landscape: &Landscape, list: &mut DrawList, vantage: &mut Vantage) {
//!     let painting = landscape.begin(list, vantage);
//!     landscape.enter(list);
//!     for pass in Pass::ALL {
//!         landscape.paint(list, pass, &painting, vantage);
//!     }
//! }
//! ```
//!
//! A [`View`] is the camera, and a [`Viewport`] is its part of the screen. Draw your own objects
//! afterwards, with [`material`] and [`sprites`]. `docs/inside/renderer.md` explains the method.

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
