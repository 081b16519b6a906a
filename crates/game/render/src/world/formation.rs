//! The three partners of a sky diver, and the outline of the place that is left among them.

use updraft_craft::Pilot;
use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_landscape::material;
use updraft_math::{Mat3, Vec3, cosmetic_direction, smoothstep, vec3};
use updraft_sim::skydiver::{Formation, Skydiver};
use updraft_world::pose::Pose;

use super::Stage;
use super::course::thermals::draw_veil;
use super::craft::parts::{DYED, DYED_HARD};
use super::craft::pilot::{Looks, draw_partner};

/// The partners are the first of these who are not the player. Bruno's white suit would be lost
/// against the cloud.
const PARTNERS: [Pilot; 4] = [Pilot::Juno, Pilot::Pip, Pilot::Oda, Pilot::Suki];
const BODY_RADIUS_M: f32 = 1.4;
/// A partner who is above the player shrinks away between these distances from the camera, and
/// has hard edges within the last.
const LOOMING_M: [f32; 3] = [2.0, 4.5, 7.5];
const ROCKING_M: f32 = 0.07;
const BLINK_RADPS: f32 = 15.0;
/// The outline blinks between the first two, and holds the last while the count runs.
const WAITING: [Vec3; 2] = [vec3(1.0, 0.1, 0.3), vec3(1.0, 0.75, 0.0)];
const COUNTING: Vec3 = vec3(0.05, 0.85, 0.2);
const SHADE: Vec3 = vec3(0.06, 0.12, 0.28);

/// A pose, turned as the four divers are while they spin in a finished formation.
pub fn spun(stage: &Stage, pose: &Pose) -> Pose {
    let flight = stage.flight();
    let spin_rad = flight.craft().diver().map_or(0.0, Skydiver::spin_rad);
    let Some(formation) = flight.formation().filter(|_| spin_rad > 0.0) else { return *pose };
    // It gathers speed, and slows again.
    let turn = core::f32::consts::TAU;
    let spin = level(formation.centre_m(), turn * smoothstep(0.0, turn, spin_rad));
    Pose {
        rotation: spin.rotation * pose.rotation,
        ..spin.moved(pose.position_m - spin.position_m)
    }
}

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, formation: &Formation) {
    let flight = stage.flight();
    // Between two steps the partners have fallen as far as the player has.
    let centre_m = formation.centre_m() + stage.craft.position_m - flight.craft().position_m();
    let pilots = PARTNERS.into_iter().filter(|&pilot| pilot != stage.spectacle.scene.pilot);
    for (partner, pilot) in formation.partners().iter().zip(pilots) {
        let pose = spun(stage, &level(centre_m + partner.offset_m, partner.heading_rad));
        let away_m = pose.position_m - stage.view.eye_m();
        let ahead_m = away_m.dot(stage.view.forward());
        if ahead_m > LOOMING_M[0] && stage.view.sees_ball(pose.position_m, BODY_RADIUS_M) {
            let pace_radps = 19.0 + 2.0 * f32::from(pilot as u8);
            let rock_m = ROCKING_M * cosmetic_direction(pace_radps * stage.time_s).x;
            let size = 0.05 + 0.95 * smoothstep(LOOMING_M[0], LOOMING_M[1], ahead_m);
            let pose = pose.turned(2, 0.2 * rock_m).scaled(Vec3::splat(size));
            list.rdp(if ahead_m < LOOMING_M[2] { &DYED_HARD } else { &DYED });
            draw_partner(list, stage, Looks::of(pilot), &pose, rock_m);
        }
    }
    let Some(joining) = flight.joining(stage.content.task) else { return };
    let place = level(centre_m + joining.place.offset_m.extend(0.0), joining.place.heading_rad);
    if stage.view.to_camera(place.position_m).z > LOOMING_M[1] && !stage.spectacle.is_backdrop {
        let is_lit = cosmetic_direction(BLINK_RADPS * stage.time_s).x > 0.0;
        let colour = if joining.count > 0 { COUNTING } else { WAITING[usize::from(is_lit)] };
        list.rdp(&material::VEIL);
        // A dark copy shows it against the cloud.
        let under = Pose { position_m: place.position_m - stage.view.up() * 0.06, ..place };
        draw_veil(list, stage, Model::DiverOutline, &under, SHADE, 0.7);
        draw_veil(list, stage, Model::DiverOutline, &place, colour, 1.0);
    }
}

fn level(position_m: Vec3, heading_rad: f32) -> Pose {
    Pose { position_m, rotation: Mat3::IDENTITY }.turned(2, heading_rad)
}
