//! The island's moving parts: windmills, windsocks, boats and birds. Each is a function of time.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_island::{Fixture, FixtureKind};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, cosmetic_direction, min, vec2};
use updraft_world::pose::Pose;

use super::Stage;

/// An island may have 64 of each in one place, which no frame has room for.
const MOST_OF_A_KIND: usize = 8;
const SAILS_RADPS: f32 = 0.9;
const BOAT_MPS: f32 = 6.0;
/// A windsock stands straight out in this wind.
const FULL_SOCK_MPS: f32 = 8.0;
const BIRDS: u8 = 6;
const BIRD_MPS: f32 = 11.0;
const WING_M: f32 = 2.4;
const BIRD_RANGE_M: f32 = 700.0;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    list.rdp(&material::POLISHED);
    let seen =
        |radius_m, range_m| move |it: &Fixture| is_shown(stage, it.position_m(), radius_m, range_m);
    for sails in nearest_few(stage, FixtureKind::Sails, &seen(14.0, 2200.0)) {
        let turn = cosmetic_direction(stage.time_s * SAILS_RADPS + f32::from(sails.number.get()));
        let Mat3 { x_axis: right, y_axis: forward, .. } =
            level(cosmetic_direction(sails.heading_rad.get() + FRAC_PI_2));
        let blade = right * turn.x + Vec3::Z * turn.y;
        let rotation = Mat3::from_cols(blade, forward, blade.cross(forward));
        stage.draw_model(list, Model::Sails, Pose { position_m: sails.position_m(), rotation });
    }
    for sock in nearest_few(stage, FixtureKind::Windsock, &seen(5.0, 450.0)) {
        draw_windsock(list, stage, sock.position_m());
    }
    let is_afloat = |boat: &Fixture| is_shown(stage, sail(stage, boat).position_m, 50.0, 2400.0);
    let boats = nearest_few(stage, FixtureKind::Boat, &is_afloat);
    for boat in &boats {
        stage.draw_model(list, Model::Boat, sail(stage, boat));
    }
    let is_aloft = |flock: &Fixture| seen(flock.size_m.get() + 30.0, BIRD_RANGE_M)(flock);
    for flock in nearest_few(stage, FixtureKind::Birds, &is_aloft) {
        draw_birds(list, stage, flock);
    }
    if !boats.is_empty() {
        list.rdp(&material::VEIL);
        list.rdp(&[updraft_rdp::primitive_colour(stage.land.dimmed([255; 3]))]);
    }
    for boat in &boats {
        stage.place_model(list, sail(stage, boat));
        stage.mesh(list, Model::Wake, Style::DEPTH);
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

fn sail(stage: &Stage, boat: &Fixture) -> Pose {
    let radius_m = boat.size_m.get();
    let outward =
        cosmetic_direction(stage.time_s * BOAT_MPS / radius_m + 2.0 * f32::from(boat.number.get()));
    let position_m = boat.position_m() + (outward * radius_m).extend(0.0);
    Pose { position_m, rotation: level(outward.perp()) }
}

fn draw_birds(list: &mut DrawList, stage: &Stage, flock: &Fixture) {
    let mut sprites = Sprites::new(list, stage.view, 2048.0, Style::DEPTH | Style::HAZED);
    for bird in (0..BIRDS).map(f32::from) {
        let radius_m = flock.size_m.get() * (0.55 + 0.09 * bird);
        let outward = cosmetic_direction(stage.time_s * BIRD_MPS / radius_m + 2.4 * bird);
        let flap = cosmetic_direction(stage.time_s * 5.0 + bird).y;
        let body_m = flock.position_m() + (outward * radius_m).extend(5.0 * bird);
        let ahead_m = outward.perp().extend(0.25) * (0.3 * WING_M);
        for wing in [vec2(1.0, 0.45), vec2(-1.0, 0.0)] {
            let tip_m = body_m + (outward * wing.x).extend(wing.y + 0.35 * flap) * WING_M;
            let (white, grey) = ([255; 4], [120, 128, 144, 255]);
            let [head, tail] = [(body_m + ahead_m, white), (body_m - ahead_m, white)];
            sprites.plain(&[head, tail, (tip_m, grey), (tip_m, grey)]);
        }
    }
}
