//! The settings that a list can change, in the fixed-point words that the microcode reads.
//! All are zero when a list begins.

use core::ops::RangeInclusive;

use updraft_math::{Mat3, Vec3, clamp, max, round_to_integer, to_integer};

use crate::Transform;
use crate::command::{halfwords, word};
use crate::layout::{LIGHT_WORD, SETTING_WORDS, TRANSFORM_WORD};

const ONE_16: f32 = 65_536.0;
const DIRECTION_ONE: f32 = 32_768.0;
const LEVEL_ONE: f32 = 256.0;
/// Sun and ambient together stay within a signed halfword.
const BRIGHTEST: i16 = 0x3FFF;
/// A fade is complete when w times its scale reaches this.
const FADE_ONE: f32 = 32_768.0;

/// `value` in 16.32 fixed point, saturating. Shifting its bits is quick and cannot trap.
// Thirteen inlined copies would cost more in cache misses than the calls do.
#[inline(never)]
fn fixed_32(value: f32) -> i64 {
    const LARGEST_EXPONENT: u32 = 127 + 14;
    let bits = value.to_bits();
    let exponent = bits >> 23 & 0xFF;
    let largest = i64::from(bits & 0x7F_FFFF | 0x80_0000) << 23;
    let size = match LARGEST_EXPONENT.checked_sub(exponent) {
        Some(shift) => largest >> shift.min(63),
        None => (1 << 47) - 1,
    };
    if value.is_sign_negative() { -size } else { size }
}

/// The RSP can only multiply a coefficient's lowest halfword by an unsigned number, so it adds
/// 32,768 to positions for that product. This is what that adds to a row, in 16.16.
fn bias(coefficients: [i64; 3]) -> i64 {
    coefficients.iter().map(|coefficient| coefficient & 0xFFFF).sum::<i64>() / 2
}

/// Three words for each of x, y and w. A word is a 16.32 coefficient and one more halfword. Those
/// of a row hold its 16.16 translation, then part of the depth scale.
#[inline]
pub fn pack_transform(transform: &Transform) -> [u64; 9] {
    // The microcode multiplies 16,384 / w by this and adds the greatest depth.
    let depth_scale = fixed_32(-2.0 / clamp(transform.depth_pull, 0.5, 2.0));
    let [_, depth_whole, depth_fraction, _] = halfwords(depth_scale.cast_unsigned());
    let mut words = [0; 9];
    for (axis, spare) in [depth_whole, depth_fraction, 0].into_iter().enumerate() {
        let coefficients = transform.matrix.row(axis).to_array().map(fixed_32);
        let translation = (fixed_32(transform.translation[axis]) >> 16) - bias(coefficients);
        let [.., whole, fraction] = halfwords(translation.max(i32::MIN.into()).cast_unsigned());
        for (column, extra) in [whole, fraction, spare].into_iter().enumerate() {
            words[3 * axis + column] =
                coefficients[column].cast_unsigned() << 16 | u64::from(extra);
        }
    }
    words
}

pub fn unpack_transform(settings: &[u64; SETTING_WORDS]) -> Transform {
    let words = &settings[TRANSFORM_WORD..LIGHT_WORD];
    let extras = |high: usize, low: usize| {
        (words[high] << 48 | (words[low] & 0xFFFF) << 32).cast_signed() >> 32
    };
    let rows = [0, 3, 6].map(|row| [0, 1, 2].map(|column| words[row + column].cast_signed() >> 16));
    let matrix = rows.map(|row| row.map(|coefficient| coefficient as f32 / (ONE_16 * ONE_16)));
    let translation = [0, 1, 2].map(|axis| extras(3 * axis, 3 * axis + 1) + bias(rows[axis]));
    Transform {
        matrix: Mat3::from_cols_array_2d(&matrix).transpose(),
        translation: translation.map(|fixed| fixed as f32 / ONE_16).into(),
        depth_pull: 2.0 * ONE_16 / max(-extras(2, 5) as f32, ONE_16),
    }
}

/// A word each for the direction (1.15), the sun and the ambient light (8.8).
#[inline]
pub fn pack_light(direction: Vec3, sun: Vec3, ambient: Vec3) -> [u64; 3] {
    [
        pack_vector(direction, DIRECTION_ONE, i16::MIN..=i16::MAX),
        pack_vector(sun, LEVEL_ONE, 0..=BRIGHTEST),
        pack_vector(ambient, LEVEL_ONE, 0..=BRIGHTEST),
    ]
}

#[inline(never)]
fn pack_vector(vector: Vec3, one: f32, range: RangeInclusive<i16>) -> u64 {
    let pack = |part| to_integer::<i16>(part * one).clamp(*range.start(), *range.end());
    let [x, y, z] = vector.to_array().map(|part| pack(part).cast_unsigned());
    word([x, y, z, 0])
}

/// Direction, sun and ambient.
pub fn unpack_light(settings: &[u64; SETTING_WORDS]) -> [Vec3; 3] {
    [(0, DIRECTION_ONE), (1, LEVEL_ONE), (2, LEVEL_ONE)].map(|(index, one)| {
        let [x, y, z, _] = halfwords(settings[LIGHT_WORD + index]).map(u16::cast_signed);
        Vec3::new(x.into(), y.into(), z.into()) / one
    })
}

/// A fade with distance: halfwords for a 16.16 scale on w, the strength out of 255, and 0.
pub fn fade(strength: f32, range_m: f32) -> u64 {
    let scale = to_integer::<u32>(FADE_ONE * ONE_16 / max(range_m, 1.0));
    u64::from(scale) << 32 | u64::from(round_to_integer::<u8>(strength * 255.0)) << 16
}

/// The strength out of 255, and the range in metres.
pub fn unpack_fade(word: u64) -> (f32, f32) {
    (halfwords(word)[2].into(), FADE_ONE * ONE_16 / max((word >> 32) as f32, 1.0))
}
