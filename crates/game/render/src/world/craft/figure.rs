//! A craft from outside: the parts that it has posed.

use updraft_craft::{Figure, Make, Part, Viewing};
use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_math::{Magnitude, Mat3, Vec3, lerp, vec3};
use updraft_rdp::primitive_colour;
use updraft_world::pose::Pose;

use super::parts::{CLOSED, DYED, DYED_HARD, attach, bend, dye, light, place};
use super::pilot::{self, Looks};
use crate::world::{Stage, formation};

pub fn draw(list: &mut DrawList, stage: &Stage, looks: &Looks, pose: &Pose) {
    let (craft, effects) = (stage.flight().craft(), stage.effects());
    let pose = formation::spun(stage, pose);
    let viewing = Viewing {
        pose,
        time_s: stage.time_s,
        lean: effects.lean(),
        stature: looks.build.z,
        girth: looks.build.x,
        floor: &stage.flight().floor(&stage.content.terrain),
    };
    let mut figure = Figure::new();
    craft.pose(effects.rigging(), &viewing, &mut figure);

    if let Some(skit) = effects.skit() {
        // The belt, the wings and the boots are worn, and go with the pilot.
        let mut indices = 0..;
        let is_worn = craft.spec().gear.perches() || craft.diver().is_some();
        figure.retain_mut(|part| {
            !is_worn && super::skit::scatter(part, indices.next().unwrap_or(0), skit, stage)
        });
    }

    let hard_m = craft.spec().appearance.hard_edges_within_m;
    let is_close = pose.position_m.distance_squared(stage.view.eye_m()) < hard_m * hard_m;
    // Blades and glows change the material, and parts that are lit as they lie change the light.
    let (mut is_dyed, mut is_lit) = (false, false);
    for part in &figure {
        let is_opaque = !matches!(part, Part::Blades { .. } | Part::Glow(..));
        let shares_light = is_opaque && !matches!(part, Part::Trunk { .. } | Part::Bent { .. });
        if is_opaque && !is_dyed {
            list.rdp(if is_close { &DYED_HARD } else { &DYED });
        }
        if shares_light && !is_lit {
            light(list, stage, &pose.rotation);
        }
        (is_dyed, is_lit) = (is_opaque, shares_light && !matches!(part, Part::Pilot(_)));
        match *part {
            Part::Frame(model, ref pose) => attach(list, stage, model, pose, looks.craft),
            Part::Cloth(model, ref pose) => {
                place(list, stage, pose);
                dye(list, stage, model, looks.craft, Style::DEPTH | Style::LIT);
            }
            Part::Blades { model, ref hub, radius_m, blur } => {
                draw_blades(list, stage, model, hub, radius_m, blur);
            }
            Part::Glow(model, ref pose) => {
                list.rdp(&material::VEIL);
                list.rdp(&[primitive_colour([255; 4])]);
                place(list, stage, pose);
                stage.mesh(list, model, Style::DEPTH);
            }
            Part::SeatedPilot(ref hips) => pilot::draw_seated(list, stage, looks, hips),
            Part::Pilot(ref posture) => pilot::draw(list, stage, looks, posture),
            Part::Trunk { ref chest, ref gaze } => {
                light(list, stage, gaze);
                pilot::draw_trunk(list, stage, looks, chest, gaze);
            }
            Part::Bent { model, ref pose, bend_m, make } => {
                let (dyes, style) = match make {
                    Make::Suit => (looks.suit, CLOSED),
                    Make::Gear => (looks.craft, CLOSED),
                    Make::Cloth => (looks.craft, CLOSED - Style::CULL_BACK),
                };
                let Mat3 { x_axis, y_axis, z_axis } = pose.rotation;
                let [x, y, z] = [x_axis, y_axis, z_axis].map(|it| it.direction_or(Vec3::Z));
                light(list, stage, &Mat3::from_cols(x, y, z));
                place(list, stage, pose);
                bend(list, bend_m);
                dye(list, stage, model, dyes, style);
                bend(list, 0.0);
            }
        }
    }
}

/// Blades give way to their blur as they speed up.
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
        list.rdp(&[primitive_colour(rgba(
            vec3(0.9, 0.94, 1.0) * stage.land.outlook.brightness(),
            0.6 * blur,
        ))]);
        place(list, stage, &hub.scaled(Vec3::splat(radius_m)));
        stage.mesh(list, Model::Blur, Style::empty());
    }
}
