//! The sky diver. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! A spreads the body or flares the canopy. B somersaults, and below the cloud opens the parachute.
//! The three partners are a [`Formation`], which is stepped after the diver.
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::craft::{Air, Controls, State, Weight};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//! use updraft_sim::skydiver::Skydiver;
//!
//! struct Field;
//! impl Ground for Field {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 5.0, normal: Vec3::Z, surface: Surface::Rough }
//!     }
//! }
//!
//! let mut diver = Skydiver::dropped(Weight::Medium, Vec3::Z * 1200.0, 0.0).buffeted(64);
//! while diver.state() == State::Airborne {
//!     let pull = Controls { throttle_down: diver.is_due_to_open(), ..Controls::default() };
//!     diver.step(pull, Air::STILL, &Field, 1.0 / 60.0);
//! }
//! assert_eq!(diver.state(), State::AtRest);
//! ```

mod buffet;
mod descent;
mod formation;
mod pattern;

use core::f32::consts::{FRAC_PI_2, TAU};

use updraft_math::{Mat3, Vec2, Vec3, atan2, clamp, max, vec2, wrap_angle};

use self::buffet::Buffet;
pub use self::descent::{LEASH_M, LONGEST_FLARE_S, fall_sink_mps};
pub use self::formation::{Fit, Formation, HOLD_S, Partner, Progress};
pub use self::pattern::{Pattern, Place};
use crate::body::{Body, held_wind, rotation_of};
use crate::craft::{
    Air, Attitude, Controls, Crash, Event, Events, State, Touchdown, Weight, report,
};
use crate::decay::{run_down, snap, snap_vector};
use crate::ground::{Ground, ride};
use crate::probes::Probes;

/// The height of the cloud, where the formations end.
pub const CLOUD_M: f32 = 1000.0;
/// Below this height the diver is told to open the parachute.
pub const OPENING_M: f32 = 900.0;
/// The fastest sink that is a landing.
pub const LANDING_LIMIT_MPS: f32 = 11.0;
/// The origin's height above level ground when the diver stands.
pub const ORIGIN_HEIGHT_M: f32 = 1.1;
const CLOUD_ABOVE_M: f32 = 100.0;
const CLOUD_BELOW_M: f32 = 50.0;
/// How long the fall pauses while a finished formation spins once.
const PAUSE_S: f32 = 1.2;

/// How far a dive has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Free fall above the cloud, where the diver can only creep about.
    AboveCloud,
    /// Free fall below it, where a tilt carries the diver far.
    BelowCloud,
    /// The parachute is open.
    Canopy,
}

/// A sky diver.
#[derive(Clone, Debug, PartialEq)]
pub struct Skydiver {
    weight: Weight,
    state: State,
    stage: Stage,
    /// Its rotation follows the heading and the tilt, and it has no rate.
    body: Body,
    /// The vertical that the diver stays near above the cloud.
    start_m: Vec2,
    heading_rad: f32,
    tilt_rad: f32,
    stick: Vec2,
    /// The share of the fall's speed that spreading out leaves.
    sink_share: f32,
    flare_s: f32,
    canopy_s: f32,
    paused_s: f32,
    buffet: Option<Buffet>,
    was_pulling: bool,
}

impl Skydiver {
    /// A diver lying flat and at rest, in smooth air.
    pub fn dropped(weight: Weight, position_m: Vec3, heading_rad: f32) -> Self {
        let mut diver = Self {
            weight,
            state: State::Airborne,
            stage: if position_m.z < CLOUD_M { Stage::BelowCloud } else { Stage::AboveCloud },
            body: Body::new(position_m, Vec3::ZERO, Attitude::default()),
            start_m: position_m.truncate().map(snap),
            heading_rad: snap(wrap_angle(heading_rad)),
            tilt_rad: FRAC_PI_2,
            stick: Vec2::ZERO,
            sink_share: 1.0,
            flare_s: 0.0,
            canopy_s: 0.0,
            paused_s: 0.0,
            buffet: None,
            was_pulling: false,
        };
        diver.body.rotation = rotation_of(diver.attitude());
        diver
    }

    /// A diver who comes out of a throw at the tilt that carries furthest, and so slows smoothly.
    pub fn thrown(weight: Weight, position_m: Vec3, velocity_mps: Vec3) -> Self {
        let mut diver = Self::dropped(weight, position_m, atan2(-velocity_mps.x, velocity_mps.y));
        (diver.tilt_rad, diver.body.velocity_mps) = (1.5 * FRAC_PI_2, snap_vector(velocity_mps));
        diver.body.rotation = rotation_of(diver.attitude());
        diver
    }

    /// The same diver, jostled in free fall. The same seed gives the same jostling.
    #[must_use]
    pub fn buffeted(self, seed: u32) -> Self {
        Self { buffet: Some(Buffet::new(seed.into())), ..self }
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
        match self.state {
            State::Airborne if self.paused_s > 0.0 => run_down(&mut self.paused_s, dt_s),
            State::Airborne => {
                let axis = |deflection| snap(clamp(deflection, -1.0, 1.0));
                self.stick = vec2(axis(controls.stick.x), axis(controls.stick.y));
                self.pass_stage(controls.throttle_down);
                let from_m = self.body.position_m;
                self.descend(controls, held_wind(air.velocity_mps), dt_s);
                self.collide(from_m, ground, &mut events);
            }
            State::AtRest | State::OnWheels => {
                self.body.velocity_mps = ride(&mut self.body.position_m, ground, dt_s);
            }
            State::Tumbling(_) | State::Wrecked(_) => {}
        }
        self.body.rotation = rotation_of(self.attitude());
        self.body.tidy();
        events
    }

    /// Reaching the cloud and opening the parachute each stop the diver dead.
    fn pass_stage(&mut self, is_pulling: bool) {
        let is_pulled = is_pulling && !self.was_pulling;
        self.was_pulling = is_pulling;
        match self.stage {
            Stage::AboveCloud if self.body.position_m.z <= CLOUD_M => {
                (self.stage, self.body.position_m.z) = (Stage::BelowCloud, CLOUD_M);
                self.body.halt();
            }
            Stage::BelowCloud if is_pulled => {
                (self.stage, self.tilt_rad) = (Stage::Canopy, 0.0);
                self.body.halt();
            }
            Stage::AboveCloud | Stage::BelowCloud | Stage::Canopy => {}
        }
    }

    fn collide(&mut self, from_m: Vec3, ground: &dyn Ground, events: &mut Events) {
        // The feet count as below the origin, whatever the tilt.
        self.body.rotation = Mat3::IDENTITY;
        let feet = Probes { arms_m: &[Vec3::Z * -ORIGIN_HEIGHT_M], wades: false };
        let Some(touch) = feet.sweep(&mut self.body, from_m, ground) else { return };
        let (surface, place_m) = (touch.below.surface, self.body.position_m.truncate());
        let closing_speed_mps = max(0.0, -self.body.velocity_mps.z);
        let crash = Crash::from_touching(surface)
            .or((self.stage != Stage::Canopy).then_some(Crash::NoChute))
            .or((closing_speed_mps > LANDING_LIMIT_MPS).then_some(Crash::LandedTooFast));
        if let Some(crash) = crash {
            return self.wreck(crash, events);
        }
        (self.state, self.body.velocity_mps) = (State::AtRest, ground.velocity_mps(place_m));
        report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
        report(events, Event::Stopped);
    }

    /// Crashes into something that [`Ground`] does not know of, and stays at `clear_m` outside it.
    pub fn hit_obstacle(&mut self, clear_m: Vec3, _solid_mps: Vec3) -> Events {
        let mut events = Events::new();
        if self.state == State::Airborne {
            self.body.position_m = clear_m.map(snap);
            self.wreck(Crash::Obstacle, &mut events);
        }
        events
    }

    fn wreck(&mut self, crash: Crash, events: &mut Events) {
        self.state = State::Wrecked(crash);
        self.body.halt();
        report(events, Event::Wreck(crash));
    }

    /// What the diver is doing: falling, standing or wrecked.
    pub fn state(&self) -> State {
        self.state
    }

    /// The vertical that the diver stays near above the cloud.
    pub fn start_m(&self) -> Vec2 {
        self.start_m
    }

    /// How far the dive has come.
    pub fn stage(&self) -> Stage {
        self.stage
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

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        self.body.rotation
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// The heading, and the tilt as a pitch nose down. Body axes are those of a standing diver.
    pub fn attitude(&self) -> Attitude {
        Attitude { heading_rad: self.heading_rad, pitch_rad: -self.tilt_rad, roll_rad: 0.0 }
    }

    /// 0 upright, π/2 flat and ±π head down.
    pub fn tilt_rad(&self) -> f32 {
        self.tilt_rad
    }

    /// The stick, from −1 to 1. The diver's is neither shaped nor lagged.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// Whether the diver has ever left the ground. A dive starts in the air.
    pub fn has_flown(&self) -> bool {
        true
    }

    /// How far the diver has spread out to slow the fall, from 0 to 1.
    pub fn spread(&self) -> f32 {
        2.0 * (1.0 - self.sink_share)
    }

    /// How long the canopy has been flared, less what it has recovered, up to [`LONGEST_FLARE_S`].
    pub fn flare_s(&self) -> f32 {
        self.flare_s
    }

    /// How long the parachute has been open.
    pub fn canopy_s(&self) -> f32 {
        self.canopy_s
    }

    /// Whether the diver is below [`OPENING_M`] and still falling freely.
    pub fn is_due_to_open(&self) -> bool {
        self.stage == Stage::BelowCloud && self.body.position_m.z < OPENING_M
    }

    /// How much of the view the cloud whitens, from 0 to 1.
    pub fn whiteout(&self) -> f32 {
        let above_m = self.body.position_m.z - CLOUD_M;
        max(0.0, 1.0 - max(above_m / CLOUD_ABOVE_M, -above_m / CLOUD_BELOW_M))
    }

    /// How far a finished formation has spun about the start's vertical, while the fall pauses.
    /// It turns the picture of all four divers, and not their places.
    pub fn spin_rad(&self) -> f32 {
        if self.paused_s > 0.0 { TAU * (1.0 - self.paused_s / PAUSE_S) } else { 0.0 }
    }

    /// Calls `visit` with every number of the craft's state, always in the same order.
    /// Flags and choices appear as small whole numbers.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            weight,
            state,
            stage,
            body,
            start_m,
            heading_rad,
            tilt_rad,
            stick,
            sink_share,
            flare_s,
            canopy_s,
            paused_s,
            buffet,
            was_pulling,
        } = *self;
        body.visit(&mut visit);
        buffet.unwrap_or(Buffet::new(0)).visit(&mut visit);
        let groups: [&[f32]; 4] = [
            &state.numbers(),
            &[weight as u8, stage as u8, was_pulling.into()].map(f32::from),
            &[start_m.x, start_m.y, heading_rad, tilt_rad, stick.x, stick.y],
            &[sink_share, flare_s, canopy_s, paused_s],
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
