//! The air that craft and projectiles fly through. `docs/inside/flight-model.md` gives the model.
//!
//! A [`Weather`] describes it and never changes. An [`Atmosphere`] is the little that does.
//!
//! ```
//! use updraft_math::{Vec2, Vec3, vec3};
//! use updraft_sim::air::{Atmosphere, Thermal, Weather, Wind};
//! use updraft_sim::ground::{Ground, GroundPoint, Surface};
//!
//! struct Sea;
//! impl Ground for Sea {
//!     fn at(&self, _: Vec2) -> GroundPoint {
//!         GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water }
//!     }
//! }
//!
//! let weather = Weather {
//!     wind: Wind::steady(3.0, 0.0),
//!     thermals: [Thermal::plain(Vec3::ZERO, 100.0, 400.0, 8.0)].into(),
//!     ..Weather::STILL
//! };
//! let mut atmosphere = Atmosphere::new(&weather, 64);
//! atmosphere.step(&weather, 0.0, 1.0 / 60.0);
//! let air = atmosphere.sample(&weather, vec3(75.0, 0.0, 200.0), &Sea);
//! assert_eq!((air.velocity_mps, air.thermal_mps), (vec3(0.0, 3.0, 4.0), 4.0));
//! ```

mod local;
mod ridge;
mod thermal;
mod wind;

use heapless::Vec;
use updraft_math::{Vec2, Vec3, clamp, max};

pub use self::local::{LocalWind, Profile, Shape};
pub use self::ridge::ridge_lift_mps;
pub use self::thermal::Thermal;
use self::wind::Walk;
pub use self::wind::Wind;
use crate::decay::{snap, snap_vector};
use crate::ground::Ground;

/// The most thermals in a [`Weather`].
pub const MOST_THERMALS: usize = 16;
/// The most local winds in a [`Weather`].
pub const MOST_LOCAL_WINDS: usize = 6;
/// How long thermals that end take to narrow to nothing.
pub const FADING_S: f32 = 10.0;
/// How far the map reaches from its middle on each axis.
pub const MAP_HALF_M: f32 = 2560.0;
/// How far from the middle the push back begins on each axis.
pub const PUSH_FROM_M: f32 = MAP_HALF_M + PUSH_MARGIN_M;

const PUSH_MARGIN_M: f32 = 2050.0;
const PUSH_PER_S: f32 = 50.0 / PUSH_MARGIN_M;
/// Lengths are held to this before anything is divided by them.
const LEAST_LENGTH_M: f32 = 1e-3;

/// A description of the air.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weather {
    /// The wind that blows everywhere.
    pub wind: Wind,
    /// Columns of rising air. They add up where they overlap.
    pub thermals: Vec<Thermal, MOST_THERMALS>,
    /// When the thermals begin to narrow. They lift for [`FADING_S`] more.
    pub thermals_end_s: Option<f32>,
    /// Winds that blow in one place.
    pub local_winds: Vec<LocalWind, MOST_LOCAL_WINDS>,
    /// Scales the lift where `wind` meets a slope: at 1 the air follows the land, at 0 ignores it.
    pub ridge_lift: f32,
    /// Leaves out `wind`, its ridge lift and the push back, as in a cave.
    pub sheltered: bool,
}

impl Weather {
    /// No movement anywhere on the map.
    pub const STILL: Self = Self {
        wind: Wind::steady(0.0, 0.0),
        thermals: Vec::new(),
        thermals_end_s: None,
        local_winds: Vec::new(),
        ridge_lift: 0.0,
        sheltered: false,
    };
}

/// A change in the weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The thermals have begun to narrow.
    ThermalsFading,
    /// The thermals lift no more.
    ThermalsGone,
}

/// The air at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// Its velocity in world axes, with everything summed.
    pub velocity_mps: Vec3,
    /// The part of the upward speed that thermals give.
    pub thermal_mps: f32,
    /// The part that slopes give: negative in their lee.
    pub ridge_mps: f32,
    /// Whether the point is so far out that the air pushes it back.
    pub pushed_back: bool,
}

/// The state of the air. Every method must be given the weather that it began with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    walk: Walk,
    wind_mps: Vec2,
    /// The last thing that happened to the thermals.
    passed: Option<Event>,
    thermal_width: f32,
}

impl Atmosphere {
    /// The air at the start, with the wind at its mean. The same `seed` gives the same gusts.
    pub fn new(weather: &Weather, seed: u32) -> Self {
        let walk = Walk::new(seed);
        let wind_mps =
            if weather.sheltered { Vec2::ZERO } else { walk.velocity_mps(&weather.wind) };
        Self { walk, wind_mps, passed: None, thermal_width: 1.0 }
    }

    /// Advances by `dt_s`, to when the flight's clock reads `clock_s`.
    pub fn step(&mut self, weather: &Weather, clock_s: f32, dt_s: f32) -> Option<Event> {
        if weather.wind.wanders() && !weather.sheltered {
            self.walk.step(&weather.wind, crate::held_step_s(dt_s));
            self.wind_mps = self.walk.velocity_mps(&weather.wind);
        }
        let since_s = clock_s - weather.thermals_end_s?;
        self.thermal_width = snap(clamp(1.0 - since_s / FADING_S, 0.0, 1.0));
        let event = match self.passed {
            None if since_s >= 0.0 => Event::ThermalsFading,
            Some(Event::ThermalsFading) if since_s >= FADING_S => Event::ThermalsGone,
            _ => return None,
        };
        self.passed = Some(event);
        self.passed
    }

    /// The air at a point. The ground is read only for ridge lift.
    pub fn sample(&self, weather: &Weather, position_m: Vec3, ground: &impl Ground) -> Sample {
        let mut sample = self.sample_aloft(weather, position_m);
        if weather.ridge_lift > 0.0 {
            let lift_mps = ridge_lift_mps(self.wind_mps, position_m, ground);
            sample.ridge_mps = snap(weather.ridge_lift * lift_mps);
            sample.velocity_mps.z = snap(sample.velocity_mps.z + sample.ridge_mps);
        }
        sample
    }

    /// All that does not depend on the ground.
    fn sample_aloft(&self, weather: &Weather, position_m: Vec3) -> Sample {
        let thermals = if self.has_thermals() { &weather.thermals[..] } else { &[] };
        let rising_mps: Vec3 = thermals.iter().map(|it| it.velocity_at(position_m)).sum();
        let local_mps: Vec3 = weather.local_winds.iter().map(|it| it.velocity_at(position_m)).sum();
        let push_mps =
            if weather.sheltered { Vec2::ZERO } else { position_m.truncate().map(push_mps) };
        let level_mps = self.wind_mps + push_mps;
        Sample {
            velocity_mps: snap_vector(local_mps + rising_mps + level_mps.extend(0.0)),
            thermal_mps: snap(rising_mps.z),
            ridge_mps: 0.0,
            pushed_back: push_mps != Vec2::ZERO,
        }
    }

    /// The wind that blows everywhere, as windsocks and smoke show it.
    pub fn wind_mps(&self) -> Vec3 {
        self.wind_mps.extend(0.0)
    }

    /// Whether the thermals still lift.
    pub fn has_thermals(&self) -> bool {
        self.passed != Some(Event::ThermalsGone)
    }

    /// The share of their radius at which to draw the thermals. They lift over all of it.
    pub fn thermal_width(&self) -> f32 {
        self.thermal_width
    }

    /// Calls `visit` with every number of the state, always in the same order.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self { walk: Walk { seed, faster_mps, veer_rad }, wind_mps, passed, thermal_width } =
            *self;
        let passed = f32::from(passed.map_or(0, |event| 1 + event as u8));
        let numbers = [faster_mps, veer_rad, wind_mps.x, wind_mps.y, passed, thermal_width];
        numbers.into_iter().chain(seed.to_be_bytes().map(f32::from)).for_each(&mut visit);
    }
}

/// The push back towards the map along one axis.
fn push_mps(place_m: f32) -> f32 {
    (PUSH_PER_S * max(0.0, place_m.abs() - PUSH_FROM_M)).copysign(-place_m)
}

/// `length_m` as a share of `whole_m`, which may be zero.
fn share_of(length_m: f32, whole_m: f32) -> f32 {
    snap(length_m / max(whole_m, LEAST_LENGTH_M))
}
