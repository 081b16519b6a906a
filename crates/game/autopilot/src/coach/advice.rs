//! What the coach can say.

/// What the coach says of the speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Nothing.
    #[default]
    Keep,
    /// Lean the belt forward.
    Faster,
    /// Let go of the button for more power.
    Ease,
    /// Hold the button for less, or lean the belt back.
    Slower,
    /// Hold the button that flares.
    Flare,
}

impl Pace {
    /// For the belt, 1 to lean forward and −1 to lean back.
    pub fn lean(self) -> i8 {
        i8::from(self == Self::Faster) - i8::from(self == Self::Slower)
    }
}

/// What the coach says to do with the belt's jets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Thrust {
    /// Nothing.
    #[default]
    Off,
    /// Tap the button for half thrust, which nearly hovers.
    Tap,
    /// Hold it.
    Half,
    /// Hold the button for full thrust.
    Full,
}

/// The cues on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// 1 to bear left and 2 to turn hard left, or the same to the right if negative.
    pub turn: i8,
    /// 1 for too low and −1 for too high.
    pub rise: i8,
    /// What to do about the speed.
    pub pace: Pace,
    /// What to do with the jets.
    pub thrust: Thrust,
}
