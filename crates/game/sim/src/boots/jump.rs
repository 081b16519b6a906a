//! A bound: the crouch, the spring, the flight, its boost and its somersault.

use core::f32::consts::{FRAC_PI_3, FRAC_PI_4, TAU};

use updraft_math::{Vec3, clamp, max, sin_cos, sqrt, vec3, wrap_angle};

use super::{Boots, GETTING_UP_S, PACE, Phase};
use crate::body::{rotation_of, rough_angle_rad};
use crate::craft::{Attitude, Event, Events, GRAVITY_MPS2, Weight, report};
use crate::decay::{ROUNDING_S, UPDATE_S, approach, snap, snap_vector};
use crate::ground::{Ground, ride};

/// The least time from a landing to the spring, but for a moment's wait.
pub const CROUCH_S: f32 = 0.5;
/// How much longer full stick to one side makes the crouch.
const LONGEST_WAIT_S: f32 = 0.75;
/// How long the spring takes.
pub const SPRING_S: f32 = 1.0 / 6.0;
/// How fast full stick turns a crouching pilot.
pub const FULL_TURN_RADPS: f32 = 150f32.to_radians();
/// How far full stick aims a jump from the ground's normal.
pub const FULL_AIM_RAD: f32 = FRAC_PI_3;
/// How long a boost can last.
pub const BOOST_S: f32 = 1.475;
const JUMP_MPS: f32 = 30.0;
const BOOST_MPS2: f32 = 8.25;
const WIND_PER_S: f32 = 0.25;
const RETURNING_S: f32 = 1.0;
/// Ground that drops away by more than this in a step has gone.
const GREATEST_DROP_M: f32 = 0.5;

const SLOWEST_SOMERSAULT_RADPS: f32 = 90f32.to_radians();
const FASTEST_SOMERSAULT_RADPS: f32 = 390f32.to_radians();
/// A whole boost adds about as much time in the air as this many seconds of it would at take-off.
const BOOST_WORTH_S: f32 = 2.2;
/// Somersaults are timed to end this far through a boosted jump on level ground.
const SOMERSAULT_SHARE: f32 = 0.65;

/// What was settled at take-off, and the somersault.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Leap {
    pub direction: Vec3,
    pub aim_rad: f32,
    /// A has been held since take-off, and the boost has not run out.
    pub may_boost: bool,
    /// How far the pilot has turned; positive is forward.
    pub somersault_rad: f32,
    /// Zero without a somersault.
    pub somersault_radps: f32,
}

impl Leap {
    /// The jump from ground with this `normal`, for a shaped stick.
    pub fn aimed(heading_rad: f32, normal: Vec3, stick_y: f32) -> Self {
        let (sin, cos) = sin_cos(heading_rad);
        let lean_rad = |level: Vec3| {
            let sine = snap(normal.dot(level));
            rough_angle_rad(sqrt(1.0 - sine * sine), sine, 1.0)
        };
        let (pitch_rad, roll_rad) =
            (-lean_rad(vec3(-sin, cos, 0.0)), lean_rad(vec3(cos, sin, 0.0)));
        let aim_rad = FULL_AIM_RAD * stick_y;
        let (ahead, up) = sin_cos(aim_rad);
        let slope = rotation_of(Attitude { heading_rad, pitch_rad, roll_rad });
        let direction = snap_vector(slope * vec3(0.0, ahead, up));
        Self { direction, aim_rad, may_boost: true, ..Self::default() }
    }

    pub fn velocity_mps(&self, weight: Weight) -> Vec3 {
        self.direction * (JUMP_MPS * spring(weight))
    }

    pub fn boost_mps2(&self, weight: Weight) -> Vec3 {
        self.direction * (BOOST_MPS2 * spring(weight))
    }

    /// The whole turn of the somersaults that this aim gives.
    fn somersaults_rad(&self) -> f32 {
        let turns = match self.aim_rad.abs().to_degrees() {
            22.5..37.5 => 2.0,
            7.5..52.5 => 1.0,
            _ => 0.0,
        };
        (turns * TAU).copysign(self.aim_rad)
    }

    /// How long it is until what is left of the somersaults no longer makes the pilot fall flat.
    pub fn righting_s(&self, weight: Weight, boosts: bool) -> f32 {
        if !boosts && self.somersault_radps == 0.0 {
            return 0.0;
        }
        let left_rad = (self.somersaults_rad() - self.somersault_rad).abs() - FRAC_PI_4;
        max(0.0, left_rad) / self.somersault_rate_radps(weight)
    }

    fn somersault_rate_radps(&self, weight: Weight) -> f32 {
        let climb_mps = (self.velocity_mps(weight) + self.boost_mps2(weight) * BOOST_WORTH_S).z;
        let aloft_s = max(UPDATE_S, 2.0 * climb_mps / gravity_mps2(weight) / PACE);
        let rate_radps = self.somersaults_rad().abs() / (SOMERSAULT_SHARE * aloft_s);
        clamp(rate_radps, SLOWEST_SOMERSAULT_RADPS, FASTEST_SOMERSAULT_RADPS)
    }
}

/// How long a crouch lasts with the shaped stick so far to one side.
pub fn crouch_s(stick_x: f32) -> f32 {
    CROUCH_S + max(UPDATE_S, LONGEST_WAIT_S * stick_x.abs())
}

fn spring(weight: Weight) -> f32 {
    weight.pick([0.9, 1.2, 1.0])
}

fn gravity_mps2(weight: Weight) -> f32 {
    GRAVITY_MPS2 * weight.pick([0.7, 1.4, 1.0])
}

/// What acts on a jump besides its boost.
pub(super) fn pull_mps2(weight: Weight, wind_mps: Vec3) -> Vec3 {
    wind_mps * WIND_PER_S - Vec3::Z * gravity_mps2(weight)
}

impl Boots {
    /// Stays with the ground for a step, and works towards the next jump.
    pub(super) fn stand(&mut self, ground: &dyn Ground, dt_s: f32, events: &mut Events) {
        self.body.velocity_mps = ride(&mut self.body.position_m, ground, dt_s) / PACE;
        let below = ground.at(self.body.position_m.truncate());
        if self.body.position_m.z - below.height_m > GREATEST_DROP_M {
            return self.begin(Phase::Leaping);
        }
        self.body.position_m.z = below.height_m;
        if self.phase == Phase::Crouching {
            let turn_rad = FULL_TURN_RADPS * self.stick.x * self.stick.x.abs() * dt_s;
            self.heading_rad = snap(wrap_angle(self.heading_rad - turn_rad));
        }
        self.body.rotation = rotation_of(self.attitude());
        let (lasts_s, next) = match self.phase {
            Phase::Crouching => (crouch_s(self.stick.x), Phase::Springing),
            Phase::Springing => (SPRING_S, Phase::Leaping),
            Phase::Fallen => (GETTING_UP_S, Phase::Crouching),
            Phase::Returning => (RETURNING_S, Phase::Crouching),
            Phase::Leaping | Phase::Tumbling | Phase::Sliding => return,
        };
        if self.phase_s > lasts_s - ROUNDING_S {
            self.begin(next);
        }
        if self.phase == Phase::Leaping {
            self.take_off(snap_vector(below.normal));
            report(events, Event::TakeOff);
        }
    }

    /// Jumps, and keeps the speed of a moving deck.
    pub(super) fn take_off(&mut self, normal: Vec3) {
        self.begin(Phase::Leaping);
        self.leap = Leap::aimed(self.heading_rad, normal, self.stick.y);
        self.body.velocity_mps += self.leap.velocity_mps(self.weight);
        (self.take_off_m, self.has_flown) = (self.body.position_m, true);
    }

    pub(super) fn fly(&mut self, is_held: bool, wind_mps: Vec3, dt_s: f32) {
        let (leap, paced_s) = (&mut self.leap, PACE * dt_s);
        leap.may_boost &= is_held && self.phase_s < BOOST_S;
        let mut acceleration_mps2 = pull_mps2(self.weight, wind_mps);
        if leap.may_boost {
            acceleration_mps2 += leap.boost_mps2(self.weight);
            leap.somersault_radps = leap.somersault_rate_radps(self.weight);
        }
        leap.somersault_rad =
            approach(leap.somersault_rad, leap.somersaults_rad(), leap.somersault_radps * dt_s);
        self.body.velocity_mps += acceleration_mps2 * paced_s;
        self.body.tidy();
        self.body.position_m += self.body.velocity_mps * paced_s;
        self.body.rotation = rotation_of(self.attitude());
    }
}
