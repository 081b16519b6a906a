//! Rings, and the tricks that they can play.

use updraft_math::{Vec3, sin_cos};

use super::CraftKind;

/// No craft flies this fast, so as a ring's greatest speed it asks for nothing.
pub const ANY_SPEED_MPS: f32 = 1000.0;

/// A ring to fly through, from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// Its middle, or the point that it orbits.
    pub centre_m: Vec3,
    /// The unit vector along its axis, the way that the course runs, before any turning.
    pub facing: Vec3,
    /// The craft's origin must pass within this distance of the middle.
    pub radius_m: f32,
    /// What it is for.
    pub role: Role,
    /// In a relay, the craft that it changes the pilot's to.
    pub becomes: Option<CraftKind>,
    /// A bit for each earlier ring that opens it. With none, it is never locked.
    pub openers: u32,
    /// A bit for each other ring of its fork. Taking one of them removes it.
    pub rivals: u32,
    /// It earns all its points for this long after its clock starts; if 0, for ever.
    pub time_s: f32,
    /// It counts only from this speed on.
    pub least_mps: f32,
    /// And only up to this one.
    pub most_mps: f32,
    /// How it turns about its middle.
    pub spin: Turn,
    /// How it is carried round [`Ring::centre_m`], which turns it too.
    pub orbit: Turn,
    /// The radius of that orbit.
    pub orbit_m: f32,
}

/// What a [`Ring`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It counts.
    Plain,
    /// It counts, but is neither drawn nor pointed to.
    Hidden,
    /// It opens once all else is done, and ends the flight.
    Goal,
}

/// A steady turn, anticlockwise about an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// What it turns about.
    pub axis: Axis,
    /// How fast.
    pub rate_radps: f32,
}

/// One of a [`Ring`]'s own axes, before any turning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The vertical.
    Up,
    /// The level one to the right of the course.
    Across,
    /// The course.
    Along,
}

/// Where a ring's opening is at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    /// Its middle.
    pub centre_m: Vec3,
    /// The unit vector through it.
    pub facing: Vec3,
}

impl Turn {
    /// No turn at all.
    pub const NONE: Self = Self { axis: Axis::Up, rate_radps: 0.0 };
}

impl Ring {
    /// One that plays no tricks.
    pub const fn plain(centre_m: Vec3, facing: Vec3, radius_m: f32) -> Self {
        Self {
            centre_m,
            facing,
            radius_m,
            role: Role::Plain,
            becomes: None,
            openers: 0,
            rivals: 0,
            time_s: 0.0,
            least_mps: 0.0,
            most_mps: ANY_SPEED_MPS,
            spin: Turn::NONE,
            orbit: Turn::NONE,
            orbit_m: 0.0,
        }
    }

    /// Whether it spins or orbits.
    pub fn moves(&self) -> bool {
        self.spin.rate_radps != 0.0 || self.orbit.rate_radps != 0.0
    }

    /// Whether it has a clock.
    pub fn is_timed(&self) -> bool {
        self.time_s > 0.0
    }

    /// No part of its opening is ever further than this from [`Ring::centre_m`].
    pub fn reach_m(&self) -> f32 {
        self.radius_m + self.orbit_m
    }

    /// Where it is when the flight's clock reads `time_s`.
    #[inline]
    pub fn opening(&self, time_s: f32) -> Opening {
        if self.moves() {
            self.moved(time_s)
        } else {
            Opening { centre_m: self.centre_m, facing: self.facing }
        }
    }

    #[inline(never)]
    fn moved(&self, time_s: f32) -> Opening {
        let across = self.facing.cross(Vec3::Z);
        let turned = |turn: Turn, vectors: [Vec3; 2]| {
            if turn.rate_radps == 0.0 {
                return vectors;
            }
            let axis = match turn.axis {
                Axis::Up => Vec3::Z,
                Axis::Across => across,
                Axis::Along => self.facing,
            };
            let (sine, cosine) = sin_cos(turn.rate_radps * time_s);
            vectors.map(|it| {
                let along = axis * axis.dot(it);
                let turned = along + (it - along) * cosine + axis.cross(it) * sine;
                // The square of a smaller part could be a denormal.
                turned.map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
            })
        };
        let arm = if self.orbit.axis == Axis::Across { Vec3::Z } else { across };
        let [facing, _] = turned(self.spin, [self.facing; 2]);
        let [facing, arm] = turned(self.orbit, [facing, arm]);
        Opening { centre_m: self.centre_m + arm * self.orbit_m, facing }
    }
}

/// `gone` and all the rings that taking the one with index `taken` removes: the others of its fork,
/// and whatever only removed rings could open. There is a bit for each.
pub fn removed_by(rings: &[Ring], taken: usize, gone: u32) -> u32 {
    with_orphans(rings, gone | rings[taken].rivals)
}

/// `gone`, and whatever only those rings could open.
pub fn with_orphans(rings: &[Ring], gone: u32) -> u32 {
    // A ring opens only later ones, so one pass finds them all.
    rings.iter().enumerate().fold(gone, |gone, (index, ring)| {
        gone | u32::from(ring.openers != 0 && ring.openers & !gone == 0) << index
    })
}
