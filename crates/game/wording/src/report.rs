//! The values in a state report, as text.

use core::fmt::{self, Display};

use updraft_math::round_to_integer;

/// The value of a key that has none just now.
pub const NONE: &str = "none";

/// A number with three decimals. Formatting a float would be slow, and large in the ROM.
pub struct Thousandths(i32);

impl Thousandths {
    // Inlined, it may be worked out for the junk in a `None`, which the console's FPU refuses.
    /// Rounds a number.
    #[inline(never)]
    pub fn of(number: f32) -> Self {
        Self(round_to_integer(number * 1000.0))
    }
}

impl Display for Thousandths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        write!(formatter, "{sign}{}.{:03}", size / 1000, size % 1000)
    }
}

/// A value, or [`NONE`].
pub struct OrNone<T>(pub Option<T>);

impl<T: Display> Display for OrNone<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(formatter),
            None => formatter.write_str(NONE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_keep_their_sign_and_their_zeros() {
        let text: heapless::String<32> =
            heapless::format!("{} {} {}", Thousandths(-5), Thousandths(0), Thousandths(12_030))
                .unwrap();
        assert_eq!(text, "-0.005 0.000 12.030");
    }
}
