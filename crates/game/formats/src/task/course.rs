//! The things that a task puts on its island.

use core::f32::consts::TAU;

use heapless::String;
use updraft_island::life::{Actor, Life};
use updraft_math::{Magnitude, Vec3, max, sin_cos, vec3};

use super::{Curve, MOST_HINT_BYTES, MOST_RIDDLE_BYTES, MOST_TITLE_BYTES};

/// No pad stands higher than this above any of the land or sea under it.
pub const PAD_SKIRT_M: f32 = 6.0;

/// A ball that a missile bursts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// What it is.
    pub kind: TargetKind,
    /// Where it stands, where it starts from, or what it circles.
    pub home_m: Vec3,
    /// Its size.
    pub radius_m: f32,
    /// How it moves.
    pub motion: Motion,
}

/// The kinds of [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    /// A bullseye, which wrecks a craft that flies into it.
    Board,
    /// A balloon, which a craft may also burst by flying into it.
    Balloon,
}

/// How a [`Target`], a [`Subject`] or a [`Deck`] moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Not at all.
    Still,
    /// From home to another point and back, slowing at each end.
    Shuttle {
        /// The far end.
        to_m: Vec3,
        /// The time for there and back.
        period_s: f32,
    },
    /// Round home on the level, anticlockwise from the east.
    Circle {
        /// The circle's radius.
        radius_m: f32,
        /// The time for one lap.
        period_s: f32,
    },
    /// With one of the island's actors. Home is the middle of all that its route takes in.
    Ride {
        /// Which one.
        actor: Actor,
        /// How far above the actor's top it is.
        above_m: f32,
        /// The furthest that it gets from home.
        reach_m: f32,
    },
}

impl Motion {
    /// Where it has taken something from `home_m` when the flight's clock reads `time_s`. For a
    /// picture, the sine and cosine may be rough.
    #[inline]
    pub(super) fn place_m(
        self,
        home_m: Vec3,
        life: &Life,
        time_s: f32,
        sin_cos: impl Fn(f32) -> (f32, f32),
    ) -> Vec3 {
        let phase = |period_s| sin_cos(TAU * time_s / max(period_s, 1.0));
        match self {
            Self::Still => home_m,
            Self::Ride { actor, above_m, .. } => life.top_m(actor, time_s) + Vec3::Z * above_m,
            Self::Shuttle { to_m, period_s } => home_m.lerp(to_m, 0.5 - 0.5 * phase(period_s).1),
            Self::Circle { radius_m, period_s } => {
                let (sine, cosine) = phase(period_s);
                home_m + vec3(cosine, sine, 0.0) * radius_m
            }
        }
    }

    /// It never takes anything further than this from `home_m`.
    pub fn reach_m(self, home_m: Vec3) -> f32 {
        match self {
            Self::Still => 0.0,
            Self::Shuttle { to_m, .. } => (to_m - home_m).magnitude(),
            Self::Circle { radius_m, .. } => radius_m,
            Self::Ride { reach_m, .. } => reach_m,
        }
    }

    /// Whether it goes with an actor.
    pub fn rides(self) -> bool {
        matches!(self, Self::Ride { .. })
    }
}

impl Target {
    /// Where it is when the flight's clock reads `time_s`.
    pub fn centre_m(&self, life: &Life, time_s: f32) -> Vec3 {
        self.centre_by(life, time_s, sin_cos)
    }

    /// The same by a sine and cosine of the caller's, which for a picture may be rough.
    #[inline]
    pub fn centre_by(&self, life: &Life, time_s: f32, sin_cos: impl Fn(f32) -> (f32, f32)) -> Vec3 {
        self.motion.place_m(self.home_m, life, time_s, sin_cos)
    }

    /// No part of it is ever further than this from home.
    pub fn reach_m(&self) -> f32 {
        self.radius_m + self.motion.reach_m(self.home_m)
    }
}

/// Something on the island to photograph.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// What it is called.
    pub name: String<MOST_TITLE_BYTES>,
    /// The point to put in the middle of the picture.
    pub centre_m: Vec3,
    /// What a perfect picture of it is worth.
    pub points: u8,
    /// The percentage of that, by metres from the camera.
    pub distance: Curve,
    /// The way that the camera must face, if it matters.
    pub bearing: Option<Bearing>,
    /// What to draw there, where the island has nothing.
    pub figure: Figure,
    /// How it moves from there.
    pub motion: Motion,
}

impl Subject {
    /// Where it is when the flight's clock reads `time_s`.
    pub fn place_m(&self, life: &Life, time_s: f32) -> Vec3 {
        self.motion.place_m(self.centre_m, life, time_s, sin_cos)
    }
}

/// Something that is drawn on the sea under a [`Subject`], facing north. It is not solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Figure {
    /// Nothing.
    #[default]
    None,
    /// A whale.
    Whale,
    /// A steamer.
    Steamer,
}

/// A range of directions on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    /// Its middle, left from north.
    pub heading_rad: f32,
    /// How far it goes to either side.
    pub tolerance_rad: f32,
}

/// A level, round deck to land on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deck {
    /// The middle of its top; if it moves, where it starts from or what it circles.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
    /// How it moves.
    pub motion: Motion,
    /// Whether it floats in the air, with nothing under it.
    pub is_raised: bool,
}

impl Deck {
    /// One that stands still on the ground or the sea.
    pub const fn still(centre_m: Vec3, radius_m: f32) -> Self {
        Self { centre_m, radius_m, motion: Motion::Still, is_raised: false }
    }

    /// Whether it goes anywhere.
    pub fn moves(&self) -> bool {
        !matches!(self.motion, Motion::Still)
    }

    /// The middle of its top when the flight's clock reads `time_s`.
    #[inline]
    pub fn middle_m(&self, life: &Life, time_s: f32) -> Vec3 {
        if self.moves() { self.moved_m(life, time_s) } else { self.centre_m }
    }

    #[inline(never)]
    fn moved_m(&self, life: &Life, time_s: f32) -> Vec3 {
        let place_m = self.motion.place_m(self.centre_m, life, time_s, sin_cos);
        if self.motion.rides() { place_m } else { place_m.with_z(self.centre_m.z) }
    }
}

/// A ball in which the tank is kept full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FuelZone {
    /// Its middle.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
}

/// Something hidden, which is found by flying close to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Secret {
    /// What it is called.
    pub name: String<MOST_TITLE_BYTES>,
    /// Where it is.
    pub centre_m: Vec3,
    /// How close is close.
    pub radius_m: f32,
    /// What the logbook says of it until it is found. It may be nothing.
    pub riddle: String<MOST_RIDDLE_BYTES>,
}

/// Words that are shown once in a flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The words.
    pub text: String<MOST_HINT_BYTES>,
    /// When.
    pub cue: Cue,
}

/// When a [`Hint`] is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// At a time.
    At {
        /// On the flight's clock.
        time_s: f32,
    },
    /// On first entering a ball.
    Near {
        /// Its middle.
        centre_m: Vec3,
        /// Its size.
        radius_m: f32,
    },
}

/// A place for the autopilot to go by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// Where.
    pub position_m: Vec3,
    /// What to do there.
    pub action: Action,
    /// It is flown once this many rings, targets and subjects are done.
    pub after: u8,
}

/// What the autopilot does at a [`Waypoint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Flies by.
    Pass,
    /// Stays until it has climbed to the waypoint's height.
    Climb,
    /// Flies through the refuelling zone there.
    Refuel,
}
