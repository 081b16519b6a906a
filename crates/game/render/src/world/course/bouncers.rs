//! Balloons that split and their pieces, and the great ball and its goal.

use core::f32::consts::TAU;

use updraft_flight::{Item, ObjectiveKind};
use updraft_formats::scenery::{Model, Texture};
use updraft_formats::task::PIECES;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Vec3, clamp, cosmetic_direction, max, sqrt};
use updraft_rdp::Edge;

use super::landing::draw_beacons;
use super::round::{FAINTEST, draw_round, opacity};
use super::targets::{BALLOONS, BURST_S, LEAST_RADIUS, RANGE_M, draw_burst, light_balloon};
use super::{MODEL_RADIUS_M, Nearest, upright};
use crate::world::Stage;
use crate::world::craft::draw_blot;
use crate::world::craft::parts::Dyes;
use crate::world::fixtures::is_shown;

/// The nearest few within this many of their radii are models, and the rest are sprites.
const MOST_MODELS: usize = 4;
const FAR_RADII: f32 = 38.0;
/// Balloons that crowd round the camera shrink until the squares of their radii, each over its
/// distance, add up to this. That is half of the screen, and about what one covers when it is touched.
const MOST_CROWDING: f32 = 0.2;
/// A burst is no larger than this share of its distance.
const BURST_SHARE: f32 = 0.1;
const BALL: Dyes = [0xFF_4030, 0x30_78F0];
/// The goal is marked by this many beams round its rim.
const BEAMS: usize = 8;

fn dyes(index: usize) -> Dyes {
    BALLOONS[index / (1 + PIECES) % BALLOONS.len()]
}

pub fn draw_splitters(list: &mut DrawList, stage: &Stage) {
    let (flight, task, view) = (stage.flight(), stage.content.task, stage.view);
    let item = |index| flight.item(task, ObjectiveKind::Splitter, index);
    let marker = |index| item(index).map(|item| item.marker);
    let (mut seen, mut nearest) = (0_u32, Nearest::default());
    let mut crowding = 0.0;
    for (index, it) in (0..).map_while(marker).enumerate() {
        if it.is_due
            && is_shown(stage, it.place_m, 1.5 * it.radius_m, RANGE_M)
            && let shown @ FAINTEST.. = opacity(stage, it.place_m, it.radius_m)
        {
            seen |= 1 << index;
            let ahead_m = view.to_camera(it.place_m).z;
            if ahead_m < FAR_RADII * it.radius_m {
                let breadth = it.radius_m / max(ahead_m, 1.0);
                crowding += breadth * breadth * f32::from(shown) / 255.0;
                nearest.offer(ahead_m, index);
            }
        }
    }
    let scale = sqrt(MOST_CROWDING / max(crowding, MOST_CROWDING));
    for &(_, index) in nearest.0.iter().take(MOST_MODELS) {
        let Some(it) = marker(index) else { continue };
        seen &= !(1 << index);
        light_balloon(list, stage);
        // A splitter hangs on its string, and its pieces are balls.
        let model = if index.is_multiple_of(1 + PIECES) { Model::Balloon } else { Model::Ball };
        let pose = upright(it.place_m, scale * it.radius_m / MODEL_RADIUS_M);
        draw_round(list, stage, model, &pose, scale * it.radius_m, dyes(index));
    }
    if seen != 0 {
        list.rdp(&material::MIST);
        stage.load_texture(list, Texture::FarBalloon, Edge::Clamp);
        let mut sprites = Sprites::new(list, view, 2048.0, Style::DEPTH | Style::TEXTURED);
        for (index, it) in (0..).map_while(marker).enumerate().filter(|it| seen >> it.0 & 1 == 1) {
            let least_m = LEAST_RADIUS * view.to_camera(it.place_m).z;
            let radius_m = 1.15 * max(scale * it.radius_m, least_m);
            let opacity = u32::from(opacity(stage, it.place_m, radius_m));
            let axes_m = [view.right() * radius_m, view.up() * radius_m];
            let colour = (dyes(index)[0] << 8 | opacity).to_be_bytes();
            sprites.picture(Texture::FarBalloon.layout(), it.place_m, axes_m, colour);
        }
    }
    if let Some((index, age_s @ ..BURST_S)) = stage.effects().popped()
        && let Some(it) = marker(index)
    {
        // The pilot is always at it, where scraps of its own size would fill the screen.
        let radius_m = clamp(BURST_SHARE * view.to_camera(it.place_m).z, 0.0, it.radius_m);
        draw_burst(list, stage, it.place_m, radius_m, dyes(index), age_s);
    }
}

/// It rolls as it goes, over a shadow that says where it is.
pub fn draw_ball(list: &mut DrawList, stage: &Stage) {
    let ball = stage.flight().item(stage.content.task, ObjectiveKind::Ball, 0);
    let Some(Item { marker, .. }) = ball else { return };
    let (centre_m, radius_m) = (marker.place_m, marker.radius_m);
    draw_blot(list, stage, centre_m.truncate(), radius_m);
    if is_shown(stage, centre_m, radius_m, 2.0 * RANGE_M) {
        let rolled_rad = centre_m.truncate() * (0.5 / radius_m);
        let pose = upright(centre_m, 1.0).turned(1, rolled_rad.x).turned(0, -rolled_rad.y);
        super::spotlight(list, pose.rotation.transpose() * stage.land.towards_sun());
        let pose = pose.scaled(Vec3::splat(radius_m / MODEL_RADIUS_M));
        draw_round(list, stage, Model::Ball, &pose, radius_m, BALL);
    }
}

pub fn draw_goal(list: &mut DrawList, stage: &Stage) {
    for ball in &stage.content.task.balls {
        let feet_m: [_; BEAMS] = core::array::from_fn(|beam| {
            let way = cosmetic_direction(beam as f32 * (TAU / BEAMS as f32));
            ball.goal_m + (way * ball.goal_radius_m).extend(0.0)
        });
        draw_beacons(list, stage, &feet_m);
    }
}
