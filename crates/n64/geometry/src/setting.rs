//! The settings that a list can change, in the fixed-point words that the microcode reads.
//! A list begins with the whole screen for its viewport, and the rest zero.

use core::ops::Range;

use updraft_math::{Mat3, Vec3, clamp, max, nearest, to_integer};

use crate::command::{halfwords, word};
use crate::layout::{LIGHT_WORD, SETTING_WORDS, TRANSFORM_WORD, VIEWPORT_WORD};
use crate::{Transform, Viewport};

const ONE_16: f32 = 65_536.0;
const DIRECTION_ONE: f32 = 32_768.0;
const LEVEL_ONE: f32 = 256.0;
/// Sun and ambient together stay within a signed halfword.
const BRIGHTEST: i32 = 0x3FFF;
const MORPH_ONE: i32 = 128;
/// A fade is complete when w times its scale reaches this.
const FADE_ONE: f32 = 32_768.0;

/// What a list begins with.
pub fn initial() -> [u64; SETTING_WORDS] {
    let mut settings = [0; SETTING_WORDS];
    settings[VIEWPORT_WORD..].copy_from_slice(&pack_viewport(Viewport::WHOLE));
    settings
}

/// `value` in 16.32 fixed point, in the low 48 bits. Beyond that range it wraps, as the RSP's
/// sums do.
#[inline]
fn fixed_32(value: f32) -> u64 {
    // The last bit of a double this large is worth 2⁻³².
    const LARGE: f64 = 1.5 * (1 << 20) as f64;
    (f64::from(value) + LARGE).to_bits()
}

/// The RSP can only multiply a coefficient's lowest halfword by an unsigned number, so it adds
/// 32,768 to positions for that product. This is what that adds to a row, in 16.16.
#[inline]
fn bias(coefficients: [u64; 3]) -> u64 {
    coefficients.iter().map(|coefficient| coefficient & 0xFFFF).sum::<u64>() / 2
}

/// Three words for each of x, y and w. A word is a 16.32 coefficient and one more halfword. Those
/// of a row hold its 16.16 translation, then part of the depth scale.
#[inline]
pub fn pack_transform(transform: &Transform) -> [u64; 9] {
    // The microcode multiplies 16,384 / w by this and adds the greatest depth.
    let depth_scale = fixed_32(-2.0 / clamp(transform.depth_pull, 0.5, 2.0));
    let [_, depth_whole, depth_fraction, _] = halfwords(depth_scale);
    let mut words = [0; 9];
    for (axis, spare) in [depth_whole, depth_fraction, 0].into_iter().enumerate() {
        let coefficients = transform.matrix.row(axis).to_array().map(fixed_32);
        let translation =
            (fixed_32(transform.translation[axis]) >> 16).wrapping_sub(bias(coefficients));
        let [.., whole, fraction] = halfwords(translation);
        for (column, extra) in [whole, fraction, spare].into_iter().enumerate() {
            words[3 * axis + column] = coefficients[column] << 16 | u64::from(extra);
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
    let translation = [0, 1, 2].map(|axis| {
        extras(3 * axis, 3 * axis + 1) + bias(rows[axis].map(i64::cast_unsigned)).cast_signed()
    });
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
        pack_vector(direction * DIRECTION_ONE, i16::MIN.into(), i16::MAX.into()),
        pack_vector(sun * LEVEL_ONE, 0, BRIGHTEST),
        pack_vector(ambient * LEVEL_ONE, 0, BRIGHTEST),
    ]
}

#[inline(never)]
fn pack_vector(vector: Vec3, least: i32, greatest: i32) -> u64 {
    let pack = |part| nearest::<i32>(part).max(least).min(greatest).cast_unsigned() & 0xFFFF;
    vector.to_array().into_iter().fold(0, |word, part| (word | u64::from(pack(part))) << 16)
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
    u64::from(scale) << 32 | u64::from(nearest::<u8>(strength * 255.0)) << 16
}

/// The strength out of 255, and the range in metres.
pub fn unpack_fade(word: u64) -> (f32, f32) {
    (halfwords(word)[2].into(), FADE_ONE * ONE_16 / max((word >> 32) as f32, 1.0))
}

/// One halfword: the units that a vertex moves for each step of its morph, in 9.7.
pub fn pack_morph(step: f32) -> u64 {
    word([nearest::<i16>(step * MORPH_ONE as f32).cast_unsigned(), 0, 0, 0])
}

/// A third coordinate, moved by so many steps and rounded as the microcode rounds it.
pub fn morphed(coordinate: i16, steps: i8, word: u64) -> f32 {
    let step = i32::from(halfwords(word)[0].cast_signed());
    let moved =
        i32::from(coordinate) + (i32::from(steps) * step + MORPH_ONE / 2).div_euclid(MORPH_ONE);
    moved.clamp(i16::MIN.into(), i16::MAX.into()) as f32
}

/// In quarter pixels: the left, top, right and bottom; then the width, the negated height, and the
/// middle's x and y.
pub fn pack_viewport(viewport: Viewport) -> [u64; 2] {
    let edges @ [left, top, right, bottom] = viewport.edges().map(|pixels| 4 * pixels);
    let (middle_x, middle_y) = ((left + right) / 2, (top + bottom) / 2);
    [word(edges), word([right - left, top.wrapping_sub(bottom), middle_x, middle_y])]
}

/// The viewport's columns and rows, in quarter pixels.
pub fn unpack_viewport(settings: &[u64; SETTING_WORDS]) -> [Range<i32>; 2] {
    let [left, top, right, bottom] = halfwords(settings[VIEWPORT_WORD]).map(i32::from);
    [left..right, top..bottom]
}
