//! The island's windsocks, and choosing which of its other fixtures to draw.

use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_island::{Fixture, FixtureKind};
use updraft_landscape::material;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, cosmetic_direction, min};
use updraft_world::pose::Pose;

use super::Stage;

/// An island may have 64 of each in one place, which no frame has room for.
const MOST_OF_A_KIND: usize = 8;
/// A windsock stands straight out in this wind.
const FULL_SOCK_MPS: f32 = 8.0;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let is_seen = |sock: &Fixture| is_shown(stage, sock.position_m(), 5.0, 450.0);
    for sock in nearest_few(stage, FixtureKind::Windsock, &is_seen) {
        list.rdp(&material::POLISHED);
        draw_windsock(list, stage, sock.position_m());
    }
}

/// The fixtures of one kind that are `shown`, less the farthest if there are too many to draw.
#[inline(never)]
pub fn nearest_few<'a>(
    stage: &Stage<'a>,
    kind: FixtureKind,
    shown: &dyn Fn(&Fixture) -> bool,
) -> heapless::Vec<&'a Fixture, MOST_OF_A_KIND> {
    let away_m2 = |fixture: &Fixture| fixture.position_m().distance_squared(stage.view.eye_m());
    let mut kept = heapless::Vec::new();
    for fixture in stage.land.island.fixtures_of(kind).iter().filter(|it| shown(it)) {
        if let Err(extra) = kept.push(fixture)
            && let Some(farthest) = kept.iter_mut().max_by(|a, b| away_m2(a).total_cmp(&away_m2(b)))
            && away_m2(extra) < away_m2(farthest)
        {
            *farthest = extra;
        }
    }
    kept
}

/// Whether a ball is in view, within range, and not behind a far hill.
pub fn is_shown(stage: &Stage, centre_m: Vec3, radius_m: f32, range_m: f32) -> bool {
    (centre_m - stage.view.eye_m()).length_squared() < range_m * range_m
        && stage.view.sees_ball(centre_m, radius_m)
        && stage.land.has_sight_of(centre_m + Vec3::Z * 10.0)
}

/// The rotation of something level that faces a direction on the map.
fn level(forward: Vec2) -> Mat3 {
    Mat3::from_cols(-forward.perp().extend(0.0), forward.extend(0.0), Vec3::Z)
}

/// A windsock, by its mouth, under an opaque material.
pub fn draw_windsock(list: &mut DrawList, stage: &Stage, position_m: Vec3) {
    let wind_mps = stage.wind_mps.truncate();
    let flutter = cosmetic_direction(stage.time_s * 3.0) * 0.08;
    let way = (wind_mps.direction_or(Vec2::Y) + flutter).direction_or(Vec2::Y);
    let droop = cosmetic_direction(-1.15 * (1.0 - min(wind_mps.magnitude() / FULL_SOCK_MPS, 1.0)));
    let (right, forward) = (level(way).x_axis, (way * droop.x).extend(droop.y));
    let rotation = Mat3::from_cols(right, forward, right.cross(forward));
    stage.draw_model(list, Model::Windsock, Pose { position_m, rotation });
}
