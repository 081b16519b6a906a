//! What measures are shown in.

use core::fmt;

use updraft_math::round_to_integer;

/// What speeds and heights are shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    /// Kilometres an hour and metres.
    #[default]
    Metric,
    /// Miles an hour and feet.
    Imperial,
}

impl Units {
    /// A length in metres or feet, with its symbol.
    pub fn length(self, length_m: f32) -> (f32, &'static str) {
        match self {
            Self::Metric => (length_m, "m"),
            Self::Imperial => (length_m * 3.280_84, "ft"),
        }
    }

    /// A rate in metres or feet a second, with its symbol.
    pub fn rate(self, rate_mps: f32) -> (f32, &'static str) {
        (self.length(rate_mps).0, if self == Self::Metric { "m/s" } else { "ft/s" })
    }
}

/// The size of a measure as a whole number, and its symbol.
pub struct Whole(pub (f32, &'static str));

impl fmt::Display for Whole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, symbol) = self.0;
        write!(formatter, "{} {symbol}", round_to_integer::<u32>(number.abs()))
    }
}
