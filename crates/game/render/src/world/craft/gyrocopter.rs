//! The gyrocopter from outside, and its shadow.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::scenery::{Model, Texture};
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Vec2, Vec3, lerp, smoothstep, vec2, vec3};
use updraft_rdp::{Edge, primitive_colour};
use updraft_sim::gyro::geometry::{ROTOR_HUB_M, ROTOR_RADIUS_M};
use updraft_world::pose::Pose;

use super::SHADOW_PULL;
use super::parts::{CLOSED, DYED, DYED_HARD, Jointed, attach, light, place};
use super::pilot::{self, Looks};
use crate::world::Stage;

/// Where the moving parts are, in the craft's axes.
const HIPS_M: Vec3 = vec3(0.0, 0.2, 0.0);
const RUDDER_HINGE_M: Vec3 = vec3(0.0, -2.0, -0.32);
const PROPELLER_M: Vec3 = vec3(0.0, -0.95, 0.16);
const PROPELLER_RADIUS_M: f32 = 0.56;
/// The rotor leans back, as a gyrocopter's does.
const ROTOR_TILT_RAD: f32 = 0.11;
const LEAN_RAD: f32 = 0.38;
const RUDDER_RAD: f32 = 0.45;
/// On its way to the cockpit the camera comes within this, where blended edges cost too much.
const CLOSE_M: f32 = 4.5;
/// Half the shadow's width and length. The rotor has none: it would cost the RDP a millisecond.
const SHADOW_M: Vec2 = vec2(1.2, 2.4);

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, looks: &Looks) {
    let (craft, effects) = (&stage.craft, stage.effects());
    let lean = effects.lean();
    let is_close = craft.position_m.distance_squared(stage.view.eye_m()) < CLOSE_M * CLOSE_M;
    list.rdp(if is_close { &DYED_HARD } else { &DYED });
    light(list, stage, &craft.rotation);
    attach(list, stage, Model::Gyrocopter, craft, looks.craft);
    let rudder = craft.moved(RUDDER_HINGE_M).turned(2, lean.x * RUDDER_RAD);
    attach(list, stage, Model::Rudder, &rudder, looks.craft);
    let hips = craft.moved(HIPS_M).turned(1, lean.x * LEAN_RAD).turned(0, -lean.y * LEAN_RAD);
    pilot::draw_seated(list, stage, looks, &hips);

    let (rotor_rad, rotor_speed) = effects.rotor();
    let rotor = craft.moved(ROTOR_HUB_M).turned(0, ROTOR_TILT_RAD).turned(2, rotor_rad);
    let blur = smoothstep(0.1, 0.7, rotor_speed);
    draw_blades(list, stage, Model::Rotor, &rotor, ROTOR_RADIUS_M, blur);
    let propeller =
        craft.moved(PROPELLER_M).turned(0, FRAC_PI_2).turned(2, effects.propeller_rad());
    let is_running = stage.flight().engine().is_some_and(|engine| engine.running);
    let blur = 0.6 * f32::from(is_running);
    draw_blades(list, stage, Model::Propeller, &propeller, PROPELLER_RADIUS_M, blur);
}

/// Blades give way to their blur as they speed up.
#[inline(never)]
fn draw_blades(
    list: &mut DrawList,
    stage: &Stage,
    model: Model,
    hub: &Pose,
    radius_m: f32,
    blur: f32,
) {
    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour(rgba(Vec3::ONE, lerp(1.0, 0.6, blur)))]);
    place(list, stage, hub);
    stage.mesh(list, model, CLOSED);
    if blur > 0.0 {
        list.rdp(&material::BLUR);
        list.rdp(&[primitive_colour(rgba(vec3(0.9, 0.94, 1.0), 0.6 * blur))]);
        place(list, stage, &hub.scaled(Vec3::splat(radius_m)));
        stage.mesh(list, Model::Blur, Style::empty());
    }
}

pub fn draw_shadow(list: &mut DrawList, stage: &Stage, ground: &Pose, colour: [u8; 4]) {
    list.rdp(&material::MIST);
    stage.load_texture(list, Texture::Shadow, Edge::Clamp);
    Sprites::pulled(list, stage.view, 256.0, Style::DEPTH | Style::TEXTURED, SHADOW_PULL).picture(
        Texture::Shadow.layout(),
        ground.position_m,
        [ground.rotation.x_axis * SHADOW_M.x, ground.rotation.y_axis * SHADOW_M.y],
        colour,
    );
}
