//! The one conversion from float to integer.

/// An integer type that [`to_integer`] can produce.
pub trait Integer: Copy {
    /// The least value that the type and `f32` both hold.
    const LEAST: f32;
    /// The greatest value that the type, `i32` and `f32` all hold.
    const GREATEST: f32;
    /// Narrows a value between `LEAST` and `GREATEST`.
    fn narrow(value: i32) -> Self;
}

/// The greatest `f32` below 2³¹.
const GREATEST_I32: f32 = 2_147_483_520.0;

macro_rules! integers {
    ($($type:ty: $greatest:expr),*) => {$(
        impl Integer for $type {
            const LEAST: f32 = <$type>::MIN as f32;
            const GREATEST: f32 = $greatest;
            #[inline]
            #[allow(clippy::cast_possible_truncation, reason = "the caller has clamped it")]
            fn narrow(value: i32) -> Self {
                value as Self
            }
        }
    )*};
}

integers!(i8: 127.0, u8: 255.0, i16: 32_767.0, u16: 65_535.0);
integers!(i32: GREATEST_I32, u32: GREATEST_I32, usize: GREATEST_I32);

/// Rounds towards zero, saturating; a NaN gives the least value. No result reaches 2³¹.
///
/// A bare `as` converts before it tests the range, which traps on the console, so clippy's
/// `cast_possible_truncation` is denied throughout the workspace.
///
/// ```
/// assert_eq!(updraft_math::to_integer::<u8>(300.7), 255);
/// assert_eq!(updraft_math::to_integer::<i32>(-2.9), -2);
/// ```
#[inline]
pub fn to_integer<T: Integer>(value: f32) -> T {
    let above = if value > T::LEAST { value } else { T::LEAST };
    let within = if above < T::GREATEST { above } else { T::GREATEST };
    #[expect(clippy::cast_possible_truncation, reason = "clamped above")]
    T::narrow(within as i32)
}

/// Like [`to_integer`], but to the nearest integer, with halves away from zero.
#[inline]
pub fn round_to_integer<T: Integer>(value: f32) -> T {
    to_integer(if value < 0.0 { value - 0.5 } else { value + 0.5 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_out_of_range_saturate() {
        assert_eq!(to_integer::<i32>(3e9), 2_147_483_520);
        assert_eq!(to_integer::<i32>(f32::NEG_INFINITY), i32::MIN);
        assert_eq!(to_integer::<u32>(-3e9), 0);
        assert_eq!(to_integer::<i8>(f32::INFINITY), 127);
        assert_eq!(to_integer::<u16>(f32::NAN), 0);
    }

    #[test]
    fn rounding_is_symmetric() {
        assert_eq!([1.4, 1.5, -1.4, -1.5].map(round_to_integer::<i32>), [1, 2, -1, -2]);
    }
}
