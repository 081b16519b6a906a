//! Conversions from float to integer that cannot trap.

use core::hint::cold_path;

/// An integer type that [`to_integer`] can produce.
pub trait Integer: Copy {
    /// The nearest value that the type holds.
    fn saturate(value: i32) -> Self;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            #[inline]
            fn saturate(value: i32) -> Self {
                Self::try_from(value).unwrap_or_else(|_| {
                    cold_path();
                    if value < 0 { Self::MIN } else { Self::MAX }
                })
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32, usize);

/// The greatest `f32` below 2³¹.
const GREATEST: i32 = 2_147_483_520;
/// The exponent bits of 1, and of 2³¹.
const ONE: u32 = 127;
const TOO_LARGE: u32 = ONE + 31;

/// Rounds towards zero, saturating; a NaN gives the least value. No result reaches 2³¹.
///
/// A bare `as` converts before it tests the range, which traps on the console, so clippy's
/// `cast_possible_truncation` is denied throughout the workspace. This shifts the float's bits
/// instead, which cannot trap and is quicker than testing the range in the FPU.
///
/// ```
/// assert_eq!(updraft_math::to_integer::<u8>(300.7), 255);
/// assert_eq!(updraft_math::to_integer::<i32>(-2.9), -2);
/// ```
#[inline]
pub fn to_integer<T: Integer>(value: f32) -> T {
    T::saturate(truncate(value.to_bits()))
}

// A copy at every use would cost more in cache misses than the calls do.
#[inline(never)]
fn truncate(bits: u32) -> i32 {
    match bits >> 23 & 0xFF {
        ..ONE => 0,
        exponent @ ONE..TOO_LARGE => {
            let size = ((bits << 8 | 1 << 31) >> (TOO_LARGE - exponent)).cast_signed();
            let sign = bits.cast_signed() >> 31;
            (size ^ sign) - sign
        }
        _ if bits <= f32::INFINITY.to_bits() => GREATEST,
        _ => i32::MIN,
    }
}

/// Like [`to_integer`], but to the nearest integer, with halves away from zero.
#[inline]
pub fn round_to_integer<T: Integer>(value: f32) -> T {
    to_integer(if value < 0.0 { value - 0.5 } else { value + 0.5 })
}

/// The nearest integer, with halves to even, in a quarter of the instructions of
/// [`round_to_integer`]. Beyond ±2²² the result is at least that large but otherwise wrong, so
/// types of up to 16 bits saturate properly.
///
/// ```
/// assert_eq!(updraft_math::nearest::<i16>(-2.6), -3);
/// assert_eq!(updraft_math::nearest::<u8>(1e9), 255);
/// ```
#[inline]
pub fn nearest<T: Integer>(value: f32) -> T {
    // Floats this large have no fraction, so the sum's low bits are the rounded value.
    const LARGE: f32 = 1.5 * (1 << 23) as f32;
    let mut bits = (value + LARGE).to_bits().cast_signed();
    if bits < 0 {
        cold_path();
        bits = 0;
    }
    T::saturate(bits - LARGE.to_bits().cast_signed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[expect(clippy::cast_possible_truncation, reason = "the host's cast is the reference")]
    fn the_nearest_is_the_hosts_within_its_range() {
        for value in (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|it| !it.is_nan()) {
            let rounded = libm::rintf(value);
            assert_eq!(nearest::<i16>(value), rounded as i16, "{value}");
            assert!(value.abs() > 4e6 || nearest::<i32>(value) == rounded as i32, "{value}");
        }
    }

    #[test]
    fn values_out_of_range_saturate() {
        assert_eq!(to_integer::<i32>(3e9), 2_147_483_520);
        assert_eq!(to_integer::<i32>(f32::NEG_INFINITY), i32::MIN);
        assert_eq!(to_integer::<u32>(-3e9), 0);
        assert_eq!(to_integer::<i8>(f32::INFINITY), 127);
        assert_eq!(to_integer::<u16>(f32::NAN), 0);
    }

    #[test]
    #[expect(clippy::cast_possible_truncation, reason = "the host's cast is the reference")]
    fn it_agrees_with_the_hosts_cast() {
        for value in (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|it| !it.is_nan()) {
            assert_eq!(to_integer::<i32>(value), (value as i32).min(GREATEST), "{value}");
            assert_eq!(to_integer::<i16>(value), value as i16, "{value}");
            assert_eq!(to_integer::<u8>(value), value as u8, "{value}");
        }
    }

    #[test]
    fn rounding_is_symmetric() {
        assert_eq!([1.4, 1.5, -1.4, -1.5].map(round_to_integer::<i32>), [1, 2, -1, -2]);
    }
}
