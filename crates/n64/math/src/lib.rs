//! Arithmetic that gives the same bits on the console and the host, and never traps.
//!
//! The console's FPU traps on NaNs, denormals and out-of-range conversions, and the host's does
//! not. Code that runs on the console converts, divides and takes roots through this crate.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(target_arch = "mips64", feature(core_float_math))]

mod convert;
mod direction;
mod scalar;
mod vector;

pub use convert::{Integer, nearest, round_to_integer, to_integer};
pub use direction::cosmetic_direction;
pub use glam::{Mat3, Quat, Vec2, Vec3, vec2, vec3};
pub use scalar::{asin, atan2, clamp, lerp, max, min, sin_cos, smoothstep, sqrt, wrap_angle};
pub use vector::{Magnitude, attitude};
