//! The hang glider. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! A or B flares, and
//! [`State::OnWheels`] is the pilot running out a landing.
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::glider::Glider;
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//! use updraft_sim::craft::{Air, Controls, State, Weight};
//!
//! struct Meadow;
//! impl Ground for Meadow {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Rough }
//!     }
//! }
//!
//! let mut glider = Glider::launched(Weight::Medium, Vec3::Z * 20.0, 0.0);
//! for _ in 0..20 * 60 {
//!     let flare = Controls { throttle_up: glider.position_m().z < 5.0, ..Controls::default() };
//!     glider.step(flare, Air::STILL, &Meadow, 1.0 / 60.0);
//! }
//! assert_eq!(glider.state(), State::AtRest);
//! ```

mod airborne;
mod forces;
pub mod geometry;
mod landing;

use updraft_math::{Magnitude, Mat3, Vec2, Vec3, atan2, clamp, vec3};

pub(crate) use self::forces::LIFT_BY_ATTACK;
use crate::aerofoil::{GREATEST_RATE_RADPS, lag_stick};
use crate::body::{Body, held_to, held_wind};
use crate::craft::{Air, Attitude, Controls, Events, State, Weight, shape, stick_for_squared};
use crate::decay::{snap, snap_vector};
use crate::ground::{Ground, ride};

/// The speed over the ground at which the glider settles, hands off.
pub const TRIM_SPEED_MPS: f32 = 24.0;
/// How fast it then sinks in still air.
pub const TRIM_SINK_MPS: f32 = 1.87;
/// The speed at which a dive settles.
pub const TOP_SPEED_MPS: f32 = 61.0;
/// The stall begins below this speed.
pub const STALL_WARNING_MPS: f32 = 8.0;
/// A landing must be slower than this, both down and along.
pub const LANDING_LIMIT_MPS: f32 = 19.84;
/// The pilot's feet are down beyond this flare, which takes 0.46 s.
pub const LANDING_FLARE: f32 = 0.75;

/// A wing opens along the pilot's path, but no steeper than this.
const STEEPEST_OPENING_RAD: f32 = 0.6;

/// How much of the wind a pilot feels, and of the drag.
pub fn wind_factor(weight: Weight) -> f32 {
    [1.2, 1.0, 0.8][weight as usize]
}

/// Scales how far and how fast a pilot's weight banks and pitches the wing.
pub fn control_power(weight: Weight) -> f32 {
    [0.8, 1.0, 1.2][weight as usize]
}

/// The share of full control, from −1 to 1, that a held stick gives: about its square.
pub fn stick_response(stick: f32) -> f32 {
    shape(stick)
}

/// The stick that gives `share` of full control: the inverse of [`stick_response`].
///
/// ```
/// use updraft_sim::glider::{stick_for_response, stick_response};
/// assert!((stick_response(stick_for_response(-0.3)) + 0.3).abs() < 1e-6);
/// ```
pub fn stick_for_response(share: f32) -> f32 {
    let share = snap(share);
    stick_for_squared(share * share.abs())
}

/// A hang glider and its pilot.
#[derive(Clone, Debug, PartialEq)]
pub struct Glider {
    weight: Weight,
    state: State,
    body: Body,
    /// Shaped and lagged.
    stick: Vec2,
    flare: f32,
    flaring_s: f32,
    warning: bool,
    stalled: bool,
    /// The phase of the wings' rocking in a stall.
    rocking_rad: f32,
    wrecked_in_s: f32,
}

impl Glider {
    /// A glider in a steady, straight glide.
    pub fn launched(weight: Weight, position_m: Vec3, heading_rad: f32) -> Self {
        let level = Attitude { heading_rad, ..Attitude::default() };
        let mut glider = Self::flying(weight, position_m, Vec3::ZERO, level);
        let glide = vec3(0.0, TRIM_SPEED_MPS, -TRIM_SINK_MPS).direction_or(Vec3::Y);
        glider.body.velocity_mps = snap_vector(glider.body.rotation * glide * TRIM_SPEED_MPS);
        glider
    }

    /// A glider opened by a pilot who is moving in any way. It points along their path, and the
    /// jolt takes off any speed beyond [`TOP_SPEED_MPS`].
    pub fn opened(weight: Weight, position_m: Vec3, velocity_mps: Vec3) -> Self {
        let velocity_mps = held_to(velocity_mps, TOP_SPEED_MPS);
        let climb_rad = atan2(velocity_mps.z, velocity_mps.truncate().magnitude());
        let along_path = Attitude {
            heading_rad: atan2(-velocity_mps.x, velocity_mps.y),
            pitch_rad: clamp(climb_rad, -STEEPEST_OPENING_RAD, STEEPEST_OPENING_RAD),
            roll_rad: 0.0,
        };
        Self::flying(weight, position_m, velocity_mps, along_path)
    }

    /// A glider in flight.
    pub fn flying(weight: Weight, position_m: Vec3, velocity_mps: Vec3, angles: Attitude) -> Self {
        Self {
            weight,
            state: State::Airborne,
            body: Body::new(position_m, velocity_mps, angles),
            stick: Vec2::ZERO,
            flare: 0.0,
            flaring_s: 0.0,
            warning: false,
            stalled: false,
            rocking_rad: 0.0,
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
        let (mut events, from_m) = (Events::new(), self.body.position_m);
        match self.state {
            State::Airborne => {
                self.stick = lag_stick(self.stick, controls.stick, dt_s);
                let flaring = controls.throttle_up || controls.throttle_down;
                self.fly(held_wind(air.velocity_mps), flaring, dt_s, &mut events);
                self.collide(from_m, ground, dt_s, &mut events);
            }
            State::OnWheels => {
                let ground_mps = ride(&mut self.body.position_m, ground, dt_s);
                self.body.velocity_mps -= ground_mps;
                self.run_out(ground, dt_s, &mut events);
                self.body.velocity_mps += ground_mps;
            }
            State::Tumbling(crash) => {
                self.tumble(crash, dt_s, &mut events);
                if self.state == State::Tumbling(crash) {
                    self.collide(from_m, ground, dt_s, &mut events);
                }
            }
            State::AtRest => self.body.velocity_mps = ride(&mut self.body.position_m, ground, dt_s),
            State::Wrecked(_) => {}
        }
        self.tidy();
        events
    }

    /// Holds the speeds to their limits, and snaps what has died away to zero.
    fn tidy(&mut self) {
        self.body.rate_radps = held_to(self.body.rate_radps, GREATEST_RATE_RADPS);
        self.body.tidy();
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

    /// Heading, pitch and roll, each between −π and π. They are worked out on each call.
    pub fn attitude(&self) -> Attitude {
        self.body.attitude()
    }

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        self.body.rotation
    }

    /// The stick after shaping and lagging, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// Whether the craft has ever left the ground. A glider starts in the air.
    pub fn has_flown(&self) -> bool {
        true
    }

    /// How far the pilot has flared, up to 1. It dips to −0.2 as they swing their legs.
    pub fn flare(&self) -> f32 {
        self.flare
    }

    /// Whether the pilot's feet are down.
    pub fn ready_to_land(&self) -> bool {
        self.flare > LANDING_FLARE
    }

    /// Whether the glider is flying slower than [`STALL_WARNING_MPS`].
    pub fn stall_warning(&self) -> bool {
        self.warning && self.state == State::Airborne
    }

    /// Whether the wing has stopped lifting, until a dive brings the speed back.
    pub fn is_stalled(&self) -> bool {
        self.stalled && self.state == State::Airborne
    }

    /// Calls `visit` with every number of the craft's state, always in the same order.
    /// Flags and choices appear as small whole numbers.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            weight,
            state,
            body: Body { position_m, velocity_mps, rotation, rate_radps },
            stick,
            flare,
            flaring_s,
            warning,
            stalled,
            rocking_rad,
            wrecked_in_s,
        } = *self;
        let crash = state.crash().map_or(0, |crash| 1 + crash as u8);
        let moving = matches!(state, State::Airborne | State::OnWheels | State::Tumbling(_));
        let groups: [&[f32]; 7] = [
            &[weight as u8, crash].map(f32::from),
            &[state == State::Airborne, moving, warning, stalled].map(f32::from),
            &position_m.to_array(),
            &velocity_mps.to_array(),
            &rotation.to_cols_array(),
            &rate_radps.to_array(),
            &[stick.x, stick.y, flare, flaring_s, rocking_rad, wrecked_in_s],
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
