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

/// How loud something is, in even steps for the ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volume(pub(crate) u8);

impl Volume {
    /// The number of the loudest step.
    pub const MOST: u8 = 10;

    /// From 0, which is silent, to [`Volume::MOST`].
    pub fn level(self) -> u8 {
        self.0
    }
}

impl Default for Volume {
    fn default() -> Self {
        Self(8)
    }
}

/// What speeds and heights are shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    /// Kilometres an hour and metres.
    #[default]
    Metric,
    /// Miles an hour and feet.
    Imperial,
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
    /// How loud the music is.
    pub music: Volume,
    /// How loud everything else is.
    pub effects: Volume,
    /// What the instruments read in.
    pub units: Units,
}
