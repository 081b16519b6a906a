//! The rocket belt. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! A standing pilot is [`State::AtRest`], or [`State::OnWheels`] while sliding. Only the landing
//! target gives a touchdown. Whatever can be stood on, such as a floating pad's top, belongs to the
//! [`Ground`], and a [`Footing`] says what it means. Walls, undersides and balls are [`Solid`]s.
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::belt::{Belt, Controls, Footing};
//! use updraft_sim::craft::{Air, Weight};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//!
//! struct Lawn;
//! impl Ground for Lawn {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 5.0, normal: Vec3::Z, surface: Surface::Rough }
//!     }
//! }
//!
//! let mut belt = Belt::standing(Weight::Medium, 1.0, Vec2::ZERO, 0.0, &Lawn);
//! for step in 0..5 * 60 {
//!     let hop = Controls { half: step < 30, ..Controls::default() };
//!     belt.step(hop, Air::STILL, &Lawn, Footing::Target, 1.0 / 60.0);
//! }
//! assert!(belt.has_landed());
//! ```

mod airborne;
mod contact;
mod controls;
pub mod geometry;

use updraft_math::{Mat3, Vec2, Vec3, clamp, wrap_angle};

use self::airborne::FULL_THROTTLE;
pub use self::airborne::{
    BRAKE_BURN_PER_S, BRAKE_MPS2, CEILING_M, FULL_BURN_PER_S, FULL_TURN_RADPS, HALF_BURN_PER_S,
};
pub use self::contact::{Footing, SOFT_LANDING_MPS, STEADY_PITCH_RADPS, Solid, TUMBLE_MPS};
pub use self::controls::{Controls, stick_for_response, stick_response};
use crate::body::{Body, held_wind};
use crate::craft::{Air, Attitude, Engine, Events, State, Weight};
use crate::decay::{run_down, snap};
use crate::ground::{Ground, ride};
use crate::probes::Probes;

/// How fast the nozzles swing to and fro under the brake.
const FLUTTER_RADPS: f32 = 20.0;

/// The thrust with B. A doubles it.
pub fn thrust_mps2(weight: Weight) -> f32 {
    weight.pick([16.0, 19.5, 17.5])
}

/// The drag along each body axis, for each square of the speed along it.
pub fn drag_per_m(weight: Weight) -> f32 {
    weight.pick([0.00675, 0.00825, 0.0075])
}

/// The acceleration that each m/s of wind gives.
pub fn wind_factor_per_s(weight: Weight) -> f32 {
    weight.pick([0.7, 1.2, 1.0])
}

/// A rocket belt and its pilot.
#[derive(Clone, Debug, PartialEq)]
pub struct Belt {
    weight: Weight,
    state: State,
    body: Body,
    /// Shaped.
    stick: Vec2,
    /// From 0 to [`FULL_THROTTLE`].
    throttle: f32,
    fuel: f32,
    /// 1 under the brake. Until it has faded, there is no gravity and no wind.
    hold: f32,
    /// The up axis that the hold stands the pilot on.
    up: Vec3,
    nozzle_rad: f32,
    flutter_rad: f32,
    /// The part of the pitch rate that outlasts a step.
    pitch_swing_radps: f32,
    /// How hard the feet last came down.
    impact_mps: f32,
    stunned_s: f32,
    bump_counts_in_s: f32,
    wrecked_in_s: f32,
    /// The feet have been well off the ground since the last contact.
    is_clear: bool,
    /// Likewise, since the pilot last stood.
    is_aloft: bool,
    /// Likewise, since the last landing.
    may_land: bool,
    has_flown: bool,
    has_landed: bool,
    is_on_open_pad: bool,
    was_refuelling: bool,
}

impl Belt {
    /// A pilot standing on the ground, with `fuel` of a full tank.
    pub fn standing(
        weight: Weight,
        fuel: f32,
        place_m: Vec2,
        heading_rad: f32,
        ground: &impl Ground,
    ) -> Self {
        let mut belt = Self::flying(weight, fuel, place_m.extend(0.0), Vec3::ZERO, heading_rad);
        let probes = Probes { arms_m: &geometry::probes_m(weight), wades: false };
        belt.body.position_m.z -= probes.lowest(&belt.body, ground).height_m;
        belt.body.velocity_mps = ground.velocity_mps(place_m);
        (belt.is_clear, belt.is_aloft, belt.may_land) = (false, false, false);
        (belt.state, belt.has_flown) = (State::AtRest, false);
        belt
    }

    /// A pilot upright in the air, with `fuel` of a full tank.
    pub fn flying(
        weight: Weight,
        fuel: f32,
        position_m: Vec3,
        velocity_mps: Vec3,
        heading_rad: f32,
    ) -> Self {
        let level = Attitude { heading_rad, ..Attitude::default() };
        Self {
            weight,
            state: State::Airborne,
            body: Body::new(position_m, velocity_mps, level),
            stick: Vec2::ZERO,
            throttle: 0.0,
            fuel: snap(clamp(fuel, 0.0, 1.0)),
            hold: 0.0,
            up: Vec3::Z,
            nozzle_rad: 0.0,
            flutter_rad: 0.0,
            pitch_swing_radps: 0.0,
            impact_mps: 0.0,
            stunned_s: 0.0,
            bump_counts_in_s: 0.0,
            wrecked_in_s: 0.0,
            is_clear: true,
            is_aloft: true,
            may_land: true,
            has_flown: true,
            has_landed: false,
            is_on_open_pad: false,
            was_refuelling: false,
        }
    }

    /// Advances by `dt_s`, which is held between 0.01 and 0.1 s. `footing` is what the ground
    /// under the pilot means.
    pub fn step(
        &mut self,
        controls: Controls,
        air: Air,
        ground: &impl Ground,
        footing: Footing,
        dt_s: f32,
    ) -> Events {
        let (mut events, dt_s) = (Events::new(), crate::held_step_s(dt_s));
        self.is_on_open_pad = false;
        run_down(&mut self.bump_counts_in_s, dt_s);
        run_down(&mut self.wrecked_in_s, dt_s);
        match self.state {
            State::Wrecked(_) => {}
            State::Tumbling(crash) if self.wrecked_in_s == 0.0 => self.wreck(crash, &mut events),
            State::Tumbling(_) => {
                let from_m = self.body.position_m;
                self.tumble(dt_s);
                self.collide(from_m, ground, footing, &mut events);
            }
            State::Airborne | State::OnWheels | State::AtRest => {
                self.obey(controls, air, ground, footing, dt_s, &mut events);
            }
        }
        self.body.tidy();
        events
    }

    fn obey(
        &mut self,
        controls: Controls,
        air: Air,
        ground: &dyn Ground,
        footing: Footing,
        dt_s: f32,
        events: &mut Events,
    ) {
        if controls.thrusts() && self.fuel > 0.0 {
            (self.state, self.has_landed) = (State::Airborne, false);
        }
        let is_standing = self.is_standing();
        let ground_mps =
            if is_standing { ride(&mut self.body.position_m, ground, dt_s) } else { Vec3::ZERO };
        let (from_m, fuel_before) = (self.body.position_m, self.fuel);
        self.stick = stick_response(controls.stick);
        self.body.velocity_mps -= ground_mps;
        self.body.tidy();
        self.fly(controls, held_wind(air.velocity_mps), dt_s);
        if self.stunned_s == 0.0 {
            self.watch_fuel(fuel_before, air.refuelling, events);
        }
        run_down(&mut self.stunned_s, dt_s);
        self.flutter_rad = snap(wrap_angle(self.flutter_rad + FLUTTER_RADPS * dt_s));
        if is_standing {
            self.keep_footing(from_m, ground, footing, dt_s, events);
            self.body.velocity_mps += ground_mps;
        } else {
            self.collide(from_m, ground, footing, events);
        }
    }

    /// Adds a share of a full tank, as a pad does.
    pub fn add_fuel(&mut self, share: f32) {
        self.fuel = snap(clamp(self.fuel + snap(share), 0.0, 1.0));
    }

    /// What the pilot is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// Whether the pilot stands on the ground, still or sliding.
    pub fn is_standing(&self) -> bool {
        matches!(self.state, State::OnWheels | State::AtRest)
    }

    /// Whether the pilot has landed on the target, and not lifted off since.
    pub fn has_landed(&self) -> bool {
        self.has_landed
    }

    /// Whether the feet met an open pad in the last step gently enough to clear it.
    pub fn is_on_open_pad(&self) -> bool {
        self.is_on_open_pad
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

    /// The rotation rate in body axes.
    pub fn rate_radps(&self) -> Vec3 {
        self.body.rate_radps
    }

    /// The stick after shaping, from −1 to 1. The belt's does not lag.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// Whether the pilot has ever left the ground.
    pub fn has_flown(&self) -> bool {
        self.has_flown
    }

    /// The rockets, which run while they have fuel. Their power is 1 with A and a half with B.
    pub fn engine(&self) -> Engine {
        let running = self.fuel > 0.0 && self.state.crash().is_none();
        Engine { running, power: self.throttle / FULL_THROTTLE, fuel: self.fuel }
    }

    /// The angle of the thrust from the body's z axis. Positive pushes backward.
    pub fn nozzle_rad(&self) -> f32 {
        self.nozzle_rad
    }

    /// 1 under the brake, and fading to 0 in 0.3 s after it.
    pub fn hold(&self) -> f32 {
        self.hold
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
            throttle,
            fuel,
            hold,
            up,
            nozzle_rad,
            flutter_rad,
            pitch_swing_radps,
            impact_mps,
            stunned_s,
            bump_counts_in_s,
            wrecked_in_s,
            is_clear,
            is_aloft,
            may_land,
            has_flown,
            has_landed,
            is_on_open_pad,
            was_refuelling,
        } = *self;
        body.visit(&mut visit);
        let groups: [&[f32]; 5] = [
            &state.numbers(),
            &[f32::from(weight as u8), stick.x, stick.y, throttle, fuel, hold, up.x, up.y, up.z],
            &[nozzle_rad, flutter_rad, pitch_swing_radps, impact_mps],
            &[stunned_s, bump_counts_in_s, wrecked_in_s],
            &[is_clear, is_aloft, may_land, has_flown, has_landed, is_on_open_pad, was_refuelling]
                .map(f32::from),
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
