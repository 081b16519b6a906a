//! Ground and inputs that the tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_math::{Vec2, Vec3, round_to_integer, vec2, vec3};
use updraft_sim::craft::{Air, Controls, Weight};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

/// The game's step, and the one at which the reference figures were measured.
pub const STEPS_S: [f32; 2] = [1.0 / 60.0, 1.0 / 30.0];

/// A plane through the height 10 m at the origin, which rises to the north.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub slope_deg: f32,
    pub surface: Surface,
    /// How its surface moves along itself, as a deck does.
    pub velocity_mps: Vec3,
}

pub const PLANE_M: f32 = 10.0;
pub const LAWN: Plane = Plane { slope_deg: 0.0, surface: Surface::Rough, velocity_mps: Vec3::ZERO };
pub const LAKE: Plane = Plane { surface: Surface::Water, ..LAWN };

impl Ground for Plane {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let (sin, cos) = self.slope_deg.to_radians().sin_cos();
        let height_m = PLANE_M + place_m.y * sin / cos;
        GroundPoint { height_m, normal: vec3(0.0, -sin, cos), surface: self.surface }
    }

    fn velocity_mps(&self, _: Vec2) -> Vec3 {
        self.velocity_mps
    }
}

/// Hills of up to 60° of slope, with lakes in the deepest hollows.
#[derive(Clone, Copy, Debug)]
pub struct Hills {
    pub height_m: f32,
}

impl Ground for Hills {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let (east, north) = ((place_m.x / 70.0).sin_cos(), (place_m.y / 45.0).sin_cos());
        let height_m = 60.0 + self.height_m * east.0 * north.0;
        if height_m <= 0.0 {
            return GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water };
        }
        let slope = vec2(east.1 * north.0 / 70.0, east.0 * north.1 / 45.0) * self.height_m;
        let surface = if place_m.x > 0.0 { Surface::Runway } else { Surface::Rough };
        GroundPoint { height_m, normal: (-slope).extend(1.0).normalize(), surface }
    }
}

pub fn hills() -> impl Strategy<Value = Hills> {
    prop_oneof![Just(0.0), 0.0f32..10.0, 0.0f32..78.0].prop_map(|height_m| Hills { height_m })
}

/// Mostly within ±`usual`, but sometimes zero, tiny or enormous.
pub fn wild(usual: f32) -> impl Strategy<Value = f32> {
    prop_oneof![6 => -usual..usual, 3 => Just(0.0), 1 => proptest::num::f32::NORMAL]
}

/// Inputs that are held for a while.
#[derive(Clone, Copy, Debug)]
pub struct Spell {
    pub stick: Vec2,
    pub buttons: [bool; 3],
    pub air: Air,
    pub dt_s: f32,
    pub steps: u16,
}

pub fn spells() -> impl Strategy<Value = Vec<Spell>> {
    let buttons = [0.4, 0.3, 0.15].map(proptest::bool::weighted);
    let (wind, dt_s) = ([wild(25.0), wild(25.0), wild(10.0)], prop_oneof![0.0f32..0.12, wild(1.0)]);
    let spell = ([wild(1.5), wild(1.5)], buttons, wind, dt_s, 1..150u16).prop_map(
        |(stick, buttons, wind, dt_s, steps)| Spell {
            stick: stick.into(),
            buttons,
            air: Air::moving(wind.into()),
            dt_s,
            steps,
        },
    );
    proptest::collection::vec(spell, 20)
}

/// A pilot's weight, a place on the map and a heading.
pub fn outset() -> impl Strategy<Value = (Weight, Vec2, f32)> {
    let place_m = [-300.0f32..300.0, -300.0f32..300.0].prop_map(Vec2::from);
    (proptest::sample::select(&Weight::ALL), place_m, -3.0f32..3.0)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Config::default() }
}

pub fn steps(duration_s: f32, dt_s: f32) -> u32 {
    round_to_integer(duration_s / dt_s)
}

/// Whether the console can work with `number`.
pub fn is_sound(number: f32) -> bool {
    number == 0.0 || number.is_normal()
}

pub fn height_above(ground: &impl Ground, point_m: Vec3) -> f32 {
    point_m.z - ground.at(point_m.truncate()).height_m
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

pub const HANDS_OFF: Controls = stick(0.0, 0.0);
pub const A: Controls = Controls { throttle_up: true, ..HANDS_OFF };
pub const B: Controls = Controls { throttle_down: true, ..HANDS_OFF };

pub const fn stick(x: f32, y: f32) -> Controls {
    Controls { stick: vec2(x, y), throttle_up: false, throttle_down: false }
}

impl Spell {
    pub fn controls(&self) -> Controls {
        Controls { stick: self.stick, throttle_up: self.buttons[0], throttle_down: self.buttons[1] }
    }
}
