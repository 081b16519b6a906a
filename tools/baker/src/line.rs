//! Distances to the lines that recipes draw, on the map or on a texture.

use updraft_math::{Magnitude, Vec2, Vec3, lerp, sqrt};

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

/// A line with its corners cut until it is a curve.
pub fn rounded(mut line: Vec<Vec3>) -> Vec<Vec3> {
    for _ in 0..3 {
        let cuts = line.windows(2).flat_map(|it| [0.25, 0.75].map(|at| it[0].lerp(it[1], at)));
        line = line.first().copied().into_iter().chain(cuts).chain(line.last().copied()).collect();
    }
    line
}

/// A long curve that can be searched quickly, because its legs are boxed in runs.
pub struct Course {
    points: Vec<Vec3>,
    /// The length of the curve up to each point.
    alongs: Vec<f32>,
    /// The low and high corners of the box round each run.
    boxes: Vec<[Vec3; 2]>,
}

/// Where a place lies in relation to a [`Course`].
#[derive(Clone, Copy)]
pub struct Beside {
    /// Positive on the left.
    pub across: f32,
    pub along: f32,
    /// The line's third number at the nearest point.
    pub third: f32,
}

impl Course {
    const RUN_LEGS: usize = 8;

    /// The curve round a line of at least one point.
    pub fn new(line: Vec<Vec3>) -> Self {
        let points = rounded(line);
        let lengths = points.windows(2).map(|leg| (leg[1] - leg[0]).truncate().magnitude());
        let alongs = [0.0].into_iter().chain(lengths).scan(0.0, |sum, length| {
            *sum += length;
            Some(*sum)
        });
        let boxes = (0..points.len() - 1).step_by(Self::RUN_LEGS).map(|first| {
            let run = points[first..].iter().take(Self::RUN_LEGS + 1);
            run.fold([Vec3::MAX, Vec3::MIN], |[low, high], &it| [low.min(it), high.max(it)])
        });
        Self { alongs: alongs.collect(), boxes: boxes.collect(), points }
    }

    /// The greatest of the line's third numbers.
    pub fn greatest_third(&self) -> f32 {
        self.boxes.iter().map(|[_, high]| high.z).fold(0.0, f32::max)
    }

    /// Nothing if the curve is further off than `reach`.
    pub fn beside(&self, place: Vec2, reach: f32) -> Option<Beside> {
        let (mut least_squared, mut found) = (reach * reach, None);
        for ([low, high], first) in self.boxes.iter().zip((0..).step_by(Self::RUN_LEGS)) {
            if place.distance_squared(place.clamp(low.truncate(), high.truncate())) > least_squared
            {
                continue;
            }
            for index in first..(first + Self::RUN_LEGS).min(self.points.len() - 1) {
                let (from, to) = (self.points[index], self.points[index + 1]);
                let (leg, offset) = ((to - from).truncate(), place - from.truncate());
                let share = (offset.dot(leg) / leg.length_squared().max(1e-3)).clamp(0.0, 1.0);
                let squared = (offset - leg * share).length_squared();
                if squared < least_squared {
                    (least_squared, found) = (squared, Some((index, share, leg.perp_dot(offset))));
                }
            }
        }
        found.map(|(index, share, side)| Beside {
            across: sqrt(least_squared).copysign(side),
            along: lerp(self.alongs[index], self.alongs[index + 1], share),
            third: lerp(self.points[index].z, self.points[index + 1].z, share),
        })
    }
}

#[cfg(test)]
mod tests {
    use updraft_math::{vec2, vec3};

    use super::*;
    use crate::noise::chance;

    #[test]
    fn a_course_finds_what_trying_every_leg_finds() {
        for seed in 0..200 {
            let place = |number| vec2(chance(seed, [number, 0]), chance(seed, [number, 1])) * 900.0;
            let line: Vec<_> = (0..=seed % 9).map(|it| place(it).extend(1.0)).collect();
            let nearest = -depth_inside(&rounded(line.clone()), place(-1)) + 1.0;
            let found = Course::new(line).beside(place(-1), 200.0);
            assert_eq!(found.is_some(), nearest < 200.0);
            assert!(found.is_none_or(|it| (it.across.abs() - nearest).abs() < 0.01));
        }
        let northward = Course::new(vec![Vec3::ZERO, vec3(0.0, 100.0, 10.0)]);
        let Beside { across, along, third } = northward.beside(vec2(-5.0, 40.0), 9.0).unwrap();
        assert!(vec3(across, along, third).abs_diff_eq(vec3(5.0, 40.0, 4.0), 1e-3));
    }
}
