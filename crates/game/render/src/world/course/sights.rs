//! Things to photograph, things to find, and refuelling zones.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::scenery::Model;
use updraft_formats::task::{Figure, Subject};
use updraft_geometry::DrawList;
use updraft_landscape::material;
use updraft_math::{Magnitude, Vec3, cosmetic_direction, min, smoothstep, vec3};

use super::thermals::draw_veil;
use super::{MODEL_RADIUS_M, facing_camera, spotlight, upright};
use crate::world::craft::parts::{light, place};
use crate::world::fixtures::is_shown;
use crate::world::{LIT, Stage};

const FIGURE_RADIUS_M: f32 = 50.0;
const FIGURE_RANGE_M: f32 = 2400.0;
/// Larger than life, to fill more than a few pixels of a photograph.
const WHALE_SCALE: f32 = 1.7;
const STAR_RADIUS_M: f32 = 5.0;
/// A star grows as the camera comes within this: it is meant to be looked for.
const STAR_RANGE_M: f32 = 500.0;
const ZONE_RANGE_M: f32 = 3000.0;
const ZONE: Vec3 = vec3(0.45, 1.0, 0.55);

/// The foot and the height of a whale's spout or a steamer's smoke.
pub fn plume(subject: &Subject) -> Option<(Vec3, f32)> {
    let (offset_m, height_m) = match subject.figure {
        Figure::None => return None,
        Figure::Whale => (vec3(0.0, 8.0, 4.5) * WHALE_SCALE, 26.0),
        Figure::Steamer => (vec3(0.0, 3.0, 14.0), 32.0),
    };
    Some((subject.centre_m.with_z(0.0) + offset_m, height_m))
}

pub fn draw_figures(list: &mut DrawList, stage: &Stage) {
    for subject in &stage.content.task.subjects {
        let (model, scale, pitch_rad) = match subject.figure {
            Figure::None => continue,
            Figure::Whale => (Model::Whale, WHALE_SCALE, 0.09),
            Figure::Steamer => (Model::Steamer, 1.0, 0.015),
        };
        let afloat = upright(subject.centre_m.with_z(0.0), 1.0);
        if is_shown(stage, afloat.position_m, FIGURE_RADIUS_M, FIGURE_RANGE_M) {
            list.rdp(&material::VEIL);
            let wake = afloat.moved(vec3(0.0, 8.0, 0.0)).scaled(vec3(2.0, 1.6, 1.0));
            draw_veil(list, stage, Model::Wake, &wake, Vec3::ONE, 1.0);
            list.rdp(&material::POLISHED);
            let swell = cosmetic_direction(0.9 * stage.time_s).x;
            light(list, stage, &afloat.rotation);
            place(list, stage, &afloat.turned(0, pitch_rad * swell).scaled(Vec3::splat(scale)));
            stage.mesh(list, model, LIT);
        }
    }
}

pub fn draw_secrets(list: &mut DrawList, stage: &Stage) {
    for (_, secret) in stage.flight().secrets().remaining(&stage.content.task.secrets) {
        if is_shown(stage, secret.centre_m, STAR_RADIUS_M, STAR_RANGE_M) {
            let grown = min(1.0, (STAR_RANGE_M - stage.view.to_camera(secret.centre_m).z) / 100.0);
            let star = upright(secret.centre_m, grown * STAR_RADIUS_M / MODEL_RADIUS_M);
            list.rdp(&material::POLISHED);
            spotlight(list, vec3(0.6, 0.8, 0.0));
            place(list, stage, &star.turned(2, 2.5 * stage.time_s).turned(0, FRAC_PI_2));
            stage.mesh(list, Model::Star, LIT);
        }
    }
}

/// A bubble round a pump. Both get out of the way of a camera that comes near.
pub fn draw_fuel_zones(list: &mut DrawList, stage: &Stage) {
    for zone in &stage.content.task.fuel_zones {
        if is_shown(stage, zone.centre_m, zone.radius_m, ZONE_RANGE_M) {
            let radii = (zone.centre_m - stage.view.eye_m()).magnitude() / (zone.radius_m + 1.0);
            let scale = 0.15 * zone.radius_m * min(1.0, radii * radii / 9.0);
            list.rdp(&material::POLISHED);
            spotlight(list, vec3(0.8, 0.0, 0.6));
            let pump = upright(zone.centre_m, scale).turned(2, 1.5 * stage.time_s).turned(0, 0.25);
            place(list, stage, &pump);
            stage.mesh(list, Model::FuelCan, LIT);
            list.rdp(&material::VEIL);
            let bubble = facing_camera(stage, zone.centre_m, zone.radius_m);
            draw_veil(list, stage, Model::Bubble, &bubble, ZONE, smoothstep(1.6, 3.0, radii));
        }
    }
}
