//! Boards and balloons, the missiles that burst them, and what is left.

use updraft_formats::scenery::{Model, Texture};
use updraft_formats::task::{MOST_TARGETS, Target, TargetKind};
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgb;
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, cosmetic_direction, max, min, sqrt, vec3};
use updraft_rdp::Edge;
use updraft_world::pose::Pose;

use super::thermals::draw_veil;
use super::{MODEL_RADIUS_M, Nearest, facing_camera, spotlight, upright};
use crate::world::Stage;
use crate::world::craft::parts::{DYED, DYED_HARD, DYED_LOOMING, Dyes, attach};

pub const RANGE_M: f32 = 1500.0;
/// Beyond this many of its radii a target is under 14 pixels across, and is a sprite.
const FAR_RADII: f32 = 38.0;
/// So are all but the nearest few.
const MOST_MODELS: usize = 3;
/// Within this many of its radii a target has hard edges.
const LARGE_RADII: f32 = 14.0;
/// Within this, a balloon fills the picture, and nothing that has been drawn can be in front of it.
const LOOMING_RADII: f32 = 3.0;
/// A sprite's radius is at least this share of its distance: two and a half pixels.
pub const LEAST_RADIUS: f32 = 0.0095;
/// A board has legs if its middle is within this many radii of the ground.
const TALLEST_RADII: f32 = 5.0;
pub const BURST_S: f32 = 0.9;
const BOARD: Dyes = [0xFF_4030, 0xFF_FFFF];
pub const BALLOONS: [Dyes; 4] = [
    [0xFF_3830, 0xFF_FFFF],
    [0xFF_D020, 0xFF_5020],
    [0xFF_58C0, 0xFF_FFFF],
    [0xFF_8818, 0xFF_F8C0],
];

/// A target that is in view.
struct Seen {
    index: usize,
    centre_m: Vec3,
    ahead_m: f32,
}

impl Seen {
    fn new(stage: &Stage, index: usize) -> Self {
        let sin_cos = |angle_rad| {
            let way = cosmetic_direction(angle_rad);
            (way.y, way.x)
        };
        let centre_m = stage.content.task.targets[index].centre_by(
            stage.content.life(),
            stage.flight().time_s(),
            sin_cos,
        );
        Self { index, centre_m, ahead_m: stage.view.to_camera(centre_m).z }
    }
}

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, targets) = (stage.flight(), &stage.content.task.targets);
    // A bit for each board and each balloon in view: clearing a list would take longer.
    const { assert!(MOST_TARGETS <= u64::BITS as usize) };
    let ([mut boards, mut balloons], mut nearest) = ([0_u64; 2], Nearest::default());
    for (index, target) in flight.targets().remaining(targets) {
        // Most are out of view, and need no sine to tell.
        if stage.view.sees_ball(target.home_m, target.reach_m() + 2.0 * target.radius_m) {
            let Seen { centre_m, ahead_m, .. } = Seen::new(stage, index);
            if ahead_m < RANGE_M && stage.land.has_sight_of(centre_m + Vec3::Z * target.radius_m) {
                if ahead_m < FAR_RADII * target.radius_m {
                    nearest.offer(ahead_m, index);
                }
                match target.kind {
                    TargetKind::Board => boards |= 1 << index,
                    TargetKind::Balloon => balloons |= 1 << index,
                }
            }
        }
    }
    let mut models = 0;
    for &(ahead_m, index) in nearest.0.iter().take(MOST_MODELS) {
        // Blended edges cost most once it is large, and matter least.
        let Target { kind, radius_m, .. } = targets[index];
        list.rdp(match kind {
            TargetKind::Balloon if ahead_m < LOOMING_RADII * radius_m => &DYED_LOOMING,
            _ if ahead_m < LARGE_RADII * radius_m => &DYED_HARD,
            _ => &DYED,
        });
        draw_model(list, stage, &targets[index], &Seen::new(stage, index));
        models |= 1 << index;
    }
    draw_sprites(list, stage, Texture::FarTarget, boards & !models);
    draw_sprites(list, stage, Texture::FarBalloon, balloons & !models);
    if let Some((index, age_s @ ..BURST_S)) = stage.effects().burst_target()
        && let Some(target) = targets.get(index)
    {
        let centre_m = target.centre_m(stage.content.life(), flight.time_s() - age_s);
        draw_burst(list, stage, centre_m, target.radius_m, dyes(target, index), age_s);
    }
}

fn dyes(target: &Target, index: usize) -> Dyes {
    match target.kind {
        TargetKind::Board => BOARD,
        TargetKind::Balloon => BALLOONS[index % BALLOONS.len()],
    }
}

fn draw_model(list: &mut DrawList, stage: &Stage, target: &Target, seen: &Seen) {
    let (scale, dyes) = (target.radius_m / MODEL_RADIUS_M, dyes(target, seen.index));
    let standing = upright(seen.centre_m, scale);
    if target.kind == TargetKind::Balloon {
        light_balloon(list, stage);
        let sway_rad = 0.12 * cosmetic_direction(1.7 * stage.time_s + seen.index as f32).x;
        return attach(list, stage, Model::Balloon, &standing.turned(1, sway_rad), dyes);
    }
    spotlight(list, vec3(0.0, -0.6, 0.64));
    let away = (seen.centre_m - stage.view.eye_m()).truncate().direction_or(Vec2::Y) * scale;
    let (right, away, up) = (-away.perp().extend(0.0), away.extend(0.0), Vec3::Z * scale);
    let board = Pose { rotation: Mat3::from_cols(right, up, -away), ..standing };
    attach(list, stage, Model::Target, &board, dyes);
    let height_m = seen.centre_m.z - stage.content.terrain.height_m(seen.centre_m.truncate());
    if height_m < TALLEST_RADII * target.radius_m {
        // They go on into the ground, in case it slopes.
        let down = Vec3::Z * (height_m / MODEL_RADIUS_M + 0.4 * scale);
        let legs = Pose { rotation: Mat3::from_cols(right, away, down), ..standing };
        attach(list, stage, Model::Trestle, &legs, dyes);
    }
}

/// Lights something upright from over the camera's left shoulder.
pub fn light_balloon(list: &mut DrawList, Stage { view, .. }: &Stage) {
    spotlight(list, view.up() * 0.6 - view.right() * 0.5 - view.forward() * 0.6);
}

fn draw_sprites(list: &mut DrawList, stage: &Stage, texture: Texture, chosen: u64) {
    if chosen == 0 {
        return;
    }
    list.rdp(&material::MIST);
    stage.load_texture(list, texture, Edge::Clamp);
    let mut sprites = Sprites::new(list, stage.view, 2048.0, Style::DEPTH | Style::TEXTURED);
    let targets = stage.content.task.targets.iter().enumerate();
    for (index, target) in targets.filter(|(index, _)| chosen >> index & 1 != 0) {
        let it = Seen::new(stage, index);
        // The drawing leaves a margin.
        let radius_m = 1.15 * max(target.radius_m, LEAST_RADIUS * it.ahead_m);
        let tint =
            if texture == Texture::FarTarget { 0xFF_FFFF } else { dyes(target, it.index)[0] };
        let opacity: u8 = updraft_math::to_integer(RANGE_M - it.ahead_m);
        let axes_m = [stage.view.right() * radius_m, stage.view.up() * radius_m];
        sprites.picture(
            texture.layout(),
            it.centre_m,
            axes_m,
            (tint << 8 | u32::from(opacity)).to_be_bytes(),
        );
    }
}

/// Scraps fly out and fall, behind a ring of air.
pub fn draw_burst(
    list: &mut DrawList,
    stage: &Stage,
    centre_m: Vec3,
    radius_m: f32,
    dyes: Dyes,
    age_s: f32,
) {
    let age = age_s / BURST_S;
    let ahead_m = stage.view.to_camera(centre_m).z;
    // One that the pilot flies through would otherwise cover the picture, and cost 2 ms.
    let radius_m = min(max(radius_m, 4.0 * LEAST_RADIUS * ahead_m), 0.17 * max(ahead_m, 1.0));
    let radius_m = radius_m * (0.8 + 2.2 * sqrt(age));
    let [_, tint @ ..] = dyes[0].to_be_bytes();
    list.rdp(&material::VEIL);
    let ring = facing_camera(stage, centre_m, 1.2 * radius_m);
    draw_veil(list, stage, Model::Bubble, &ring, Vec3::ONE, 1.0 - 3.0 * age);
    let scraps = facing_camera(stage, centre_m - Vec3::Z * (6.0 * age * age), radius_m);
    let opacity = min(1.0, 3.0 * (1.0 - age));
    draw_veil(list, stage, Model::Confetti, &scraps.turned(2, age), rgb(tint), opacity);
    let scraps = scraps.turned(2, 2.0 - age).scaled(Vec3::splat(0.7));
    draw_veil(list, stage, Model::Confetti, &scraps, Vec3::ONE, opacity);
}

pub fn draw_missiles(list: &mut DrawList, stage: &Stage) {
    list.rdp(&DYED);
    list.light(Vec3::Z, Vec3::splat(0.2), Vec3::ONE);
    for missile in stage.flight().missiles() {
        draw_missile(
            list,
            stage,
            missile.position_m(),
            missile.velocity_mps().direction_or(Vec3::Y),
        );
    }
}

/// Under [`DYED`]. It leaves from the pilot's eye, and keeps a few pixels however far it goes.
pub fn draw_missile(list: &mut DrawList, stage: &Stage, position_m: Vec3, forward: Vec3) {
    let away_m = (position_m - stage.view.eye_m()).magnitude();
    if away_m > 10.0 {
        let right = forward.cross(Vec3::Z).direction_or(Vec3::X);
        let axes = Mat3::from_cols(right, forward, right.cross(forward));
        let pose = Pose { position_m, rotation: axes * max(1.0, away_m / 32.0) };
        attach(list, stage, Model::Missile, &pose, BOARD);
    }
}
