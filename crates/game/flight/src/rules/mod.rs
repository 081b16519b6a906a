//! One attempt at a task: the craft, the air, the objectives, the clock and the score.

mod bounds;
mod company;
mod descent;
mod digest;
mod ending;
mod event;
mod finds;
mod footing;
mod guidance;
mod missiles;
mod neighbours;
mod outcome;
mod reach;
mod relay;
mod senses;
mod shelter;
mod sight;

use updraft_craft::{Controls, Craft, Tool};
use updraft_formats::task::{Cue, Task};
use updraft_math::Vec3;
use updraft_sim::air::Atmosphere;
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::craft::{self, Air, Engine, State, Weight};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::missile::Launcher;
use updraft_sim::skydiver::Skydiver;
use updraft_world::floor::{Floor, Slab};
use updraft_world::space::{Clearing, Layers, Space, Sweep};
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

pub use self::digest::Digest;
use self::ending::Arrival;
pub use self::ending::{Ending, Landing};
pub(crate) use self::event::report;
pub use self::event::{Event, Events};
use self::finds::Finds;
pub use self::finds::is_out;
pub(crate) use self::footing::glance_off;
pub use self::footing::landing_on;
pub(crate) use self::guidance::LOYALTY;
pub use self::guidance::{Impact, LandingSpeeds, Objective};
pub(crate) use self::missiles::MISSILE_RADIUS_M;
use self::neighbours::Neighbours;
pub(crate) use self::neighbours::Solids;
pub use self::neighbours::is_about;
pub use self::outcome::{FULL_SCORE, Line, MOST_LINES, Measure, Medal, Outcome, peak};
use self::reach::Prospect;
use self::senses::Senses;
use crate::objectives::{Act, Leg, Objectives, ROUND_STEPS, Tally};

const CRAWL_MPS: f32 = 1.0;
/// A craft that bounces off a wall is put this far outside it.
const WALL_GAP_M: f32 = 0.05;
/// No craft moves this far in a step, unless it is put somewhere else.
const LONGEST_MOVE_M: f32 = 10.0;
/// Every attempt meets the same gusts, so that a ghost is a fair rival.
const WIND_SEED: u32 = 64;
/// What to head for is thought over this often, and whenever something happens.
const RETHINK_STEPS: u32 = 16;

/// One attempt at a task. Every method must be given the task and island that it began with.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    craft: Craft,
    atmosphere: Atmosphere,
    senses: Senses,
    clearing: Clearing,
    /// The pad nearest to the craft.
    pad: Slab,
    /// The last step's controls.
    held: Controls,
    /// Zero until the engine first runs.
    clock_steps: u32,
    /// How long the craft has hardly moved; one that perches, how long it has stood.
    crawl_steps: u32,
    /// How long the craft has been too far out to sea.
    astray_steps: u32,
    /// What to do while in the air.
    goal: Objective,
    prospect: Prospect,
    pub(crate) objectives: Objectives,
    neighbours: Neighbours,
    finds: Finds,
    hints: Tally,
    knocks: u8,
    /// Whether the aiming button drops things, in place of its usual work.
    has_cargo: bool,
    /// Taken off, and nothing has touched the ground since.
    aloft: bool,
    arrival: Arrival,
    /// The clock at the last touchdown, which says where a pad that moves was then.
    touchdown_s: f32,
    launcher: Launcher,
    outcome: Option<Outcome>,
}

impl Flight {
    /// The start of `task`, with a pilot of medium weight.
    pub fn new(task: &Task, terrain: &Terrain) -> Self {
        Self::with_weight(task, terrain, Weight::default())
    }

    /// The start of `task`.
    pub fn with_weight(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
        let craft = Craft::at_start(task, terrain, weight);
        let position_m = craft.position_m();
        let mut flight = Self {
            aloft: craft.has_flown(),
            craft,
            atmosphere: Atmosphere::new(&task.weather, WIND_SEED),
            senses: Senses::default(),
            pad: Floor::near(position_m, 0.0, task, terrain).pad,
            clearing: Clearing::NONE,
            held: Controls::default(),
            clock_steps: 0,
            crawl_steps: 0,
            astray_steps: 0,
            goal: Objective::Land,
            prospect: Prospect::default(),
            objectives: Objectives::default(),
            neighbours: Neighbours::new(task),
            finds: Finds::default(),
            hints: Tally::default(),
            knocks: 0,
            has_cargo: task.has_cargo(),
            arrival: Arrival::None,
            touchdown_s: 0.0,
            launcher: Launcher::default(),
            outcome: None,
        };
        flight.objectives.furnish(task);
        task.giants.iter().for_each(|giant| flight.objectives.fight.place(giant, terrain));
        flight.objectives.start(position_m);
        flight.objectives.formations.gather(&flight.craft, task);
        flight.rethink(task, terrain);
        flight
    }

    /// Advances by [`STEP_S`]. A finished flight no longer changes.
    pub fn step(&mut self, controls: Controls, task: &Task, terrain: &Terrain) -> Events {
        let mut events = Events::new();
        self.advance(controls, task, terrain, &mut events);
        events
    }

    /// Like [`Flight::step`], without the cost of moving the list.
    pub(crate) fn advance(
        &mut self,
        controls: Controls,
        task: &Task,
        terrain: &Terrain,
        events: &mut Events,
    ) {
        events.clear();
        if self.outcome.is_some() {
            return;
        }
        // A replay has only the bytes to go by.
        let controls = Controls::from_bytes(controls.to_bytes());
        let is_dropping = controls.aim && !self.held.aim && self.craft.state() == State::Airborne;
        self.act(controls, task, terrain, events);
        if self.clock_steps > 0 || controls.throttle_up || self.craft.has_flown() {
            self.clock_steps += 1;
        }
        let from_m = self.craft.position_m();
        self.objectives.survey(self.clock_steps, from_m, task);
        // Half a round from when the goal is thought over, so that no step does both.
        if self.clock_steps % ROUND_STEPS == ROUND_STEPS / 2 {
            self.clearing = Clearing::round(from_m, terrain);
        }
        let stage = self.craft.diver().map(Skydiver::stage);
        let (life, mut solids) = (terrain.life(), Solids::new());
        self.meet_life(task, life, &mut solids, events);
        self.objectives.fight.add_solids(task, from_m, &mut solids);
        let from_m = match solids.is_empty() {
            true => self.fly(controls, task, terrain, events),
            false => self.fly(controls, task, &terrain.among(&solids), events),
        };
        self.brush_trees(task, terrain, events);
        if task.has_adventure() && self.craft.state().crash().is_none() {
            let (wind_mps, time_s) = (self.senses.air.velocity_mps, self.time_s());
            let (craft, knocks) = (&mut self.craft, &mut self.knocks);
            let act =
                &mut Act { task, terrain, craft, wind_mps, time_s, is_dropping, knocks, events };
            self.objectives.perform(act);
        }
        if !self.launcher.is_idle() {
            self.fly_missiles(task, terrain, events);
        }
        if self.craft.state().crash().is_none() {
            let path = Sweep::point(from_m, self.craft.position_m());
            let leg = Leg { task, life, path, time_s: self.time_s() };
            self.objectives.follow(&leg, self.craft.state() == State::Airborne, events);
            if let Some(&Event::RingPassed(ring)) =
                events.iter().find(|it| matches!(it, Event::RingPassed(_)))
            {
                self.hand_over(ring, task, events);
            }
            self.cue_hints(task, events);
            if !task.is_scored() {
                self.explore(task, terrain.island(), events);
            }
        }
        if let Some(before) = stage {
            self.descend(before, task, terrain, events);
        }
        if !events.is_empty() || self.clock_steps % RETHINK_STEPS == 1 {
            self.rethink(task, terrain);
        }
        self.astray_steps = if self.is_astray() { self.astray_steps + 1 } else { 0 };
        let crawling = match self.craft.spec().gear.perches() {
            true => self.craft.state() != State::Airborne,
            false => self.craft.velocity_mps().length_squared() < CRAWL_MPS * CRAWL_MPS,
        };
        self.crawl_steps = if crawling { self.crawl_steps.saturating_add(1) } else { 0 };
        if let Some(ending) = self.ending(task, terrain) {
            self.finish(ending, task);
            report(events, Event::Finished);
        }
    }

    /// What a button does by going down or coming up. It acts on what the pilot last saw.
    fn act(&mut self, controls: Controls, task: &Task, terrain: &Terrain, events: &mut Events) {
        let spec = self.craft.spec();
        if self.holds_tool() && !controls.aim && !controls.hold_fire {
            match spec.tool {
                _ if self.is_astray() && !task.is_scored() => self.relaunch(task, terrain, events),
                Tool::Camera => self.photograph(task, terrain, events),
                Tool::Missiles => self.fire(terrain, events),
                Tool::Brake | Tool::None => {}
            }
        }
        // Only in free flight does a craft that cannot take off stand on the ground without the flight being over.
        let is_pressed = controls.throttle_up && !self.held.throttle_up;
        if is_pressed && !spec.gear.takes_off() && self.craft.state() == State::AtRest {
            self.relaunch(task, terrain, events);
        }
        self.held = Controls { hold_fire: false, ..controls };
    }

    /// Puts the craft back at the start of a free flight, which keeps its clock and its finds.
    #[cold]
    fn relaunch(&mut self, task: &Task, terrain: &Terrain, events: &mut Events) {
        self.craft = Craft::at_start(task, terrain, self.craft.weight());
        self.aloft = self.craft.has_flown();
        (self.arrival, self.clearing) = (Arrival::None, Clearing::NONE);
        self.objectives.start(self.craft.position_m());
        report(events, Event::Relaunched);
    }

    /// Moves the craft, and gives the point that its path began at.
    #[inline(never)]
    fn fly(
        &mut self,
        controls: Controls,
        task: &Task,
        terrain: &Terrain,
        events: &mut Events,
    ) -> Vec3 {
        let mut from_m = self.craft.position_m();
        let change = self.atmosphere.step(&task.weather, self.time_s(), STEP_S);
        let mut sample = self.atmosphere.sample(&task.weather, from_m, terrain);
        let lift_mps = self.plume_lift_mps(terrain.life()) + self.objectives.fires.lift_mps(from_m);
        sample.velocity_mps.z += lift_mps;
        sample.thermal_mps += lift_mps;
        let sample = shelter::sheltered(sample, from_m, &task.weather, terrain);
        self.senses.feel_air(sample, change, events);
        self.senses.is_refuelling = self.craft.spec().drive.has_fuel()
            && match self.craft.state() {
                State::Tumbling(_) | State::Wrecked(_) => false,
                State::AtRest if self.is_at_pump(task, terrain) => true,
                // A pilot on a slope never quite stops sliding.
                State::OnWheels if self.craft.spec().gear.perches() && !task.is_scored() => true,
                _ => task.fuel_zones.iter().any(|it| is_within(from_m, it.centre_m, it.radius_m)),
            };
        let air = Air { velocity_mps: sample.velocity_mps, refuelling: self.senses.is_refuelling };
        self.pad = Floor::near(from_m, self.time_s(), task, terrain).pad;
        let perches = self.craft.spec().gear.perches();
        let footing = if perches { self.find_footing(task, terrain) } else { Footing::Plain };
        let floor = self.floor(terrain);
        let happened = self.craft.step(controls, air, &floor, footing);
        if !happened.is_empty() {
            self.note(&happened, events);
        }
        if !is_within(self.craft.position_m(), from_m, LONGEST_MOVE_M) {
            from_m = self.craft.position_m();
            self.objectives.start(from_m);
        }
        self.collide(from_m, task, terrain, events);
        if perches {
            self.jostle(from_m, task, terrain, events);
        }
        self.aloft &= self.craft.state() == State::Airborne;
        self.senses.feel_motion(&self.craft, &floor, events);
        from_m
    }

    /// Settles what the craft's move ran into, other than the floor, which its physics has felt.
    fn collide(&mut self, from_m: Vec3, task: &Task, terrain: &Terrain, events: &mut Events) {
        let path = Sweep::point(from_m, self.craft.position_m());
        let path = path.with_margin(self.craft.spec().body_radius_m).lasting(STEP_S);
        let hit = self.space(terrain).sweep(&path, Layers::SOLIDS);
        let life = terrain.life();
        let leg = Leg { task, life, path: path.short_of(hit.as_ref()), time_s: self.time_s() };
        let is_rammed = self.craft.state().crash().is_none()
            && self.objectives.ram(&leg, self.craft.spec().reach_m, events);
        if is_rammed || hit.is_some() {
            // It keeps its place beside a solid that moves, and so is pushed along.
            let velocity_mps = hit.map_or(Vec3::ZERO, |hit| hit.velocity_mps);
            let normal = hit.map_or(Vec3::Z, |hit| hit.normal);
            let mut clear_m = from_m + velocity_mps * STEP_S;
            if let Some(hit) = hit.filter(|_| self.craft.spec().gear.perches()) {
                clear_m = hit.place_m + normal * WALL_GAP_M + velocity_mps * STEP_S;
            }
            let happened = self.craft.meet(Solid { clear_m, normal, velocity_mps });
            self.note(&happened, events);
        }
    }

    #[cold]
    fn note(&mut self, happened: &[craft::Event], events: &mut Events) {
        let rebounds = self.craft.spec().gear.rebounds();
        for &event in happened {
            match event {
                craft::Event::TakeOff => (self.aloft, self.arrival) = (true, Arrival::None),
                craft::Event::Touchdown(touchdown) => {
                    (self.arrival, self.touchdown_s) = (Arrival::Landed(touchdown), self.time_s());
                    self.knocks =
                        self.knocks.saturating_add((touchdown.surface == Surface::Water).into());
                }
                craft::Event::Tumble(crash) => self.arrival = Arrival::Crashed(crash),
                // A mishap costs springs enough in time.
                craft::Event::Knock(_) if !rebounds => {
                    self.knocks = self.knocks.saturating_add(1);
                    // A touchdown replaces this, unless the wheels come down too hard for one.
                    if self.aloft && self.arrival == Arrival::None {
                        self.arrival = Arrival::TooHard;
                    }
                }
                _ => {}
            }
            report(events, Event::Craft(event));
        }
    }

    fn cue_hints(&mut self, task: &Task, events: &mut Events) {
        let (at_m, clock_s) = (self.craft.position_m(), self.time_s());
        for (index, hint) in self.hints.remaining(&task.hints) {
            let is_due = match hint.cue {
                Cue::At { time_s } => clock_s >= time_s,
                Cue::Near { centre_m, radius_m } => is_within(at_m, centre_m, radius_m),
            };
            if is_due {
                self.hints.insert(index);
                report(events, Event::Hint(index));
            }
        }
    }

    /// Missiles would otherwise hang in the air, since a finished flight is not stepped.
    #[cold]
    fn finish(&mut self, ending: Ending, task: &Task) {
        self.launcher = Launcher::default();
        self.outcome = Some(Outcome::judge(self, ending, task));
    }

    /// The craft.
    pub fn craft(&self) -> &Craft {
        &self.craft
    }

    /// The craft's engine, if it has one.
    pub fn engine(&self) -> Option<Engine> {
        self.craft.engine()
    }

    /// The ground near the craft, with any pad there.
    pub fn floor<'a>(&self, terrain: &'a Terrain<'a>) -> Floor<'a> {
        Floor { terrain, pad: self.pad, level_m: self.craft.position_m().z }
    }

    /// All that there is to hit but pads. It answers most quickly near the craft.
    pub fn space<'a>(&'a self, terrain: &'a Terrain<'a>) -> Space<'a> {
        terrain.space().knowing(&self.clearing)
    }

    /// The wind that windsocks and smoke show.
    pub fn wind_mps(&self) -> Vec3 {
        self.atmosphere.wind_mps()
    }

    /// Whether the craft has taken off and not touched the ground since. A hop does not count.
    pub fn is_aloft(&self) -> bool {
        self.aloft
    }

    /// The clock, which starts at the first press of A, or once the craft is in the air.
    pub fn time_s(&self) -> f32 {
        self.clock_steps as f32 / STEPS_PER_S as f32
    }

    pub(crate) fn clock_steps(&self) -> u32 {
        self.clock_steps
    }

    /// What the pilot did in the last step.
    pub fn controls(&self) -> Controls {
        self.held
    }

    /// Whether the craft has wheels, and their steering is locked: before its first take-off,
    /// and on a runway.
    pub fn rolls_straight(&self, terrain: &Terrain) -> bool {
        let under = || self.floor(terrain).at(self.craft.position_m().truncate()).surface;
        self.craft.spec().gear.has_tyres()
            && (!self.craft.has_flown() || under() == Surface::Runway)
    }

    /// How the flight ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }
}

pub(crate) fn is_within(point_m: Vec3, centre_m: Vec3, radius_m: f32) -> bool {
    point_m.distance_squared(centre_m) <= radius_m * radius_m
}
