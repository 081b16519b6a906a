//! The craft, from outside or from within, with its shadow and its ghost.

mod glider;
mod gyrocopter;
pub mod parts;
pub mod pilot;

use updraft_craft::Spec;
use updraft_formats::task::CraftKind;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::{DECAL_PULL, material};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, min, smoothstep, vec3};
use updraft_rdp::primitive_colour;
use updraft_sim::ground::Ground;
use updraft_world::pose::Pose;

use self::parts::{CLOSED, DYED_FOREMOST, dye, light, place};
use self::pilot::Looks;
use super::Stage;
use super::fixtures::is_shown;

const SHADOW_RANGE_M: f32 = 120.0;
/// Lifts a shadow clear of the runway too.
const SHADOW_PULL: f32 = DECAL_PULL - 0.03;
/// Either craft fits a ball of this radius.
const RADIUS_M: f32 = 5.0;
const GHOST: Vec3 = vec3(0.7, 0.95, 1.0);
const GHOST_RANGE_M: f32 = 900.0;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let looks = Looks::of(stage.spectacle.scene.pilot);
    let camera = &stage.spectacle.scene.camera;
    let style = match (stage.content.task.craft, camera.is_in_cockpit()) {
        (CraftKind::Gyrocopter, false) => return gyrocopter::draw(list, stage, looks),
        (CraftKind::Glider, false) => return glider::draw(list, stage, looks),
        (CraftKind::Gyrocopter, true) => Style::CULL_BACK | Style::LIT,
        // The wing would spoil the picture.
        (CraftKind::Glider, true) if camera.aim_share() > 0.0 => return,
        (CraftKind::Glider, true) => Style::LIT,
    };
    list.rdp(&DYED_FOREMOST);
    light(list, stage, &stage.craft.rotation);
    place(list, stage, &Pose { position_m: stage.view.eye_m(), ..stage.craft });
    dye(list, stage, Spec::of(stage.content.task.craft).cockpit, looks.craft, style);
}

/// What a shadow falls on. A pad is drawn later than the land, and so is a shadow on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Under {
    Land,
    Pad,
}

/// Straight below the craft, where it tells the pilot most.
#[inline(never)]
pub fn draw_shadow(list: &mut DrawList, stage: &Stage, under: Under) {
    let Pose { position_m, rotation } = stage.craft;
    let place_m = position_m.truncate();
    if stage.content.task.pads.iter().any(|pad| pad.contains(place_m)) != (under == Under::Pad) {
        return;
    }
    let ground = stage.flight().floor(&stage.content.terrain).at(place_m);
    let height_m = position_m.z - ground.height_m;
    let position_m = position_m.with_z(ground.height_m);
    if height_m >= SHADOW_RANGE_M || !stage.view.sees_ball(position_m, RADIUS_M) {
        return;
    }
    let heading = rotation.y_axis.truncate().direction_or(Vec2::Y).extend(0.0);
    let right = heading.cross(ground.normal).direction_or(Vec3::X);
    let rotation = Mat3::from_cols(right, ground.normal.cross(right), ground.normal);
    let colour = rgba(Vec3::ZERO, min(0.6, 0.7 * (1.0 - height_m / SHADOW_RANGE_M)));
    let draw = match stage.content.task.craft {
        CraftKind::Gyrocopter => gyrocopter::draw_shadow,
        CraftKind::Glider => glider::draw_shadow,
    };
    draw(list, stage, &Pose { position_m, rotation }, colour);
}

/// A craft to race. It thins out near the camera, where it would hide the player's own.
#[inline(never)]
pub fn draw_ghost(list: &mut DrawList, stage: &Stage, kind: CraftKind, pose: Pose) {
    let ahead_m = stage.view.to_camera(pose.position_m).z;
    let opacity = 0.8 * smoothstep(10.0, 24.0, ahead_m);
    if opacity > 0.0 && is_shown(stage, pose.position_m, RADIUS_M, GHOST_RANGE_M) {
        list.rdp(&material::VEIL);
        list.rdp(&[primitive_colour(rgba(GHOST, opacity))]);
        place(list, stage, &pose);
        stage.mesh(list, Spec::of(kind).ghost, CLOSED - Style::LIT);
    }
}
