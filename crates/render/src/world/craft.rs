//! The gyrocopter, from outside or from its seat, and its shadow.

use updraft_formats::scenery::{MODEL_UNIT_M, Model, Texture};
use updraft_game::camera::{COCKPIT_EYE_M, Pose};
use updraft_geometry::{DrawList, Style};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, lerp, min, smoothstep, vec2, vec3};
use updraft_rdp::{Edge, primitive_colour};
use updraft_sim::ground::Ground;
use updraft_sim::gyro::geometry::{ROTOR_HUB_M, ROTOR_RADIUS_M};

use super::runway::DECAL_PULL;
use super::sky::cosmetic_direction;
use super::sprites::Sprites;
use super::{LIT, Stage, material, rgba};

/// Where the moving parts are, in the craft's axes.
const HIPS_M: Vec3 = vec3(0.0, 0.2, 0.0);
const RUDDER_HINGE_M: Vec3 = vec3(0.0, -2.0, -0.32);
const PROPELLER_M: Vec3 = vec3(0.0, -0.95, 0.16);
const PROPELLER_RADIUS_M: f32 = 0.56;
/// The rotor leans back, as a gyrocopter's does.
const ROTOR_TILT_RAD: f32 = 0.11;
const LEAN_RAD: f32 = 0.38;
const RUDDER_RAD: f32 = 0.45;

/// Half the shadow's width and length. The rotor has none: it would cost the RDP a millisecond.
const SHADOW_M: Vec2 = vec2(1.2, 2.4);
const SHADOW_RANGE_M: f32 = 120.0;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (craft, effects) = (stage.craft, stage.game.effects());
    let part = |at_m: Vec3, turn: Mat3| Pose {
        position_m: craft.position_m + craft.rotation * at_m,
        rotation: craft.rotation * turn,
    };
    if stage.game.camera().is_in_cockpit() {
        list.rdp(&material::FOREMOST);
        // About the camera, which may have been lifted clear of the ground.
        let eye_m = part(COCKPIT_EYE_M, Mat3::IDENTITY).position_m.with_z(stage.view.eye_m().z);
        stage.place_model(list, Pose { position_m: eye_m, ..craft });
        list.mesh(stage.scenery.model(Model::Cockpit), Style::CULL_BACK | Style::LIT);
        return;
    }
    let lean = effects.lean();
    let (rotor_rad, rotor_speed) = effects.rotor();
    let rotor = part(ROTOR_HUB_M, about_x(ROTOR_TILT_RAD) * about_z(rotor_rad));
    let upright = Mat3::from_cols(Vec3::X, Vec3::Z, -Vec3::Y);
    let propeller = part(PROPELLER_M, upright * about_z(effects.propeller_rad()));
    let pilot = about_y(lean.x * LEAN_RAD) * about_x(-lean.y * LEAN_RAD);

    list.rdp(&material::POLISHED);
    stage.draw_model(list, Model::Gyrocopter, craft);
    stage.draw_model(list, Model::Pilot, part(HIPS_M, pilot));
    stage.draw_model(list, Model::Rudder, part(RUDDER_HINGE_M, about_z(lean.x * RUDDER_RAD)));

    // Blades give way to their blur as they speed up.
    let blur = smoothstep(0.1, 0.7, rotor_speed);
    let is_running = stage.game.flight().engine().is_some_and(|engine| engine.running);
    for (model, pose, radius_m, blur, tint) in [
        (Model::Rotor, rotor, ROTOR_RADIUS_M, blur, vec3(0.9, 0.94, 1.0)),
        (
            Model::Propeller,
            propeller,
            PROPELLER_RADIUS_M,
            0.6 * f32::from(is_running),
            Vec3::splat(0.9),
        ),
    ] {
        list.rdp(&material::VEIL);
        list.rdp(&[primitive_colour(rgba(Vec3::ONE, lerp(1.0, 0.6, blur)))]);
        stage.place_model(list, pose);
        list.mesh(stage.scenery.model(model), LIT - Style::HAZED);
        if blur > 0.0 {
            list.rdp(&material::BLUR);
            list.rdp(&[primitive_colour(rgba(tint, 0.6 * blur))]);
            let axes = pose.rotation * (radius_m * MODEL_UNIT_M);
            list.transform(&stage.view.transform(axes, pose.position_m));
            list.mesh(stage.scenery.model(Model::Blur), Style::empty());
        }
    }
}

/// Straight below the craft, where it tells the pilot most.
pub fn draw_shadow(list: &mut DrawList, stage: &Stage) {
    let Pose { position_m, rotation } = stage.craft;
    let ground = stage.content.terrain.at(position_m.truncate());
    let height_m = position_m.z - ground.height_m;
    let middle_m = position_m.with_z(ground.height_m);
    if height_m >= SHADOW_RANGE_M || !stage.view.sees_ball(middle_m, SHADOW_M.y) {
        return;
    }
    let heading = rotation.y_axis.truncate().direction_or(Vec2::Y).extend(0.0);
    let right = heading.cross(ground.normal).direction_or(Vec3::X);
    list.rdp(&material::MIST);
    let tile = material::tile(Texture::Shadow, Edge::Clamp);
    material::load(list, stage.scenery, Texture::Shadow, tile);
    let style = Style::DEPTH | Style::TEXTURED;
    Sprites::pulled(list, stage, 256.0, style, DECAL_PULL - 0.03).picture(
        Texture::Shadow,
        middle_m,
        [right * SHADOW_M.x, ground.normal.cross(right) * SHADOW_M.y],
        rgba(Vec3::ZERO, min(0.6, 0.7 * (1.0 - height_m / SHADOW_RANGE_M))),
    );
}

fn about_x(angle_rad: f32) -> Mat3 {
    let Vec2 { x: cosine, y: sine } = cosmetic_direction(angle_rad);
    Mat3::from_cols(Vec3::X, vec3(0.0, cosine, sine), vec3(0.0, -sine, cosine))
}

fn about_y(angle_rad: f32) -> Mat3 {
    let Vec2 { x: cosine, y: sine } = cosmetic_direction(angle_rad);
    Mat3::from_cols(vec3(cosine, 0.0, -sine), Vec3::Y, vec3(sine, 0.0, cosine))
}

fn about_z(angle_rad: f32) -> Mat3 {
    let way = cosmetic_direction(angle_rad);
    Mat3::from_cols(way.extend(0.0), way.perp().extend(0.0), Vec3::Z)
}
