//! What every craft has in common: its controls, its engine, its states, its events and its pilot's weight.

mod controls;
mod engine;
mod event;

use updraft_math::Vec3;

pub use self::controls::Controls;
pub(crate) use self::controls::{shape, shape_by, stick_for, stick_for_squared};
pub use self::engine::{Engine, LOW_FUEL};
pub(crate) use self::event::report;
pub use self::event::{Crash, Event, Events, Knock, Part, Touchdown};

/// The pull of gravity.
pub const GRAVITY_MPS2: f32 = 9.8;

/// What the craft is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Flying.
    Airborne,
    /// Rolling.
    OnWheels,
    /// Out of control.
    Tumbling(Crash),
    /// Destroyed. Nothing changes any more.
    Wrecked(Crash),
    /// Standing still on its wheels.
    AtRest,
}

impl State {
    /// Why the craft is tumbling or wrecked, if it is.
    pub fn crash(self) -> Option<Crash> {
        match self {
            Self::Tumbling(crash) | Self::Wrecked(crash) => Some(crash),
            Self::Airborne | Self::OnWheels | Self::AtRest => None,
        }
    }

    /// The state as two small whole numbers, for a digest.
    pub(crate) fn numbers(self) -> [f32; 2] {
        let kind: u8 = match self {
            Self::Airborne => 0,
            Self::OnWheels => 1,
            Self::Tumbling(_) => 2,
            Self::Wrecked(_) => 3,
            Self::AtRest => 4,
        };
        [kind, self.crash().map_or(0, |crash| 1 + crash as u8)].map(f32::from)
    }
}

/// The air where the craft is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// Its velocity, in world axes.
    pub velocity_mps: Vec3,
    /// Whether this is a refuelling zone.
    pub refuelling: bool,
}

impl Air {
    /// No wind.
    pub const STILL: Self = Self::moving(Vec3::ZERO);

    /// Plain wind.
    pub const fn moving(velocity_mps: Vec3) -> Self {
        Self { velocity_mps, refuelling: false }
    }
}

/// Three angles, applied as heading, then pitch, then roll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attitude {
    /// Positive turns left from +y.
    pub heading_rad: f32,
    /// Positive is nose up.
    pub pitch_rad: f32,
    /// Positive is right wing down.
    pub roll_rad: f32,
}

/// A pilot's weight class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    /// In between on both counts.
    Light,
    /// The tightest turn and the slowest throttle.
    #[default]
    Medium,
    /// The widest turn and the quickest throttle.
    Heavy,
}

impl Weight {
    /// Every class, lightest first.
    pub const ALL: [Self; 3] = [Self::Light, Self::Medium, Self::Heavy];

    /// This class's value, of three that are given lightest first.
    pub(crate) fn pick(self, values: [f32; 3]) -> f32 {
        values[self as usize]
    }
}
