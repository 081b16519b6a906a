//! The hang glider as a whole, against the figures in `docs/inside/flight-model.md`.

mod flight;
mod landing;

use updraft_math::{Vec2, Vec3, round_to_integer, vec2, vec3};
use updraft_sim::craft::{Air, Controls, Event, State, Weight};
use updraft_sim::glider::Glider;
use updraft_sim::ground::{Ground, GroundPoint, Surface};

/// The game's step, and the one at which the reference figures were measured.
const STEPS_S: [f32; 2] = [1.0 / 60.0, 1.0 / 30.0];

const HANDS_OFF: Controls = stick(0.0, 0.0);
const FLARE: Controls = Controls { throttle_up: true, ..HANDS_OFF };

const fn stick(x: f32, y: f32) -> Controls {
    Controls { stick: vec2(x, y), throttle_up: false, throttle_down: false }
}

/// Ground whose height depends only on how far north it is. At or below 0 it is sea.
#[derive(Clone, Copy)]
struct Section(fn(f32) -> f32);

const FIELD: Section = Section(|_| 1.0);

impl Ground for Section {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let height_m = self.0(place_m.y);
        let slope = (self.0(place_m.y + 0.01) - height_m) / 0.01;
        let surface = if height_m > 0.0 { Surface::Rough } else { Surface::Water };
        GroundPoint { height_m, normal: vec3(0.0, -slope, 1.0).normalize(), surface }
    }
}

struct Rig {
    glider: Glider,
    ground: Section,
    air: Air,
    dt_s: f32,
    events: Vec<Event>,
}

impl Rig {
    /// Northbound at trim.
    fn new(weight: Weight, altitude_m: f32, dt_s: f32) -> Self {
        let glider = Glider::launched(weight, Vec3::Z * altitude_m, 0.0);
        Self { glider, ground: FIELD, air: Air::STILL, dt_s, events: Vec::new() }
    }

    fn step(&mut self, controls: Controls) {
        self.events.extend(self.glider.step(controls, self.air, &self.ground, self.dt_s));
    }

    /// Holds the controls, and returns the mean velocity.
    fn hold(&mut self, controls: Controls, duration_s: f32) -> Vec3 {
        let from_m = self.glider.position_m();
        for _ in 0..round_to_integer::<u32>(duration_s / self.dt_s) {
            self.step(controls);
        }
        (self.glider.position_m() - from_m) / duration_s
    }

    /// Flies until the glider stands or is wrecked.
    fn finish(&mut self, pilot: impl Fn(&Glider) -> Controls) -> State {
        for _ in 0..100_000 {
            if matches!(self.glider.state(), State::AtRest | State::Wrecked(_)) {
                return self.glider.state();
            }
            self.step(pilot(&self.glider));
        }
        panic!("the flight never ended: {:?}", self.glider);
    }
}
