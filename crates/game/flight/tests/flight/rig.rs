//! The first task, its island, and a flight with a record of what happened.

use std::path::Path;
use std::sync::LazyLock;

use updraft_autopilot::Autopilot;
use updraft_baker::Library;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_flight::{Event, Flight, Outcome};
use updraft_formats::task::{CraftKind, Start, Task};
use updraft_input::Stick;
use updraft_math::{Magnitude, Vec3, atan2, vec2, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::air::Wind;
use updraft_sim::craft::Weight;
use updraft_world::terrain::Terrain;

static FIRST_FLIGHT: LazyLock<Flyable> = LazyLock::new(|| {
    let root = Path::new("../../..");
    let source = Source::read(root.join("tasks/first-flight.toml")).unwrap();
    Flyable::read(&source, &Library::of_project(root).unwrap()).unwrap()
});

pub fn first_flight() -> Task {
    FIRST_FLIGHT.task.clone()
}

/// A task on the same island, from the keys that follow its title.
pub fn written(keys: &str) -> Task {
    written_on("halcyon", keys).task
}

/// A task that the game ships.
pub fn shipped(name: &str) -> Task {
    let source = Source::read(format!("../../../tasks/{name}.toml")).unwrap();
    Flyable::read(&source, &Library::of_project("../../..").unwrap()).unwrap().task
}

fn written_on(island: &str, keys: &str) -> Flyable {
    let text = format!("title = 'T'\nbriefing = 'B'\nisland = '{island}'\n{keys}");
    let source = Source::from_bytes("t.toml", text.as_bytes()).unwrap();
    Flyable::read(&source, &Library::of_project("../../..").unwrap()).unwrap()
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

/// Far out over the sea, with nothing to the north for miles.
pub const OFFSHORE_M: Vec3 = vec3(2400.0, -2400.0, 200.0);

/// A craft flying north from a point, with nothing to do and the first task's scoring.
pub fn northbound(craft: CraftKind, position_m: Vec3) -> Task {
    let start = Start::Air { position_m, heading_rad: 0.0 };
    Task { craft, start, rings: [].into(), ..first_flight() }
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

    /// On any island, from the keys that follow the task's title.
    pub fn on(island: &str, keys: &str) -> Self {
        let flyable = Box::leak(Box::new(written_on(island, keys)));
        let (task, terrain) = (flyable.task.clone(), flyable.terrain().unwrap());
        let (flight, (stick, autopilot)) = (Flight::new(&task, &terrain), Default::default());
        Self { task, terrain, flight, stick, autopilot, events: Vec::new() }
    }

    /// Starts again, in the air.
    pub fn restart(&mut self, craft: CraftKind, position_m: Vec3, heading_rad: f32) {
        (self.task.craft, self.task.start) = (craft, Start::Air { position_m, heading_rad });
        (self.flight, self.events) = (Flight::new(&self.task, &self.terrain), Vec::new());
    }

    pub fn step(&mut self, pad: Pad) {
        self.stick.craft = self.flight.craft().kind();
        self.events.extend(self.flight.step(self.stick.controls(pad), &self.task, &self.terrain));
    }

    pub fn hold(&mut self, pad: Pad, steps: u32) {
        (0..steps).for_each(|_| self.step(pad));
    }

    /// Holds a reading until something happens, and returns the clock.
    #[track_caller]
    pub fn hold_until(&mut self, pad: Pad, event: Event) -> f32 {
        self.events.clear();
        for _ in 0..30_000 {
            self.step(pad);
            if self.events.contains(&event) {
                return self.flight.time_s();
            }
        }
        panic!("no {event:?} in {:?}", self.events);
    }

    /// Holds Z for a step, and lets go.
    pub fn shoot(&mut self) {
        self.step(holding(Buttons::Z));
        self.step(Pad::default());
    }

    /// Glides straight on to the end, flaring a quarter of a second after the prompt.
    pub fn glide_in(&mut self) -> Outcome {
        self.hold_until(Pad::default(), Event::FlarePrompt);
        self.hold(Pad::default(), 15);
        self.hold_until(holding(Buttons::A), Event::Finished);
        self.flight.outcome().unwrap().clone()
    }

    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&it| it == event).count()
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

    /// Has the autopilot fly until something is so.
    #[track_caller]
    pub fn autopilot_until(&mut self, is_so: impl Fn(&Flight) -> bool) {
        while !is_so(&self.flight) {
            assert!(self.flight.outcome().is_none(), "it ended first: {:?}", self.events);
            let pad = self.autopilot_pad();
            self.step(pad);
        }
    }

    pub fn autopilot_finishes(&mut self) -> Outcome {
        self.finish(|_, pad| pad)
    }
}
