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
pub fn rgba(colour: Vec3, opacity: f32) -> [u8; 4] {
    [colour.x, colour.y, colour.z, opacity].map(|part| nearest(part * 255.0))
}
