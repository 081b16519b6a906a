//! This crate is the game's physics: the air, each craft's flight and contact with the ground, and
//! ballistics. It knows nothing of tasks or drawing. You supply the land, as a [`ground::Ground`].
//!
//! ```
//! use updraft_math::vec3;
//! use updraft_sim::craft::{Air, Controls, Weight};
//! use updraft_sim::glider::Glider;
//! use updraft_sim::ground::Ground;
//!
//! fn glide_for_a_second(ground: &impl Ground) -> Glider {
//!     let mut glider = Glider::launched(Weight::Medium, vec3(0.0, 0.0, 400.0), 0.0);
//!     for _ in 0..60 {
//!         glider.step(Controls::default(), Air::STILL, ground, 1.0 / 60.0);
//!     }
//!     glider
//! }
//! ```
//!
//! Each craft has a module, such as [`glider`] or [`gyro`], and [`craft`] holds what they share.
//! [`air`] has the wind and the thermals. `docs/inside/flight-model.md` explains the models.
//!
//! Only functions with several callers are `#[inline(never)]`, since copies cost RAM and cache.

#![no_std]
#![forbid(unsafe_code)]

mod aerofoil;
pub mod air;
pub mod ballistics;
pub mod belt;
mod body;
pub mod boots;
mod chance;
pub mod craft;
pub mod curve;
mod decay;
pub mod glider;
pub mod ground;
pub mod gyro;
pub mod missile;
mod probes;
pub mod skydiver;
pub mod wings;

/// `dt_s` held to the steps that the models are stable for.
fn held_step_s(dt_s: f32) -> f32 {
    updraft_math::clamp(dt_s, 0.01, 0.1)
}
