//! The player's settings.

use updraft_rumble::{Pulses, Strength};

use crate::input::Curve;

/// How strongly a flight is felt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RumbleLevel {
    /// Not at all. The motor test still works.
    Off,
    /// Half of normal.
    Weak,
    /// As designed.
    #[default]
    Normal,
    /// Half as much again.
    Strong,
}

impl RumbleLevel {
    pub(crate) fn scale(self, strength: Strength) -> Strength {
        let halves = match self {
            Self::Off => 0,
            Self::Weak => 1,
            Self::Normal => 2,
            Self::Strong => 3,
        };
        strength.scaled(halves, 2)
    }
}

/// What the options screen sets, apart from the calibration. Plain data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// How the stick becomes bank and pitch.
    pub curve: Curve,
    /// Forward raises the nose.
    pub invert_pitch: bool,
    /// How strongly a flight is felt.
    pub rumble: RumbleLevel,
    /// How finely the motor is switched.
    pub pulses: Pulses,
    /// The picture is squeezed, for a 16:9 television to stretch.
    pub widescreen: bool,
    /// The time that each processor takes is shown.
    pub frame_meter: bool,
}
