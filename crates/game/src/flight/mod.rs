//! One attempt at a task: the craft, the rings, the clock and the score.

mod digest;
mod guidance;
mod outcome;
mod rings;

use core::f32::consts::PI;

use updraft_formats::task::{Start, Task};
use updraft_math::{Vec3, attitude, vec2};
use updraft_sim::ground::Surface;
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::{
    self, Air, Attitude, CRUISE_POWER, Ceiling, Controls, Engine, Gyro, Setup, State, Touchdown,
    Weight,
};

pub use self::guidance::{LandingSpeeds, Objective};
pub use self::outcome::{Ending, FULL_SCORE, Landing, Line, Medal, Outcome, peak};
pub use self::rings::Miss;
use crate::terrain::Terrain;

/// How many times a second [`Flight::step`] is called, on every TV system.
pub const STEPS_PER_S: u32 = 60;
/// The time that one step takes.
pub const STEP_S: f32 = 1.0 / STEPS_PER_S as f32;

/// How far from the runway's end the craft is parked.
const PARKING_INSET_M: f32 = 30.0;
/// The craft as a ball, against buildings. It is kinder than the rotor's true reach.
const OBSTACLE_RADIUS_M: f32 = 1.5;
/// A craft that cannot get above this speed, as on a hill with the power on, is stuck.
const CRAWL_MPS: f32 = 1.0;
const LONGEST_CRAWL_STEPS: u32 = 5 * STEPS_PER_S;

/// The events of one step, in order.
pub type Events = heapless::Vec<Event, 16>;

/// Something that happened in a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Something happened to the craft.
    Craft(gyro::Event),
    /// The ring with this index counted.
    RingPassed(usize),
    /// The ring with this index did not count, and why.
    RingMissed(usize, Miss),
    /// The flight is over: see [`Flight::outcome`].
    Finished,
}

/// How the craft last came down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrival {
    None,
    TooHard,
    Landed(Touchdown),
}

/// One attempt at a task. Every method must be given the task and terrain that it began with.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    craft: Gyro,
    /// Zero until the engine first runs.
    clock_steps: u32,
    crawl_steps: u32,
    next_ring: usize,
    knocks: u8,
    /// Taken off, and no wheel has touched since.
    aloft: bool,
    arrival: Arrival,
    outcome: Option<Outcome>,
}

impl Flight {
    /// The start of `task`, with a pilot of medium weight.
    pub fn new(task: &Task, terrain: &Terrain) -> Self {
        Self::with_weight(task, terrain, Weight::default())
    }

    /// The start of `task`.
    pub fn with_weight(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
        let ceiling = if task.ceiling_pushes_down { Ceiling::PushDown } else { Ceiling::Hold };
        let setup = Setup { weight, ceiling, fuel: task.fuel };
        let airfield = terrain.airfield();
        let park = |end: f32, turn_rad: f32| {
            let along_m = end * (airfield.length_m / 2.0 - PARKING_INSET_M);
            let place_m = airfield.to_world(vec2(0.0, along_m));
            Gyro::parked(setup, place_m, airfield.heading_rad + turn_rad, terrain)
        };
        let craft = match task.start {
            Start::Runway => park(-1.0, 0.0),
            Start::RunwayReversed => park(1.0, PI),
            Start::Ground { place_m, heading_rad } => {
                Gyro::parked(setup, place_m, heading_rad, terrain)
            }
            Start::Thrown { position_m, velocity_mps } => {
                Gyro::flying(setup, position_m, velocity_mps, Attitude::default(), CRUISE_POWER)
            }
            Start::Air { position_m, heading_rad } => {
                let velocity_mps = attitude(heading_rad, 0.0, 0.0).y_axis * CRUISE_SPEED_MPS;
                let level = Attitude { heading_rad, ..Attitude::default() };
                Gyro::flying(setup, position_m, velocity_mps, level, CRUISE_POWER)
            }
        };
        Self {
            aloft: craft.has_flown(),
            craft,
            clock_steps: 0,
            crawl_steps: 0,
            next_ring: 0,
            knocks: 0,
            arrival: Arrival::None,
            outcome: None,
        }
    }

    /// Advances by [`STEP_S`]. A finished flight no longer changes.
    pub fn step(&mut self, controls: Controls, task: &Task, terrain: &Terrain) -> Events {
        let mut events = Events::new();
        if self.outcome.is_some() {
            return events;
        }
        let from_m = self.craft.position_m();
        let mut happened =
            self.craft.step(controls, Air::moving(self.wind_mps(task)), terrain, STEP_S);
        if terrain.is_obstructed(self.craft.position_m(), OBSTACLE_RADIUS_M) {
            happened.extend(self.craft.hit_obstacle(from_m));
        }
        for event in happened {
            self.note(event);
            events.extend([Event::Craft(event)]);
        }
        self.aloft &= self.craft.state() == State::Airborne;
        if self.clock_steps > 0 || controls.throttle_up || self.craft.has_flown() {
            self.clock_steps += 1;
        }
        if self.craft.state().crash().is_none() {
            events.extend(self.fly_rings(from_m, task));
        }
        let crawling = self.craft.velocity_mps().length_squared() < CRAWL_MPS * CRAWL_MPS;
        self.crawl_steps = if crawling { self.crawl_steps.saturating_add(1) } else { 0 };
        if let Some(ending) = self.ending(task, terrain) {
            let outcome = Outcome::judge(task, ending, self.time_s(), self.next_ring, self.knocks);
            self.outcome = Some(outcome);
            events.extend([Event::Finished]);
        }
        events
    }

    fn note(&mut self, event: gyro::Event) {
        match event {
            gyro::Event::TakeOff => (self.aloft, self.arrival) = (true, Arrival::None),
            gyro::Event::Touchdown(touchdown) => self.arrival = Arrival::Landed(touchdown),
            gyro::Event::Knock(_) => {
                self.knocks = self.knocks.saturating_add(1);
                // A touchdown replaces this, unless the wheels come down too hard for one.
                if self.aloft && self.arrival == Arrival::None {
                    self.arrival = Arrival::TooHard;
                }
            }
            _ => {}
        }
    }

    fn fly_rings(&mut self, from_m: Vec3, task: &Task) -> Option<Event> {
        let to_m = self.craft.position_m();
        let sweep = |index: usize| rings::sweep(task.rings.get(index)?, from_m, to_m);
        let next = self.next_ring;
        match sweep(next) {
            Some(Ok(())) => {
                self.next_ring += 1;
                Some(Event::RingPassed(next))
            }
            Some(Err(miss)) => Some(Event::RingMissed(next, miss)),
            None => (next + 1..task.rings.len())
                .find(|&index| sweep(index) == Some(Ok(())))
                .map(|index| Event::RingMissed(index, Miss::OutOfOrder)),
        }
    }

    fn ending(&self, task: &Task, terrain: &Terrain) -> Option<Ending> {
        let stopped = match self.craft.state() {
            State::Wrecked(crash) => return Some(Ending::Crashed(crash)),
            State::Tumbling(_) => return None,
            State::Airborne => false,
            State::OnWheels => self.crawl_steps >= LONGEST_CRAWL_STEPS,
            State::AtRest => true,
        };
        let airfield = terrain.airfield();
        let place_m = self.craft.position_m().truncate();
        let on_runway = airfield.contains(place_m);
        if stopped && (self.craft.has_flown() || !on_runway) {
            return Some(match self.arrival {
                Arrival::None => Ending::NeverClimbed,
                Arrival::TooHard => Ending::LandedTooHard,
                Arrival::Landed(it) if it.surface != Surface::Runway => Ending::MissedRunway,
                Arrival::Landed(_) if !on_runway => Ending::RanOffRunway,
                Arrival::Landed(it) => Ending::Landed(Landing {
                    closing_speed_mps: it.closing_speed_mps,
                    touchdown_offset_m: airfield.to_local(it.place_m).x.abs(),
                    stop_offset_m: airfield.to_local(place_m).x.abs(),
                }),
            });
        }
        if stopped && self.clock_steps > 0 && self.craft.engine().fuel == 0.0 {
            return Some(Ending::OutOfFuel);
        }
        (self.time_s() >= task.time_limit_s).then_some(Ending::OutOfTime)
    }

    /// The craft.
    pub fn craft(&self) -> &Gyro {
        &self.craft
    }

    /// The gyrocopter's engine; the glider has none.
    pub fn engine(&self) -> Option<Engine> {
        Some(self.craft.engine())
    }

    /// The wind that windsocks and smoke show.
    pub fn wind_mps(&self, task: &Task) -> Vec3 {
        task.weather.wind.mean_mps().extend(0.0)
    }

    /// The index of the ring to fly next, which is also how many have counted.
    pub fn next_ring(&self) -> usize {
        self.next_ring
    }

    /// The clock, which starts at the first press of A, or at once in the air.
    pub fn time_s(&self) -> f32 {
        self.clock_steps as f32 / STEPS_PER_S as f32
    }

    /// How the flight ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }
}
