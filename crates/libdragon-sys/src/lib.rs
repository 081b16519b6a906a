//! Builds libdragon 4.1.1 and binds to it.

#![no_std]
#![forbid(unsafe_code)]
