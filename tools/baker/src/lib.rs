//! Bakes assets and tasks into the cartridge pack.

mod blob;
pub mod cannon;
mod close_up;
mod courses;
mod grid;
pub mod island;
mod line;
mod model;
mod noise;
pub mod overlay;
pub mod pack;
mod scenery;
pub mod sound;
pub mod source;
mod stars;
pub mod task;
mod texture;
mod value;
