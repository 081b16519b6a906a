//! The first task, its island, and a flight with a record of what happened.

use std::path::Path;
use std::sync::LazyLock;

use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_formats::task::{Start, Task};
use updraft_game::autopilot::Autopilot;
use updraft_game::flight::{Event, Flight, Outcome};
use updraft_game::input::Stick;
use updraft_game::terrain::Terrain;
use updraft_math::{Magnitude, Vec3, atan2, vec2};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::air::Wind;
use updraft_sim::gyro::Weight;

static FIRST_FLIGHT: LazyLock<Flyable> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let source = Source::read(root.join("tasks/first-flight.toml")).unwrap();
    Flyable::read(&source, root.join("assets/islands")).unwrap()
});

pub fn first_flight() -> Task {
    FIRST_FLIGHT.task.clone()
}

pub fn terrain() -> Terrain<'static> {
    FIRST_FLIGHT.terrain().unwrap()
}

/// A task with no rings, begun in the air at a place and height measured from the runway.
pub fn approach(aside_m: f32, along_m: f32, height_m: f32) -> Task {
    let runway = terrain().airfield();
    let position_m = runway.to_world(vec2(aside_m, along_m)).extend(runway.height_m + height_m);
    let start = Start::Air { position_m, heading_rad: runway.heading_rad };
    Task { start, rings: [].into(), ..first_flight() }
}

/// The first task in a steady wind.
pub fn windy(wind_mps: Vec3) -> Task {
    let mut task = first_flight();
    task.weather.wind = Wind::steady(wind_mps.magnitude(), atan2(-wind_mps.x, wind_mps.y));
    task
}

pub fn holding(buttons: Buttons) -> Pad {
    Pad { buttons, ..Pad::default() }
}

pub struct Rig<'a> {
    pub task: Task,
    pub terrain: Terrain<'a>,
    pub flight: Flight,
    pub stick: Stick,
    pub autopilot: Autopilot,
    pub events: Vec<Event>,
}

impl Rig<'_> {
    pub fn new(task: Task) -> Self {
        Self::with_weight(task, Weight::Medium)
    }

    pub fn with_weight(task: Task, weight: Weight) -> Self {
        let terrain = terrain();
        let flight = Flight::with_weight(&task, &terrain, weight);
        let (stick, autopilot) = Default::default();
        Self { task, terrain, flight, stick, autopilot, events: Vec::new() }
    }

    pub fn step(&mut self, pad: Pad) {
        self.events.extend(self.flight.step(self.stick.controls(pad), &self.task, &self.terrain));
    }

    pub fn autopilot_pad(&mut self) -> Pad {
        self.autopilot.pad(&self.flight, &self.task, &self.terrain)
    }

    /// Flies to the end. `pilot` is offered the autopilot's reading for each step.
    pub fn finish(&mut self, mut pilot: impl FnMut(&Self, Pad) -> Pad) -> Outcome {
        for _ in 0..100_000 {
            if let Some(outcome) = self.flight.outcome() {
                return outcome.clone();
            }
            let pad = self.autopilot_pad();
            self.step(pilot(self, pad));
        }
        panic!("the flight never ended: {:?}", self.flight);
    }

    pub fn autopilot_finishes(&mut self) -> Outcome {
        self.finish(|_, pad| pad)
    }
}
