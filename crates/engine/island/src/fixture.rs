//! What is drawn afresh in each frame, and is not [alive](crate::life).

use updraft_math::Vec3;
use zerocopy::big_endian::{F32, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Something on the island that moves or turns to the camera.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Fixture {
    /// A [`FixtureKind`].
    pub kind: U16,
    /// Its place among the fixtures of its kind, which varies its look.
    pub number: U16,
    /// Where it stands.
    pub position_m: [F32; 3],
    /// Which way it faces.
    pub heading_rad: F32,
    /// Its size; the meaning depends on the kind.
    pub size_m: F32,
}

/// The kinds of [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureKind {
    /// A cloud, as wide as its size.
    Cloud,
    /// A windsock.
    Windsock,
    /// A column of smoke, as tall as its size.
    Smoke,
    /// A lighthouse's lamp.
    Beacon,
    /// A house, whose windows show from afar after dark.
    Home,
}

impl Fixture {
    /// Where it stands.
    pub fn position_m(&self) -> Vec3 {
        Vec3::from(self.position_m.map(F32::get))
    }
}
