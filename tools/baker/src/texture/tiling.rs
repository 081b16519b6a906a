//! Patterns that repeat wherever `place` passes a whole number. Each is from about −1 to 1, and
//! has `cells` across and down.

use updraft_math::{Magnitude, Vec2, lerp, smoothstep, to_integer, vec2};

use super::TOWARDS_LIGHT;
use crate::noise::chance;

fn whim(seed: i32, cell: Vec2, cells: Vec2) -> f32 {
    chance(seed, cell.rem_euclid(cells).to_array().map(to_integer))
}

pub fn noise(seed: i32, place: Vec2, cells: Vec2) -> f32 {
    let cell = (place * cells).floor();
    let eased = (place * cells - cell).map(|share| smoothstep(0.0, 1.0, share));
    let at = |x, y| whim(seed, cell + vec2(x, y), cells);
    let along = |y| lerp(at(0.0, y), at(1.0, y), eased.x);
    2.0 * lerp(along(0.0), along(1.0), eased.y) - 1.0
}

/// Broken stones, each with a shade of its own and a lit side, and dark cracks between them.
pub fn stones(seed: i32, place: Vec2, cells: Vec2) -> f32 {
    let point = place * cells;
    let mut around = std::array::from_fn::<_, 9, _>(|step| {
        let cell = point.floor() + vec2((step % 3) as f32, (step / 3) as f32) - 1.0;
        let pick = |what| whim(3 * seed + what, cell, cells);
        (point - cell - 0.05 - 0.9 * vec2(pick(0), pick(1)), pick(2))
    });
    around.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let [(offset, shade), (next, _), ..] = around;
    let crack = smoothstep(0.16, 0.02, next.magnitude() - offset.magnitude());
    // Cracks close here and there, or they would look like a net.
    let depth = smoothstep(-0.7, 0.4, noise(seed + 50, place, cells));
    lerp(0.18 + 0.8 * (shade - 0.5) + 0.9 * offset.dot(TOWARDS_LIGHT), -1.0, crack * depth)
}

/// Round heaps that overlap, each lit on one side, with soft shade between them.
pub fn billows(seed: i32, place: Vec2, cells: Vec2) -> f32 {
    let point = place * cells;
    let (mut light, mut weights) = (0.0, 0.0);
    for step in 0..25_u8 {
        let cell = point.floor() + vec2((step % 5).into(), (step / 5).into()) - 2.0;
        let pick = |what| whim(3 * seed + what, cell, cells);
        let offset = (point - cell - vec2(pick(0), pick(1))) / (0.8 + 0.4 * pick(2));
        // The nearest heap counts for much the most.
        let weight = (0.25 + offset.length_squared()).powi(-8);
        light += weight * (0.55 + 1.3 * offset.dot(TOWARDS_LIGHT) - 2.4 * offset.length_squared());
        weights += weight;
    }
    (light / weights).clamp(-1.0, 1.0)
}

/// Courses of blocks, each with a shade of its own and a lit top, and dark joints between them.
pub fn blocks(seed: i32, place: Vec2, cells: Vec2) -> f32 {
    let mut point = place * cells;
    let course = vec2(0.0, point.y.floor());
    point.x += 0.5 * course.y.rem_euclid(2.0) + 0.25 * whim(seed + 50, course, cells);
    let within = point - point.floor();
    let edge = if within.y < 0.25 { 0.25 } else { 0.0 };
    let shade = 0.15 + 0.7 * (whim(seed, point.floor(), cells) - 0.5) + edge;
    if within.x < 0.07 || within.y > 0.86 { -1.0 } else { shade }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_repeat_and_are_neither_light_nor_dark_on_the_whole() {
        for pattern in [noise, stones, billows, blocks] {
            let at = |place| pattern(3, place, vec2(6.0, 8.0));
            let places = (0..4096).map(|it| vec2((it % 64) as f32, (it / 64) as f32) / 64.0);
            let places: Vec<_> = places.map(|it| it + 1.0 / 128.0).collect();
            assert!(places.iter().all(|&it| (at(it) - at(it + 1.0)).abs() < 1e-3));
            assert!(places.iter().map(|&it| at(it)).sum::<f32>().abs() < 0.15 * 4096.0);
            assert!(places.iter().any(|&it| at(it) < -0.6));
        }
    }
}
