//! The solid things: guns, targets, shells and a pilot in the air.

use updraft_cannon::{COLOURS, Cannon, Flier, Gun, Phase};
use updraft_formats::cannon::{Kind, Level, Look, Target};
use updraft_formats::scenery::{Model, Texture};
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::sprites::Sprites;
use updraft_landscape::{DECAL_PULL, material};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, clamp, lerp, max, min, smoothstep, vec3};
use updraft_rdp::Edge;
use updraft_sim::ground::Ground;
use updraft_world::pose::Pose;

use super::{distance_m, shot_m};
use crate::world::Stage;
use crate::world::craft::parts::{CLOSED, DYED, DYED_HARD, Dyes, dye, place};
use crate::world::craft::pilot;

/// Beyond this distance a piece keeps its size on the screen, like one on a map.
const TRUE_SIZE_M: f32 = 480.0;
/// Within this, whatever could hide a piece has depth.
const DEPTH_RANGE_M: f32 = 600.0;
const RECOIL_M: f32 = 1.7;
const BRASS: u32 = 0xFF_C840;
const CHARRED: Dyes = [0x30_2C2C, 0x48_4038];
const SHADOW_RANGE_M: f32 = 120.0;

pub fn draw(list: &mut DrawList, stage: &Stage, cannon: &Cannon, level: &Level) {
    let field = cannon.field();
    list.rdp(&DYED);
    for (gun, [red, green, blue]) in field.guns.iter().zip(COLOURS) {
        if gun.is_present {
            draw_gun(list, stage, gun, [u32::from_be_bytes([0, red, green, blue]), BRASS]);
        }
    }
    if level.kind == Kind::Cannonball && matches!(field.phase, Phase::Flying | Phase::Review) {
        // The camera comes right up to the bullseye, where blended edges would cost most.
        list.rdp(&DYED_HARD);
    }
    for (index, target) in level.targets.iter().enumerate() {
        // A beacon stays when it burns.
        if field.is_whole(index) || level.kind == Kind::Skyshot {
            draw_target(list, stage, target, field.gun().pivot_m, field.is_whole(index));
        }
    }
    list.rdp(&DYED);
    for shot in &field.shots {
        draw_shot(list, stage, cannon, shot);
    }
    // A pilot stays stuck in the bullseye or the turf, legs kicking, and large enough to see.
    if let [.., before_m, end_m] = field.trail_m[..]
        && level.kind == Kind::Cannonball
        && field.phase == Phase::Review
        && distance_m(stage, end_m) < 200.0
    {
        let (way, size) =
            ((end_m - before_m).direction_or(Vec3::Y), max(distance_m(stage, end_m) / 12.0, 1.0));
        let way = if stage.content.terrain.height_m(end_m.truncate()) + 2.0 > end_m.z {
            (way - Vec3::Z).direction_or(way)
        } else {
            way
        };
        let pose = along(end_m - way * (0.3 * size), way).scaled(Vec3::splat(size));
        pilot::draw_thrown(list, stage, cannon.pilot(), &pose);
    }
}

/// Skyshot's beacons, seen from the glider. One burns if it has a thermal.
pub fn draw_beacons(list: &mut DrawList, stage: &Stage, level: &Level) {
    let fires = &stage.content.task.weather.thermals;
    list.rdp(&DYED);
    for beacon in &level.targets {
        let is_lit = fires.iter().any(|fire| fire.base_m == beacon.track.centre_m);
        draw_target(list, stage, beacon, level.guns_m[0], !is_lit);
    }
}

/// Under the shot that the camera follows, to show how near the ground it is.
pub fn draw_shadow(list: &mut DrawList, stage: &Stage, cannon: &Cannon) {
    let Some(shot) = cannon.shot().filter(|_| cannon.field().is_following()) else { return };
    let at_m = shot_m(stage, cannon, shot.position_m());
    let ground = stage.content.terrain.at(at_m.truncate());
    let nearness = 1.0 - (at_m.z - ground.height_m) / SHADOW_RANGE_M;
    if nearness > 0.0 {
        list.rdp(&material::MIST);
        stage.load_texture(list, Texture::Shadow, Edge::Clamp);
        let right_m = Vec3::Y.cross(ground.normal) * 2.0;
        Sprites::pulled(list, stage.view, 256.0, Style::DEPTH | Style::TEXTURED, DECAL_PULL)
            .picture(
                Texture::Shadow.layout(),
                at_m.with_z(ground.height_m),
                [right_m, ground.normal.cross(right_m)],
                rgba(Vec3::ZERO, 0.6 * nearness),
            );
    }
}

/// How much to enlarge something of this radius, unless it cannot be seen.
fn scale_if_seen(stage: &Stage, at_m: Vec3, radius_m: f32) -> Option<f32> {
    let distance_m = distance_m(stage, at_m);
    let scale = max(distance_m * 12.0 / (TRUE_SIZE_M * max(radius_m, 12.0)), 1.0);
    let is_seen = stage.view.sees_ball(at_m, 1.6 * radius_m * scale)
        && (distance_m < DEPTH_RANGE_M
            || stage.land.has_sight_of(at_m + Vec3::Z * (radius_m * scale)));
    is_seen.then_some(scale)
}

/// An upright pose whose y is a unit vector.
fn along(position_m: Vec3, forward: Vec3) -> Pose {
    let right = forward.cross(Vec3::Z).direction_or(Vec3::X);
    Pose { position_m, rotation: Mat3::from_cols(right, forward, right.cross(forward)) }
}

/// Draws a model in the island's light, however it is stretched.
fn show(list: &mut DrawList, stage: &Stage, model: Model, pose: &Pose, scale: Vec3, dyes: Dyes) {
    stage.place_model(list, *pose);
    if scale != Vec3::ONE {
        place(list, stage, &pose.scaled(scale));
    }
    // A bullseye is seen from both sides, and the sun must not dim it.
    dye(list, stage, model, dyes, if model == Model::Bullseye { Style::DEPTH } else { CLOSED });
}

fn draw_gun(list: &mut DrawList, stage: &Stage, gun: &Gun, dyes: Dyes) {
    let Some(scale) = scale_if_seen(stage, gun.pivot_m, 8.0) else { return };
    let scale = 1.0 + 1.4 * (scale - 1.0);
    let age_s = gun.fired_s.map_or(9.0, |fired_s| stage.time_s - fired_s);
    let recoil_m = RECOIL_M * clamp(age_s * 20.0, 0.0, 1.0) * smoothstep(1.1, 0.1, age_s);
    let position_m = gun.pivot_m + Vec3::Z * (3.0 * (scale - 1.0));
    let mut base = Pose { position_m, rotation: Mat3::IDENTITY }.turned(2, gun.aim.bearing_rad);
    let (mut dyes, mut elevation_rad) = (dyes, gun.aim.elevation_rad);
    if gun.is_wrecked {
        (base, dyes, elevation_rad) = (base.turned(1, 0.2), CHARRED, -0.3);
    }
    let barrel = base.turned(0, elevation_rad).moved(Vec3::Y * -recoil_m);
    show(list, stage, Model::Carriage, &base, Vec3::splat(scale), dyes);
    show(list, stage, Model::Barrel, &barrel, Vec3::splat(scale), dyes);
}

fn draw_target(list: &mut DrawList, stage: &Stage, target: &Target, gun_m: Vec3, is_whole: bool) {
    let at_m = target.track.at(stage.time_s);
    let Some(mut scale) = scale_if_seen(stage, at_m, target.radius_m) else { return };
    let mut way = (at_m - gun_m).truncate();
    if target.track.is_moving() {
        way = (at_m - target.track.centre_m).truncate().perp() * target.track.turn_radps;
    } else if target.look == Look::Ship {
        way = way.perp();
    }
    let mut pose = along(at_m, way.direction_or(Vec2::Y).extend(0.0));
    let (model, dyes) = match target.look {
        Look::WeakPoint => return,
        Look::Kegs => (Model::Kegs, CHARRED),
        Look::Bunker => (Model::Bunker, CHARRED),
        Look::Ship if target.armour_j > 0.0 => (Model::Hulk, [0x68_7488, BRASS]),
        Look::Ship => (Model::Hulk, [0xE0_4830, 0xFF_FFFF]),
        Look::Beacon if is_whole => (Model::Pyre, [0xB0_7840, 0xF0_D070]),
        Look::Beacon => (Model::Pyre, [CHARRED[0], 0xFF_9020]),
        Look::Bullseye => {
            let Mat3 { x_axis, y_axis, z_axis } = pose.rotation;
            (pose.rotation, scale) =
                (Mat3::from_cols(x_axis, z_axis, -y_axis), target.radius_m / 10.0);
            (Model::Bullseye, CHARRED)
        }
    };
    if model != Model::Bullseye {
        pose.position_m.z += 4.0 * (scale - 1.0);
    }
    show(list, stage, model, &pose, Vec3::splat(scale), dyes);
}

fn draw_shot(list: &mut DrawList, stage: &Stage, cannon: &Cannon, shot: &Flier) {
    let at_m = shot_m(stage, cannon, shot.position_m());
    if !stage.view.sees_ball(at_m, 4.0) {
        return;
    }
    let pose = along(at_m, shot.velocity_mps().direction_or(Vec3::Z));
    let spun = pose.turned(1, shot.age_s() * if shot.is_pilot() { 1.2 } else { 5.0 });
    if shot.is_pilot() {
        pilot::draw_thrown(list, stage, cannon.pilot(), &spun);
    } else {
        let (girth, length) = (lerp(0.6, 1.5, shot.heft()), lerp(1.4, 1.0, shot.heft()));
        let scale = min(max(distance_m(stage, at_m) / 90.0, 1.0), 25.0);
        show(list, stage, Model::Shell, &spun, vec3(girth, length, girth) * scale, CHARRED);
    }
}
