//! The gyrocopter. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//! use updraft_sim::craft::{Air, Controls, Event};
//! use updraft_sim::gyro::{Gyro, Setup};
//!
//! struct Apron;
//! impl Ground for Apron {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 5.0, normal: Vec3::Z, surface: Surface::Runway }
//!     }
//! }
//!
//! let mut gyro = Gyro::parked(Setup::default(), Vec2::ZERO, 0.0, &Apron);
//! let full_power = Controls { throttle_up: true, ..Controls::default() };
//! while !gyro.step(full_power, Air::STILL, &Apron, 1.0 / 60.0).contains(&Event::TakeOff) {}
//! assert!(gyro.position_m().y > 100.0);
//! ```

mod airborne;
mod assists;
mod body;
mod collision;
mod contact;
mod controls;
mod engine;
pub mod forces;
pub mod geometry;
mod snapshot;
mod weight;
mod wheels;

use updraft_math::{Magnitude, Mat3, Vec2, Vec3, asin, atan2, clamp, sin_cos};

pub use self::airborne::{FULL_BANK_RAD, FULL_PITCH_RAD, pitch_rate_radps, turn_rate_radps};
use self::assists::Assist;
pub use self::assists::{STALL_SPEED_MPS, TOP_SPEED_MPS};
use self::body::Body;
use self::collision::Trip;
pub use self::collision::{HARD_LANDING_MPS, SOFT_LANDING_MPS};
use self::contact::Contact;
pub use self::controls::{stick_for_response, stick_response};
pub use self::engine::{CRUISE_POWER, burn_rate_per_s};
pub use self::forces::Ceiling;
use self::forces::{Bank, Drive, Forces};
use crate::craft::{Air, Attitude, Controls, Engine, Events, State, Weight};
use crate::decay::{snap, snap_vector};
use crate::ground::{Ground, ride};

/// Wind is held to this on each axis, far beyond any weather, so that no term overflows.
const STRONGEST_WIND_MPS: f32 = 1000.0;

/// The choices made before a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// The pilot's weight.
    pub weight: Weight,
    /// The rule above 800 m.
    pub ceiling: Ceiling,
    /// The share of a full tank; by default all of it.
    pub fuel: f32,
}

impl Default for Setup {
    fn default() -> Self {
        Self { weight: Weight::default(), ceiling: Ceiling::default(), fuel: 1.0 }
    }
}

/// A gyrocopter and its pilot.
#[derive(Clone, Debug, PartialEq)]
pub struct Gyro {
    weight: Weight,
    ceiling: Ceiling,
    state: State,
    body: Body,
    engine: Engine,
    /// Shaped and slewed.
    stick: Vec2,
    /// In body axes. The next step's drag acts on it.
    relative_air_mps: Vec3,
    assist: Assist,
    trip: Trip,
    has_flown: bool,
    /// The last step ended in a knock, which costs this one its lift.
    knocked: bool,
    throttle_was_up: bool,
    was_refuelling: bool,
    /// How far spare lift has taken the load off the wheels. At 1 they leave the ground.
    unloaded_share: f32,
    lift_returns_in_s: f32,
    knock_counts_in_s: f32,
    wrecked_in_s: f32,
}

impl Gyro {
    /// A craft standing on the ground with its engine off.
    pub fn parked(setup: Setup, place_m: Vec2, heading_rad: f32, ground: &impl Ground) -> Self {
        let below = ground.at(place_m);
        let (sin, cos) = sin_cos(heading_rad);
        let lean = Vec2::new(cos, -sin).rotate(below.normal.truncate());
        let (pitch_rad, roll_rad) = (atan2(-lean.y, below.normal.z), asin(lean.x));
        let attitude = Attitude { heading_rad, pitch_rad, roll_rad };
        let mut body = Body::new(place_m.extend(below.height_m), Vec3::ZERO, attitude);
        body.position_m.z -= Contact::least(&body, ground, |contact| contact.height_m).height_m;
        Self::new(setup, body)
    }

    /// A craft in flight with its engine running at `power`.
    pub fn flying(
        setup: Setup,
        position_m: Vec3,
        velocity_mps: Vec3,
        attitude: Attitude,
        power: f32,
    ) -> Self {
        let mut gyro = Self::new(setup, Body::new(position_m, velocity_mps, attitude));
        (gyro.state, gyro.trip, gyro.has_flown) = (State::Airborne, Trip::Armed, true);
        (gyro.engine.running, gyro.engine.power) = (true, snap(clamp(power, 0.0, 1.0)));
        gyro
    }

    fn new(setup: Setup, body: Body) -> Self {
        Self {
            weight: setup.weight,
            ceiling: setup.ceiling,
            state: State::AtRest,
            body,
            engine: Engine { running: false, power: 0.0, fuel: snap(clamp(setup.fuel, 0.0, 1.0)) },
            stick: Vec2::ZERO,
            relative_air_mps: body.local(-body.velocity_mps),
            assist: Assist::None,
            trip: Trip::NotBegun,
            has_flown: false,
            knocked: false,
            throttle_was_up: false,
            was_refuelling: false,
            unloaded_share: 0.0,
            lift_returns_in_s: 0.0,
            knock_counts_in_s: 0.0,
            wrecked_in_s: 0.0,
        }
    }

    /// Advances by `dt_s`, which is held between 0.01 and 0.1 s.
    pub fn step(
        &mut self,
        controls: Controls,
        air: Air,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Events {
        let dt_s = crate::held_step_s(dt_s);
        let mut events = Events::new();
        self.run_timers(dt_s, &mut events);
        if self.state.crash().is_none() {
            self.stick = controls::slew(self.stick, controls.stick, dt_s);
            self.work_throttle(controls, dt_s, &mut events);
            if !self.knocked {
                self.use_fuel(air.refuelling, dt_s, &mut events);
            }
        }
        match self.state {
            State::Airborne => {
                let limit = |speed| snap(clamp(speed, -STRONGEST_WIND_MPS, STRONGEST_WIND_MPS));
                let sideways_mps2 = self.fly(air.velocity_mps.map(limit), dt_s);
                self.collide(ground, &mut events);
                self.damp_sideslip(sideways_mps2, dt_s);
            }
            State::OnWheels => {
                let ground_mps = ride(&mut self.body.position_m, ground, dt_s);
                self.body.velocity_mps -= ground_mps;
                self.roll(ground, dt_s, &mut events);
                self.body.velocity_mps += ground_mps;
                self.collide(ground, &mut events);
            }
            State::Tumbling(_) => {
                self.tumble(dt_s);
                self.collide(ground, &mut events);
            }
            State::AtRest => {
                self.body.velocity_mps = ride(&mut self.body.position_m, ground, dt_s);
                self.rest(&mut events);
            }
            State::Wrecked(_) => {}
        }
        self.body.tidy();
        events
    }

    /// Sums the five terms in body axes. This uses up a knock and renews the relative air.
    fn feel_forces(&mut self, wind_mps: Vec3, bank: Bank, thrust_cut: bool) -> Vec3 {
        let body = &self.body;
        let airborne = self.state == State::Airborne;
        let felt_wind_mps =
            body.local(forces::felt_wind(wind_mps, body.velocity_mps.magnitude(), airborne));
        let relative_air_mps = snap_vector(felt_wind_mps - body.local(body.velocity_mps));
        let (power, altitude_m) = (self.engine.output(), body.position_m.z);
        let forces = Forces {
            up: body.local(Vec3::Z),
            previous_relative_air_mps: self.relative_air_mps,
            relative_air_mps,
            felt_wind_mps,
            bank,
            drive: Drive { power, altitude_m, ceiling: self.ceiling, thrust_cut },
            lift_share: self.lift_share(),
            suspended: self.knocked || self.state.crash().is_some(),
        };
        self.knocked = false;
        self.relative_air_mps = relative_air_mps;
        forces.sum()
    }

    /// What the craft is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// Where the origin is. Its z is the height above the sea.
    pub fn position_m(&self) -> Vec3 {
        self.body.position_m
    }

    /// The velocity over the ground, in world axes.
    pub fn velocity_mps(&self) -> Vec3 {
        self.body.velocity_mps
    }

    /// Changes that velocity, as a blow or a load does.
    pub fn shove(&mut self, change_mps: Vec3) {
        self.body.velocity_mps += change_mps;
    }

    /// Heading, pitch and roll, each between −π and π.
    pub fn attitude(&self) -> Attitude {
        self.body.attitude
    }

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        self.body.rotation
    }

    /// The engine, its power and its fuel.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The stick after shaping and slewing, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// Whether the craft has ever left the ground.
    pub fn has_flown(&self) -> bool {
        self.has_flown
    }
}
