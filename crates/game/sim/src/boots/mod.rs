//! The spring boots. `docs/inside/flight-model.md` gives the model and its figures.
//!
//! The pilot bounds without being asked. The stick aims the next jump, B shortens it, and A held
//! from take-off boosts it. Nothing is fatal, so the [`State`] is only ever airborne or on the ground, and the
//! [`Phase`] says the rest. Every landing is a touchdown, on water too, and every mishap a knock.
//!
//! ```
//! use updraft_math::{Vec2, Vec3};
//! use updraft_sim::boots::Boots;
//! use updraft_sim::craft::{Air, Controls, Event, Weight};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//!
//! struct Heath;
//! impl Ground for Heath {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 5.0, normal: Vec3::Z, surface: Surface::Rough }
//!     }
//! }
//!
//! let mut boots = Boots::standing(Weight::Medium, Vec2::ZERO, 0.0, &Heath);
//! let far = Controls { stick: Vec2::Y * 0.86, throttle_up: true, throttle_down: false };
//! let shown = boots.predict_landing(far, Vec3::ZERO, &Heath, 1.0 / 60.0).unwrap();
//! while !matches!(boots.step(far, Air::STILL, &Heath, 1.0 / 60.0)[..], [Event::Touchdown(_)]) {}
//! assert!((boots.position_m().y - shown.point_m.y).abs() < 2.0);
//! ```

mod jump;
mod mishap;
mod prediction;

use updraft_math::{Mat3, Vec2, Vec3, vec2, wrap_angle};

use self::jump::Leap;
pub use self::jump::{BOOST_S, CROUCH_S, FULL_AIM_RAD, FULL_TURN_RADPS, SPRING_S, crouch_s};
use self::mishap::Mishap;
pub use self::mishap::{GETTING_UP_S, LEAST_FOOTING};
pub use self::prediction::{Arc, Landing};
use crate::body::{Body, held_wind};
use crate::craft::{
    Air, Attitude, Controls, Events, State, Weight, shape, stick_for, stick_for_squared,
};
use crate::decay::{snap, snap_vector};
use crate::ground::Ground;

/// The origin's height above the soles.
pub const ORIGIN_HEIGHT_M: f32 = 1.2;
/// Jumps, tumbles and slides run this many times as fast as the clock.
pub const PACE: f32 = 2.0;

/// The share of the stick's aim that is left while B is held, so that a key has a second length of jump.
pub const SHORT_AIM_SHARE: f32 = 0.35;

/// The share of the full aim that the controls ask for.
fn aim_of(controls: Controls) -> f32 {
    snap(shape(controls.stick.y) * if controls.throttle_down { SHORT_AIM_SHARE } else { 1.0 })
}

/// The stick that gives shares of the full rate of turn and of the full aim.
pub fn stick_for_response(shares: Vec2) -> Vec2 {
    vec2(stick_for_squared(shares.x), stick_for(shares.y))
}

/// What the pilot is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Sinking on the springs, and turning to the stick.
    Crouching,
    /// Committed to a jump, which is aimed as this ends.
    Springing,
    /// In the air.
    Leaping,
    /// In the air and out of control.
    Tumbling,
    /// Going down a slope that is too steep to stand on.
    Sliding,
    /// Flat on the ground, and getting up.
    Fallen,
    /// Blinking at the last take-off, after being wedged or meeting lava.
    Returning,
}

/// A pair of spring boots and their pilot.
#[derive(Clone, Debug, PartialEq)]
pub struct Boots {
    weight: Weight,
    phase: Phase,
    /// The time since the phase began.
    phase_s: f32,
    /// Its position is that of the soles.
    body: Body,
    heading_rad: f32,
    /// Shaped.
    stick: Vec2,
    leap: Leap,
    mishap: Mishap,
    /// Where the soles last left the ground.
    take_off_m: Vec3,
    has_flown: bool,
}

impl Boots {
    /// A pilot on the ground, at the start of a crouch.
    pub fn standing(weight: Weight, place_m: Vec2, heading_rad: f32, ground: &impl Ground) -> Self {
        Self::new(weight, place_m.extend(ground.height_m(place_m)), heading_rad)
    }

    /// A pilot in the air with no boost, and moving in any way.
    pub fn falling(weight: Weight, position_m: Vec3, velocity_mps: Vec3, heading_rad: f32) -> Self {
        let mut boots = Self::new(weight, position_m - Vec3::Z * ORIGIN_HEIGHT_M, heading_rad);
        (boots.phase, boots.has_flown) = (Phase::Leaping, true);
        boots.body.velocity_mps = velocity_mps / PACE;
        boots.body.tidy();
        boots
    }

    /// A pilot just leaving ground that has this `normal`, with the stick forward by `stick_y`.
    pub fn leaping(
        weight: Weight,
        position_m: Vec3,
        heading_rad: f32,
        normal: Vec3,
        stick_y: f32,
    ) -> Self {
        let mut boots = Self::new(weight, position_m - Vec3::Z * ORIGIN_HEIGHT_M, heading_rad);
        boots.stick.y = shape(stick_y);
        boots.take_off(snap_vector(normal));
        boots
    }

    fn new(weight: Weight, soles_m: Vec3, heading_rad: f32) -> Self {
        let heading_rad = snap(wrap_angle(heading_rad));
        let body = Body::new(soles_m, Vec3::ZERO, Attitude { heading_rad, ..Attitude::default() });
        Self {
            weight,
            phase: Phase::Crouching,
            phase_s: 0.0,
            body,
            heading_rad,
            stick: Vec2::ZERO,
            leap: Leap::default(),
            mishap: Mishap::default(),
            take_off_m: body.position_m,
            has_flown: false,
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
        let (mut events, dt_s) = (Events::new(), crate::held_step_s(dt_s));
        self.stick = vec2(shape(controls.stick.x), aim_of(controls));
        self.phase_s += dt_s;
        match self.phase {
            Phase::Crouching | Phase::Springing | Phase::Fallen | Phase::Returning => {
                self.stand(ground, dt_s, &mut events);
            }
            Phase::Leaping => {
                let from_m = self.body.position_m;
                self.fly(controls.throttle_up, held_wind(air.velocity_mps), dt_s);
                self.collide(from_m, ground, &mut events);
            }
            Phase::Tumbling | Phase::Sliding => self.go_astray(ground, dt_s, &mut events),
        }
        self.body.tidy();
        events
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_s) = (phase, 0.0);
    }

    /// Whether the pilot is in the air or on the ground.
    pub fn state(&self) -> State {
        match self.phase {
            Phase::Leaping | Phase::Tumbling => State::Airborne,
            Phase::Crouching
            | Phase::Springing
            | Phase::Sliding
            | Phase::Fallen
            | Phase::Returning => State::OnWheels,
        }
    }

    /// What the pilot is doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How long the pilot has been doing that.
    pub fn phase_s(&self) -> f32 {
        self.phase_s
    }

    /// Where the origin is. Its z is the height above the sea.
    pub fn position_m(&self) -> Vec3 {
        self.body.position_m + Vec3::Z * ORIGIN_HEIGHT_M
    }

    /// The velocity over the ground, in world axes and by the clock: [`PACE`] times the model's.
    pub fn velocity_mps(&self) -> Vec3 {
        self.body.velocity_mps * PACE
    }

    /// Changes that velocity, as a blow does.
    pub fn shove(&mut self, change_mps: Vec3) {
        self.body.velocity_mps += change_mps * (1.0 / PACE);
    }

    /// The rotation from body axes to the world, with any somersault or tumble.
    pub fn rotation(&self) -> Mat3 {
        self.body.rotation
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// The heading, which a somersault or a tumble does not turn, and the somersault as a pitch.
    pub fn attitude(&self) -> Attitude {
        let pitch_rad = snap(wrap_angle(-self.leap.somersault_rad));
        Attitude { heading_rad: self.heading_rad, pitch_rad, roll_rad: 0.0 }
    }

    /// The stick after shaping, from −1 to 1. It does not lag.
    pub fn slewed_stick(&self) -> Vec2 {
        self.stick
    }

    /// Whether the pilot has ever left the ground.
    pub fn has_flown(&self) -> bool {
        self.has_flown
    }

    /// Whether the boost pushed in the last step.
    pub fn is_boosting(&self) -> bool {
        self.phase == Phase::Leaping && self.leap.may_boost && self.phase_s > 0.0
    }

    /// Calls `visit` with every number of the craft's state, always in the same order.
    /// Flags and choices appear as small whole numbers.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            weight,
            phase,
            phase_s,
            body,
            heading_rad,
            stick,
            leap: Leap { direction, aim_rad, may_boost, somersault_rad, somersault_radps },
            mishap: Mishap { lasted_s, checked_in_s, checked_m, stops_on },
            take_off_m,
            has_flown,
        } = *self;
        body.visit(&mut visit);
        let groups: [&[f32]; 6] = [
            &[weight as u8, phase as u8, may_boost.into(), has_flown.into()].map(f32::from),
            &[phase_s, heading_rad, stick.x, stick.y, aim_rad, somersault_rad, somersault_radps],
            &[lasted_s, checked_in_s, stops_on],
            &direction.to_array(),
            &checked_m.to_array(),
            &take_off_m.to_array(),
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
