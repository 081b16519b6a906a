//! Safe, owned Nintendo 64 devices.

#![no_std]
#![forbid(unsafe_code)]
