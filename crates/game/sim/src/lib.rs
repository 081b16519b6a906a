//! The air, flight physics and ground contact.
//!
//! Only what is called from several places is `#[inline(never)]`: its copies would cost RAM and cache.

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
