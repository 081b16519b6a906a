//! The player's settings as plain numbers, whose meanings are the game's.

/// One axis of a calibrated stick, in counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Travel {
    /// Where it rests.
    pub centre: i8,
    /// How far it goes from there to the left, or back.
    pub below: u8,
    /// How far it goes to the right, or forward.
    pub above: u8,
}

/// The settings. A number beyond its range is stored, and loaded, as the greatest in range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The stick's curve, 0 to 2.
    pub curve: u8,
    /// Forward raises the nose.
    pub invert_pitch: bool,
    /// The stick's x and y axes, once they have been measured.
    pub calibration: Option<[Travel; 2]>,
    /// In counts, 0 to 31.
    pub dead_zone: u8,
    /// The buttons' layout, 0 to 3.
    pub layout: u8,
    /// The rumble's level, 0 to 3.
    pub rumble: u8,
    /// The motor's pulses last at least 80 ms.
    pub long_pulses: bool,
    /// The picture is for a 16:9 television.
    pub widescreen: bool,
    /// The frame meter is shown.
    pub frame_meter: bool,
    /// The music's volume, 0 to 10.
    pub music: u8,
    /// The effects' volume, 0 to 10.
    pub effects: u8,
    /// What the instruments read in, 0 or 1.
    pub units: u8,
    /// Which ghost flies along, 0 to 2.
    pub ghost: u8,
    /// Hints are shown.
    pub hints: bool,
}

impl Options {
    pub(crate) fn within_range(self) -> Self {
        Self {
            curve: self.curve.min(2),
            dead_zone: self.dead_zone.min(31),
            layout: self.layout.min(3),
            rumble: self.rumble.min(3),
            music: self.music.min(10),
            effects: self.effects.min(10),
            units: self.units.min(1),
            ghost: self.ghost.min(2),
            ..self
        }
    }
}
