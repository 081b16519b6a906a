//! Flight physics and ground contact.

#![no_std]
#![forbid(unsafe_code)]

pub mod ballistics;
pub mod curve;
mod decay;
pub mod ground;
pub mod gyro;
pub mod missile;
