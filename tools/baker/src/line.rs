//! Distances to the lines that recipes draw, on the map or on a texture.

use updraft_math::{Magnitude, Vec2, Vec3};

/// For each leg of a line: how far the place is from it, and the line's third number at the
/// nearest point. A line of one point has one leg.
pub fn legs(line: &[Vec3], place: Vec2) -> impl Iterator<Item = (f32, f32)> {
    (0..line.len().saturating_sub(1).max(1)).map(move |index| {
        let (from, to) = (line[index], line[(index + 1).min(line.len() - 1)]);
        let leg = (to - from).truncate();
        let share = (place - from.truncate()).dot(leg) / leg.length_squared().max(1e-3);
        let nearest = from.lerp(to, share.clamp(0.0, 1.0));
        ((place - nearest.truncate()).magnitude(), nearest.z)
    })
}

/// How far a place is inside the shape that a line of radii sweeps; negative outside.
pub fn depth_inside(line: &[Vec3], place: Vec2) -> f32 {
    legs(line, place).map(|(distance, radius)| radius - distance).fold(f32::MIN, f32::max)
}

/// The greater of two numbers, rounded off where they are within `blend` of each other.
pub fn soft_max(a: f32, b: f32, blend: f32) -> f32 {
    let closeness = (blend - (a - b).abs()).max(0.0) / blend;
    a.max(b) + closeness * closeness * blend / 4.0
}
