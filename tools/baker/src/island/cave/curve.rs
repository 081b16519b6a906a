//! The line that a cave's floor follows.

use updraft_island::CAVE_COVER_M;
use updraft_math::{Magnitude, Vec2, Vec3, atan2, lerp, sin_cos, to_integer};

use crate::line::rounded;

/// About how far apart a cave's sections are.
pub const BAY_M: f32 = 14.0;
/// A lead-in turns by steps of this length, at most so many, until it is this near to its aim.
const STEP_M: f32 = 20.0;
const MOST_STEPS: u8 = 6;
const AIMED_RAD: f32 = 0.14;
/// It is this many times as wide a bend as the cave's width needs.
const EASE: f32 = 1.4;

/// Adds an arc to a line of stations that leads `way`, until that is heading for `next`. A mouth is
/// turned to suit the grid, and would otherwise have a sharp corner behind it.
pub fn lead_in(line: &mut Vec<(Vec3, f32)>, mut way: Vec2, next: (Vec3, f32)) {
    for _ in 0..MOST_STEPS {
        let (at_m, width_m) = line[line.len() - 1];
        let offset_m = (next.0 - at_m).truncate();
        let (turn_rad, to_go_m) =
            (atan2(way.perp_dot(offset_m), way.dot(offset_m)), offset_m.magnitude());
        if turn_rad.abs() < AIMED_RAD || to_go_m < 2.5 * STEP_M {
            return;
        }
        let most_rad = STEP_M / (EASE * (0.6 * width_m + CAVE_COVER_M));
        let (sine, cosine) = sin_cos(turn_rad.clamp(-most_rad, most_rad));
        way = way.rotate(Vec2::new(cosine, sine));
        let share = STEP_M / to_go_m;
        let foot_m = (at_m.truncate() + way * STEP_M).extend(lerp(at_m.z, next.0.z, share));
        line.push((foot_m, lerp(width_m, next.1, share)));
    }
}

/// The middle of the floor and the width, along a cave.
pub struct Curve {
    stations_m: Vec<(Vec3, f32)>,
    /// The distance on the map to each station.
    alongs_m: Vec<f32>,
}

impl Curve {
    /// The curve that cuts the corners of a line.
    pub fn round(line: &[(Vec3, f32)]) -> Self {
        let feet_m = rounded(line.iter().map(|it| it.0).collect());
        let widths_m = rounded(line.iter().map(|it| Vec3::splat(it.1)).collect());
        let mut alongs_m = vec![0.0];
        for leg in feet_m.windows(2) {
            alongs_m.push(alongs_m[alongs_m.len() - 1] + (leg[1] - leg[0]).truncate().magnitude());
        }
        Self {
            stations_m: feet_m.into_iter().zip(widths_m.iter().map(|it| it.x)).collect(),
            alongs_m,
        }
    }

    pub fn length_m(&self) -> f32 {
        self.alongs_m[self.alongs_m.len() - 1]
    }

    /// How many bays it makes.
    pub fn steps(&self) -> i32 {
        to_integer((self.length_m() / BAY_M).ceil())
    }

    /// The station at a distance along it, or else at its nearer end.
    pub fn at(&self, along_m: f32) -> (Vec3, f32) {
        let Self { stations_m, alongs_m } = self;
        let leg = alongs_m.partition_point(|&it| it <= along_m).clamp(1, alongs_m.len() - 1) - 1;
        let share = (along_m - alongs_m[leg]) / (alongs_m[leg + 1] - alongs_m[leg]).max(1e-3);
        let (from, to, share) = (stations_m[leg], stations_m[leg + 1], share.clamp(0.0, 1.0));
        (from.0.lerp(to.0, share), lerp(from.1, to.1, share))
    }
}
