//! Tasks, scoring, the autopilot and the screens.

#![no_std]
#![forbid(unsafe_code)]
pub mod input;
pub mod flight;
pub mod terrain;
pub mod camera;
