//! The spring boots.

mod controls;
mod hands;
mod look;
mod spec;
mod voice;

pub(crate) use self::spec::SPEC;
