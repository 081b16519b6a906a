//! The craft's shadow.

use updraft_craft::{Appearance, Shadow};
use updraft_formats::scenery::{MODEL_UNIT_M, Model, Texture};
use updraft_geometry::{DrawList, Style, Transform};
use updraft_landscape::colour::rgba;
use updraft_landscape::sprites::Sprites;
use updraft_landscape::{DECAL_PULL, material};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, min};
use updraft_rdp::{Edge, primitive_colour};
use updraft_sim::ground::Ground;
use updraft_world::pose::Pose;

use crate::world::Stage;

const SHADOW_RANGE_M: f32 = 120.0;
const BLOT_RANGE_M: f32 = 220.0;
/// Lifts a shadow clear of the runway too.
pub(super) const SHADOW_PULL: f32 = DECAL_PULL - 0.03;

/// What a shadow falls on. A pad, a perch or a roof is drawn later than the land, and so is a shadow
/// on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Under {
    Land,
    Pad,
}

/// Straight below the craft, where it tells the pilot most.
pub fn draw_shadow(list: &mut DrawList, stage: &Stage, under: Under) {
    let Pose { position_m, rotation } = stage.craft;
    let place_m = position_m.truncate();
    let floor = stage.flight().floor(&stage.content.terrain);
    if floor.pad.contains(place_m) != (under == Under::Pad) {
        return;
    }
    let Appearance { radius_m, shadow, .. } = stage.flight().craft().spec().appearance;
    let ground = floor.at(place_m);
    let height_m = position_m.z - ground.height_m;
    let position_m = position_m.with_z(ground.height_m);
    if height_m >= SHADOW_RANGE_M || !stage.view.sees_ball(position_m, radius_m) {
        return;
    }
    let heading = rotation.y_axis.truncate().direction_or(Vec2::Y).extend(0.0);
    let right = heading.cross(ground.normal).direction_or(Vec3::X);
    let rotation = Mat3::from_cols(right, ground.normal.cross(right), ground.normal);
    let colour = rgba(Vec3::ZERO, min(0.6, 0.7 * (1.0 - height_m / SHADOW_RANGE_M)));
    let ground = Pose { position_m, rotation };
    match shadow {
        Shadow::Oval(half_size_m) => draw_oval(list, stage, &ground, half_size_m, colour),
        Shadow::Outline(model) => {
            let extent = stage.flight().craft().extent(stage.effects().rigging());
            draw_outline(list, stage, &ground.scaled(extent.extend(1.0)), model, colour);
        }
    }
}

/// The round shadow of something else, on the land or the sea.
pub fn draw_blot(list: &mut DrawList, stage: &Stage, place_m: Vec2, radius_m: f32) {
    let ground = stage.content.terrain.at(place_m);
    let position_m = place_m.extend(ground.height_m);
    let is_near = position_m.distance_squared(stage.view.eye_m()) < BLOT_RANGE_M * BLOT_RANGE_M;
    if is_near && stage.view.sees_ball(position_m, radius_m) {
        let pose = Pose::facing(position_m, ground.normal.cross(Vec3::X), ground.normal);
        let blot = pose.scaled(Vec3::splat(radius_m));
        draw_outline(list, stage, &blot, Model::Blot, rgba(Vec3::ZERO, 0.4));
    }
}

fn draw_oval(
    list: &mut DrawList,
    stage: &Stage,
    ground: &Pose,
    half_size_m: Vec2,
    colour: [u8; 4],
) {
    list.rdp(&material::MIST);
    stage.load_texture(list, Texture::Shadow, Edge::Clamp);
    Sprites::pulled(list, stage.view, 256.0, Style::DEPTH | Style::TEXTURED, SHADOW_PULL).picture(
        Texture::Shadow.layout(),
        ground.position_m,
        [ground.rotation.x_axis * half_size_m.x, ground.rotation.y_axis * half_size_m.y],
        colour,
    );
}

pub fn draw_outline(
    list: &mut DrawList,
    stage: &Stage,
    ground: &Pose,
    model: Model,
    colour: [u8; 4],
) {
    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour(colour)]);
    let transform = stage.view.transform(ground.rotation * MODEL_UNIT_M, ground.position_m);
    list.transform(&Transform { depth_pull: SHADOW_PULL, ..transform });
    stage.mesh(list, model, Style::DEPTH);
}
