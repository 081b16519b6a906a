//! The wings. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! A flaps forward and B flaps to brake and hover, by tapping or by holding. A perched pilot is
//! [`State::AtRest`].
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::craft::{Air, Controls, Weight};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//! use updraft_sim::wings::Wings;
//!
//! struct Roof;
//! impl Ground for Roof {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 9.0, normal: Vec3::Z, surface: Surface::Rough }
//!     }
//! }
//!
//! let mut wings = Wings::perched(Weight::Medium, Vec2::ZERO, 0.0, &Roof);
//! for _ in 0..10 * 60 {
//!     wings.step(Controls { throttle_up: true, ..Controls::default() }, Air::STILL, &Roof, 1.0 / 60.0);
//! }
//! assert!(wings.position_m().z > 100.0);
//! ```

mod airborne;
mod contact;
mod flapping;
pub mod geometry;

use updraft_math::{Mat3, Vec2, Vec3, max, vec3};

pub use self::airborne::CEILING_M;
pub use self::contact::TAKE_OFF_EFFORT;
pub use self::flapping::{
    BRAKE_PER_M, GREATEST_EFFORT, HELD_TAPS_HZ, HOVER_MPS2, HOVER_STROKE_RAD, IDLE_EFFORT,
    NO_HOVER_MPS, Taps,
};
use self::flapping::{Repeater, Stroke};
use crate::aerofoil::lag_stick;
use crate::body::{Body, held_wind};
use crate::craft::{Air, Attitude, Controls, Events, State, Weight};
use crate::decay::{run_down, snap_vector};
use crate::ground::Ground;
use crate::probes::Probes;

/// The speed ahead at which a medium pilot settles without flapping.
pub const GLIDE_SPEED_MPS: f32 = 23.8;
/// How fast they then sink in still air.
pub const GLIDE_SINK_MPS: f32 = 3.5;

/// A pair of wings and their pilot.
#[derive(Clone, Debug, PartialEq)]
pub struct Wings {
    weight: Weight,
    state: State,
    body: Body,
    /// Shaped and lagged.
    stick: Vec2,
    /// For A and B.
    repeaters: [Repeater; 2],
    stroke: Stroke,
    lean_rad: f32,
    /// What is left of the help that follows a take-off.
    rising_s: f32,
    wrecked_in_s: f32,
    has_flown: bool,
}

impl Wings {
    /// A pilot standing on the ground.
    pub fn perched(weight: Weight, place_m: Vec2, heading_rad: f32, ground: &impl Ground) -> Self {
        let mut wings = Self::flying(weight, place_m.extend(0.0), Vec3::ZERO, heading_rad);
        let probes = Probes { arms_m: &geometry::probes_m(0.0), wades: false };
        wings.body.position_m.z -= probes.lowest(&wings.body, ground).height_m;
        Self { state: State::AtRest, stroke: Stroke::at(0.0), has_flown: false, ..wings }
    }

    /// A pilot in a straight glide.
    pub fn launched(weight: Weight, position_m: Vec3, heading_rad: f32) -> Self {
        let mut wings = Self::flying(weight, position_m, Vec3::ZERO, heading_rad);
        let glide_mps = vec3(0.0, GLIDE_SPEED_MPS, -GLIDE_SINK_MPS);
        wings.body.velocity_mps = snap_vector(wings.body.rotation * glide_mps);
        wings
    }

    /// A pilot level in the air, and moving in any way.
    pub fn flying(weight: Weight, position_m: Vec3, velocity_mps: Vec3, heading_rad: f32) -> Self {
        let level = Attitude { heading_rad, ..Attitude::default() };
        Self {
            weight,
            state: State::Airborne,
            body: Body::new(position_m, velocity_mps, level),
            stick: Vec2::ZERO,
            repeaters: [Repeater::default(); 2],
            stroke: Stroke::at(IDLE_EFFORT),
            lean_rad: 0.0,
            rising_s: 0.0,
            wrecked_in_s: 0.0,
            has_flown: true,
        }
    }

    /// Advances by `dt_s`, which is held between 0.01 and 0.1 s. A button taps as it goes down, and
    /// then at [`HELD_TAPS_HZ`] until it comes up: A always, and B as a gentle descent needs.
    pub fn step(
        &mut self,
        controls: Controls,
        air: Air,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Events {
        let dt_s = crate::held_step_s(dt_s);
        let is_dropping =
            self.state == State::Airborne && self.stroke.is_too_weak_for(-self.body.velocity_mps.z);
        let taps = Taps {
            flap: self.repeaters[0].taps(controls.throttle_up, true, dt_s),
            brake: self.repeaters[1].taps(controls.throttle_down, is_dropping, dt_s),
        };
        self.step_tapping(controls.stick, taps, air, ground, dt_s)
    }

    /// [`Wings::step`], given the taps themselves.
    pub fn step_tapping(
        &mut self,
        stick: Vec2,
        taps: Taps,
        air: Air,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Events {
        let dt_s = crate::held_step_s(dt_s);
        let (mut events, from_m) = (Events::new(), self.body.position_m);
        run_down(&mut self.rising_s, dt_s);
        run_down(&mut self.wrecked_in_s, dt_s);
        if self.state.crash().is_none() {
            self.stick = lag_stick(self.stick, stick, dt_s);
            self.stroke.work(taps, dt_s);
        }
        match self.state {
            State::Airborne => {
                let height_m = from_m.z - ground.height_m(from_m.truncate());
                self.fly(held_wind(air.velocity_mps), height_m, dt_s);
                self.stroke.effort = max(self.stroke.effort, IDLE_EFFORT);
                self.collide(from_m, ground, &mut events);
            }
            State::AtRest | State::OnWheels => self.perch(ground, dt_s, &mut events),
            State::Tumbling(crash) if self.wrecked_in_s == 0.0 => self.wreck(crash, &mut events),
            State::Tumbling(_) => {
                self.body.fall(dt_s);
                self.collide(from_m, ground, &mut events);
            }
            State::Wrecked(_) => {}
        }
        self.body.tidy();
        events
    }

    /// What the pilot is doing.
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

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        self.body.rotation
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// Heading, pitch and roll, each between −π and π. They are worked out on each call.
    pub fn attitude(&self) -> Attitude {
        self.body.attitude()
    }

    /// The stick after shaping and lagging, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// Whether the pilot has ever left the ground.
    pub fn has_flown(&self) -> bool {
        self.has_flown
    }

    /// How hard the pilot flaps, up to [`GREATEST_EFFORT`]. It is also the beats in a second.
    pub fn effort(&self) -> f32 {
        self.stroke.effort
    }

    /// How far the stroke has swung from driving forward, up to a right angle.
    pub fn stroke_rad(&self) -> f32 {
        self.stroke.angle_rad
    }

    /// How far through a beat the wings are, from 0 to 1.
    pub fn beat_phase(&self) -> f32 {
        self.stroke.phase
    }

    /// How far the pilot leans forward within [`Wings::rotation`], from upright at 0 to prone.
    pub fn lean_rad(&self) -> f32 {
        self.lean_rad
    }

    /// Calls `visit` with every number of the craft's state, always in the same order.
    /// Flags and choices appear as small whole numbers.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            weight,
            state,
            body,
            stick,
            repeaters,
            stroke: Stroke { effort, angle_rad, swing_radps, decays_in_s, phase },
            lean_rad,
            rising_s,
            wrecked_in_s,
            has_flown,
        } = *self;
        body.visit(&mut visit);
        let repeaters =
            repeaters.map(|Repeater { was_held, repeats_in_s }| [was_held.into(), repeats_in_s]);
        let groups: [&[f32]; 4] = [
            &state.numbers(),
            repeaters.as_flattened(),
            &[stick.x, stick.y, effort, angle_rad, swing_radps, decays_in_s, phase],
            &[f32::from(weight as u8), lean_rad, rising_s, wrecked_in_s, f32::from(has_flown)],
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
