//! The craft's motion over the map, and what the autopilot wants it to be.

use updraft_craft::{Action, Agility, Descent, LEAST_SPEED_MPS, Manoeuvre, Spec};
use updraft_flight::Flight;
use updraft_formats::task::CraftKind;
use updraft_math::{Magnitude, Vec2, Vec3, atan2, max};

use crate::lookout::Route;

/// A wing answers its bar slowly, and weaves if it is steered as firmly as a powered craft.
const GLIDER_GAIN_SHARE: f32 = 0.8;

/// The craft's motion over the map.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    pub place_m: Vec2,
    pub altitude_m: f32,
    /// The unit vector along which it travels, which wind turns away from its heading.
    pub direction: Vec2,
    pub speed_mps: f32,
    pub climb_mps: f32,
    /// The most that it could climb at for the next few seconds.
    pub best_climb_mps: f32,
    /// Of its tightest turn.
    pub turn_radius_m: f32,
    /// The share of that turn that it is making, with positive to the left.
    pub turning: f32,
    /// Whether it has only rising air to climb by.
    pub glides: bool,
    craft: CraftKind,
}

impl Track {
    pub fn of(flight: &Flight) -> Self {
        let craft = flight.craft();
        let (position_m, velocity_mps) = (craft.position_m(), craft.velocity_mps());
        let speed_mps = max(velocity_mps.truncate().magnitude(), LEAST_SPEED_MPS);
        let Agility { tightest_radps, turning, best_climb_mps } =
            craft.agility(speed_mps, flight.air().velocity_mps.z);
        Self {
            place_m: position_m.truncate(),
            altitude_m: position_m.z,
            direction: velocity_mps.truncate().direction_or(Vec2::Y),
            speed_mps,
            climb_mps: velocity_mps.z,
            best_climb_mps,
            turn_radius_m: speed_mps / tightest_radps,
            turning,
            glides: craft.spec().drive.soars(),
            craft: craft.kind(),
        }
    }

    pub fn spec(&self) -> &'static Spec {
        Spec::of(self.craft)
    }

    /// How it glides down to a spot. Only a craft with an approach speed is flown that way.
    pub fn descent(&self) -> &'static Descent {
        self.spec().descent.expect("a craft with an approach speed has a descent")
    }

    /// How far the craft must turn left to travel along `direction`.
    pub fn turn_to_rad(&self, direction: Vec2) -> f32 {
        angle_rad(self.direction, direction)
    }

    /// The rate of turn that brings the craft round to `direction`.
    pub fn steer_radps(&self, gain_per_s: f32, direction: Vec2) -> f32 {
        let share = if self.glides { GLIDER_GAIN_SHARE } else { 1.0 };
        share * gain_per_s * self.turn_to_rad(direction)
    }

    /// From the craft to a point, on the map.
    pub fn offset_m(&self, point_m: Vec3) -> Vec2 {
        point_m.truncate() - self.place_m
    }

    /// How far a point is, on the map.
    pub fn distance_m(&self, point_m: Vec3) -> f32 {
        self.offset_m(point_m).magnitude()
    }
}

/// The leftward angle from one direction to another.
pub(super) fn angle_rad(from: Vec2, to: Vec2) -> f32 {
    atan2(from.perp_dot(to), from.dot(to))
}

/// What the autopilot wants of the craft: a [`Manoeuvre`], and where that leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub turn_radps: f32,
    pub climb_mps: f32,
    pub speed_mps: f32,
    pub action: Action,
    /// The way ahead that must be kept clear of the ground; none for the last of a landing.
    pub route: Option<Route>,
}

impl Wish {
    /// A wish for no more than a turn, a climb and a speed.
    pub const fn plain(turn_radps: f32, climb_mps: f32, speed_mps: f32) -> Self {
        Self { turn_radps, climb_mps, speed_mps, action: Action::None, route: None }
    }

    /// The part of it that the craft's hands are to fly.
    pub fn manoeuvre(&self) -> Manoeuvre {
        let Self { turn_radps, climb_mps, speed_mps, action, route: _ } = *self;
        Manoeuvre { turn_radps, climb_mps, speed_mps, action }
    }
}
