//! This crate answers questions about the place where a flight happens: how high the ground is,
//! where a craft may land, and what a moving object would hit. It also sets the game's time step.
//!
//! ```
//! use updraft_math::Vec3;
//! use updraft_world::space::{Layers, Sweep};
//! use updraft_world::terrain::Terrain;
//!
//! fn is_the_way_clear(terrain: &Terrain, from_m: Vec3, to_m: Vec3) -> bool {
//!     let radius_m = 2.0;
//!     terrain.space().sweep(&Sweep::ball(from_m, to_m, radius_m), Layers::all()).is_none()
//! }
//! ```
//!
//! Start with [`terrain::Terrain`], which wraps an island. [`space`] has the collision queries,
//! which `docs/inside/collision.md` explains, and [`step`] has the time step.
//!
//! Only functions with several callers are `#[inline(never)]`, since copies cost RAM and cache.

#![no_std]
#![forbid(unsafe_code)]

pub mod cave;
pub mod content;
pub mod floor;
pub mod pace;
pub mod pose;
pub mod space;
pub mod step;
pub mod stirs;
pub mod structure;
pub mod terrain;
