//! A craft, some ground, and a record of what happened.

use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::craft::{Air, Attitude, Controls, Event, Weight};
use updraft_sim::ground::{Ground, GroundPoint, Surface};
use updraft_sim::gyro::{Gyro, Setup};

/// The game's step, and the one at which the reference figures were measured.
pub const STEPS_S: [f32; 2] = [1.0 / 60.0, 1.0 / 30.0];

pub const HANDS_OFF: Controls = stick(0.0, 0.0);
pub const A: Controls = Controls { throttle_up: true, ..HANDS_OFF };
pub const B: Controls = Controls { throttle_down: true, ..HANDS_OFF };

pub const fn stick(x: f32, y: f32) -> Controls {
    Controls { stick: Vec2::new(x, y), throttle_up: false, throttle_down: false }
}

/// A plane that rises northward.
#[derive(Clone, Copy)]
pub struct Plane {
    pub surface: Surface,
    pub slope: f32,
    /// Its height at the origin.
    pub height_m: f32,
}

pub const RUNWAY: Plane = Plane { surface: Surface::Runway, slope: 0.0, height_m: 0.0 };
pub const FIELD: Plane = Plane { surface: Surface::Rough, ..RUNWAY };
pub const SEA: Plane = Plane { surface: Surface::Water, ..RUNWAY };

impl Ground for Plane {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let normal = vec3(0.0, -self.slope, 1.0).normalize();
        GroundPoint {
            height_m: self.height_m + place_m.y * self.slope,
            normal,
            surface: self.surface,
        }
    }
}

pub struct Rig {
    pub gyro: Gyro,
    pub ground: Plane,
    pub air: Air,
    pub dt_s: f32,
    pub time_s: f32,
    pub events: Vec<Event>,
}

impl Rig {
    pub fn new(gyro: Gyro, ground: Plane, dt_s: f32) -> Self {
        Self { gyro, ground, air: Air::STILL, dt_s, time_s: 0.0, events: Vec::new() }
    }

    pub fn parked(setup: Setup, ground: Plane, dt_s: f32) -> Self {
        Self::new(Gyro::parked(setup, Vec2::ZERO, 0.0, &ground), ground, dt_s)
    }

    /// Level and northbound at half power.
    pub fn cruising(setup: Setup, altitude_m: f32, speed_mps: f32, dt_s: f32) -> Self {
        let (position, velocity) = (Vec3::Z * altitude_m, Vec3::Y * speed_mps);
        Self::new(Gyro::flying(setup, position, velocity, Attitude::default(), 0.5), SEA, dt_s)
    }

    pub fn step(&mut self, controls: Controls) {
        self.events.extend(self.gyro.step(controls, self.air, &self.ground, self.dt_s));
        self.time_s += self.dt_s;
    }

    pub fn hold(&mut self, controls: Controls, duration_s: f32) {
        for _ in 0..updraft_math::round_to_integer::<u32>(duration_s / self.dt_s) {
            self.step(controls);
        }
    }

    /// Holds the controls until `done`, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, controls: Controls, done: impl Fn(&Self) -> bool) -> f32 {
        let mut steps = 0u32;
        while !done(self) {
            assert!(steps < 100_000, "it never happened: {:?}", self.gyro);
            self.step(controls);
            steps += 1;
        }
        steps as f32 * self.dt_s
    }

    #[track_caller]
    pub fn until_event(&mut self, controls: Controls, event: Event) -> f32 {
        self.until(controls, |rig| rig.events.contains(&event))
    }
}

pub fn pilot(weight: Weight) -> Setup {
    Setup { weight, ..Setup::default() }
}

/// Checks a figure, and prints it for `--nocapture`.
#[track_caller]
pub fn near(what: &str, actual: f32, expected: f32, tolerance: f32) {
    println!("{what}: {actual:.3} (reference {expected})");
    assert!((actual - expected).abs() <= tolerance, "{what} is {actual}, not {expected}");
}
