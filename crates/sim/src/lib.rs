//! Flight physics and ground contact.

#![no_std]
#![forbid(unsafe_code)]

pub mod ground;
