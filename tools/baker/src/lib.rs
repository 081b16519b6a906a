//! Bakes assets and tasks into the cartridge pack.

mod blob;
mod grid;
pub mod island;
mod noise;
pub mod source;
mod value;
