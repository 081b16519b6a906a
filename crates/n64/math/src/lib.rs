//! This crate provides arithmetic that gives the same bits on the Nintendo 64 as on the host, and
//! that never raises a floating-point exception. The console's FPU traps on NaNs, denormals and
//! out-of-range conversions, all of which the host lets through. Code for the console should
//! therefore convert floats, take roots and normalise vectors through this crate.
//!
//! ```
//! use updraft_math::{sqrt, to_integer};
//!
//! assert_eq!(to_integer::<u8>(1e12), 255); // `as u8` would trap on the console.
//! assert_eq!(sqrt(-1.0), 0.0); // `f32::sqrt` would give a NaN.
//! ```
//!
//! Start with [`to_integer`], and with [`Magnitude`] for the lengths of vectors. The vector and
//! matrix types, such as [`Vec3`] and [`Mat3`], are re-exported from `glam`.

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
