//! The craft, from outside or from within, with its shadow and its ghost.

mod figure;
mod panel;
pub mod parts;
pub mod pilot;
mod plumb;
mod shadow;
mod skit;
pub mod wash;

use updraft_craft::{Appearance, Spec};
use updraft_formats::task::CraftKind;
use updraft_game::Company;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_math::{Vec3, smoothstep, vec3};
use updraft_rdp::primitive_colour;
use updraft_world::pose::Pose;

use self::parts::{CLOSED, DYED_FOREMOST, dye, light, place};
use self::pilot::Looks;
pub use self::plumb::draw_plumb;
pub use self::shadow::{Under, draw_blot, draw_outline, draw_shadow};
use super::Stage;
use super::fixtures::is_shown;

const GHOST: Vec3 = vec3(0.7, 0.95, 1.0);
const GHOST_RANGE_M: f32 = 900.0;
/// A ghost's own up rises by more than this when it is quite upright.
const UPRIGHT: f32 = 0.998;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (own, finery) = (Looks::of(stage.spectacle.scene.pilot), stage.spectacle.finery);
    let looks = &Looks {
        craft: finery.livery.unwrap_or(own.craft),
        head_size: 1.0 + finery.head_growth,
        ..*own
    };
    if stage.spectacle.company == Company::FlyPast {
        for (pilot, place) in skit::others(stage).zip(2_u8..) {
            // A V, with the player at its point.
            let (rank, side) = (f32::from(place / 2), if place % 2 == 0 { 1.0 } else { -1.0 });
            figure::draw(
                list,
                stage,
                Looks::of(pilot),
                &stage.craft.moved(vec3(7.0 * side * rank, 5.0 * rank, 0.8 * rank)),
            );
        }
    }
    if let Some(it) = stage.effects().skit() {
        figure::draw(list, stage, looks, &stage.craft);
        return skit::draw(list, stage, looks, it);
    }
    let camera = &stage.spectacle.scene.camera;
    let Spec { appearance, chase, .. } = stage.flight().craft().spec();
    if stage.spectacle.is_free_camera || !camera.is_in_cockpit() {
        // On its way to a pilot's own eyes the camera would go through a screenful of the craft.
        let radii = match appearance.cockpit {
            None if chase.seat.is_some() => 1.1 + 4.0 * camera.aim_share(),
            Some(_) if camera.has_moved_in() && !stage.spectacle.is_free_camera => 1.1,
            None | Some(_) => 0.0,
        };
        let reach_m = appearance.radius_m * radii;
        let is_in_the_way =
            stage.craft.position_m.distance_squared(stage.view.eye_m()) < reach_m * reach_m;
        if !is_in_the_way {
            figure::draw(list, stage, looks, &stage.craft);
        }
        return;
    }
    let Some(cockpit) = appearance.cockpit else { return };
    if camera.aim_share() > 0.0 && !cockpit.shows_in_sight {
        return;
    }
    let style = if cockpit.is_closed { Style::CULL_BACK | Style::LIT } else { Style::LIT };
    list.rdp(&DYED_FOREMOST);
    light(list, stage, &stage.craft.rotation);
    place(list, stage, &Pose { position_m: stage.view.eye_m(), ..stage.craft });
    dye(list, stage, cockpit.model, looks.craft, style);
    panel::draw(list, stage, cockpit);
}

/// A craft to race. It thins out near the camera, where it would hide the player's own.
pub fn draw_ghost(list: &mut DrawList, stage: &Stage, kind: CraftKind, pose: Pose) {
    let &Appearance { radius_m, ghost, upright_ghost, .. } = &Spec::of(kind).appearance;
    let ahead_m = stage.view.to_camera(pose.position_m).z;
    let opacity = 0.8 * smoothstep(10.0, 24.0, ahead_m);
    if opacity > 0.0 && is_shown(stage, pose.position_m, radius_m, GHOST_RANGE_M) {
        list.rdp(&material::VEIL);
        list.rdp(&[primitive_colour(rgba(GHOST, opacity))]);
        place(list, stage, &pose);
        stage.mesh(list, ghost, CLOSED - Style::LIT);
        if let Some(more) = upright_ghost.filter(|_| pose.rotation.z_axis.z > UPRIGHT) {
            stage.mesh(list, more, CLOSED - Style::LIT);
        }
    }
}
