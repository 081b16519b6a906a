//! Colours as bytes and as vectors.

use updraft_math::{Vec3, nearest};

/// Red, green and blue, from 0 to 1.
pub fn rgb(bytes: [u8; 3]) -> Vec3 {
    scaled(bytes, 1.0)
}

/// The same, times a factor.
#[inline]
pub fn scaled(bytes: [u8; 3], factor: f32) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) * (factor / 255.0)
}

/// Bytes for the RDP, held to their range.
#[inline(never)]
pub fn rgba(colour: Vec3, opacity: f32) -> [u8; 4] {
    [colour.x, colour.y, colour.z, opacity].map(|part| nearest(part * 255.0))
}

/// The colour that is `share` out of 256 of the way from one to another.
#[inline(never)]
pub(crate) fn mixed(mut from: [u8; 3], to: [u8; 3], share: u16) -> [u8; 3] {
    for (from, to) in from.iter_mut().zip(to) {
        [*from, _] = (u16::from(to) * share + u16::from(*from) * (256 - share)).to_be_bytes();
    }
    from
}

pub(crate) fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    [red, green, blue, alpha]
}
