//! What guides the boots: the place where a bound will come down, and the circle that ends a race.

use core::f32::consts::TAU;

use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::sprites::Sprites;
use updraft_landscape::{DECAL_PULL, material};
use updraft_math::{Magnitude, Vec2, Vec3, cosmetic_direction, max, min, smoothstep, vec3};
use updraft_rdp::primitive_colour;
use updraft_sim::ground::Surface;
use updraft_world::floor::Slab;
use updraft_world::pose::Pose;

use super::{MODEL_RADIUS_M, facing_camera};
use crate::world::Stage;
use crate::world::craft::parts::{DYED_HARD, bend, place};

/// The ring's least radius, and its radius for each metre from the camera.
const RING_M: f32 = 0.9;
const RING_SHARE: f32 = 0.05;
/// It is tipped as far as it goes from this distance.
const TIPPED_M: f32 = 100.0;
/// The sign's height for each metre from the camera: 15 pixels.
const SIGN_SHARE: f32 = 0.046;
/// The sign fades between these distances, before it would lie over the pilot.
const SIGN_FADING_M: [f32; 2] = [14.0, 26.0];
const SOUND: Vec3 = Vec3::ONE;
const WET: Vec3 = vec3(0.45, 0.85, 1.0);
const UNSOUND: Vec3 = vec3(1.0, 0.3, 0.25);

const GOAL_RANGE_M: f32 = 3600.0;
/// The flag's least height, and its height for each metre from the camera: 26 pixels.
const FLAG_M: f32 = 24.0;
const FLAG_SHARE: f32 = 0.1;
/// Likewise for the chequered wall of light round the rim, which has this many panels.
const WALL_M: f32 = 5.0;
const WALL_SHARE: f32 = 0.022;
const PANELS: u8 = 16;
const CHEQUERS: [Vec3; 2] = [vec3(1.0, 0.9, 0.2), vec3(1.0, 0.2, 0.45)];

/// A ring on the ground, which closes as the pilot comes down, and a sign over it: a dart
/// for good ground, and a cross for water or a fall.
#[inline(never)]
pub fn draw_mark(list: &mut DrawList, stage: &Stage) {
    let (task, terrain) = (stage.content.task, &stage.content.terrain);
    let Some(landing) = stage.flight().predicted_bound(task, terrain) else { return };
    let ahead_m = stage.view.to_camera(landing.point_m).z;
    if ahead_m < 2.0 {
        return;
    }
    let (sign, colour) = match (landing.is_sound(), landing.ground.surface == Surface::Water) {
        (true, false) => (Model::Dart, SOUND),
        (true, true) => (Model::Cross, WET),
        (false, _) => (Model::Cross, UNSOUND),
    };
    // Neither has depth, so a crest or a tree cannot hide them.
    let mut draw = |model: Model, pose: &Pose, opacity: f32| {
        list.rdp(&material::BLUR);
        list.rdp(&[primitive_colour(rgba(colour, opacity))]);
        place(list, stage, pose);
        stage.mesh(list, model, Style::empty());
    };
    let radius_m = max(RING_M, RING_SHARE * ahead_m) * (1.0 + 0.25 * min(landing.in_s, 2.0));
    let normal = landing.ground.normal;
    // Far off it is tipped towards the camera, or it would be a sliver.
    let up = normal - stage.view.forward() * min(ahead_m / TIPPED_M, 1.0) * 0.35;
    let ring = Pose::facing(landing.point_m, up.cross(Vec3::X), up);
    draw(Model::Mark, &ring.scaled(Vec3::splat(radius_m / MODEL_RADIUS_M)), 0.95);
    if ahead_m > SIGN_FADING_M[0] {
        let bob = 1.5 + 1.5 * cosmetic_direction(9.0 * stage.time_s).x;
        let pose = facing_camera(stage, landing.point_m, SIGN_SHARE * ahead_m).moved(Vec3::Y * bob);
        draw(sign, &pose, smoothstep(SIGN_FADING_M[0], SIGN_FADING_M[1], ahead_m));
    }
}

/// A wall of light round a pad, and a chequered flag behind it. Both keep their size from afar.
#[inline(never)]
pub fn draw_goal(list: &mut DrawList, stage: &Stage, pad: &Slab) {
    let view = stage.view;
    let away_m = pad.centre_m - view.eye_m();
    let distance_m = away_m.magnitude();
    let flag_m = max(FLAG_M, FLAG_SHARE * distance_m);
    if distance_m > GOAL_RANGE_M || !view.sees_ball(pad.centre_m, pad.radius_m + 1.3 * flag_m) {
        return;
    }
    let behind = view.forward().truncate().direction_or(Vec2::Y).extend(0.0);
    let pole = Pose::facing(pad.centre_m + behind * pad.radius_m, behind, Vec3::Z);
    if view.to_camera(pole.position_m).z > 0.8 * FLAG_M {
        list.rdp(&DYED_HARD);
        list.rdp(&[primitive_colour([255; 4])]);
        place(list, stage, &pole.scaled(Vec3::splat(flag_m / MODEL_RADIUS_M)));
        bend(list, 0.7 * cosmetic_direction(6.0 * stage.time_s).x);
        stage.mesh(list, Model::GoalFlag, Style::DEPTH);
        bend(list, 0.0);
    }

    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour([255; 4])]);
    let reach_m = max(2.0 * distance_m, 4.0 * pad.radius_m);
    let mut sprites = Sprites::pulled(list, view, reach_m, Style::DEPTH, DECAL_PULL);
    let up_m = Vec3::Z * max(WALL_M, WALL_SHARE * distance_m);
    let step = cosmetic_direction(TAU / f32::from(PANELS));
    let mut spoke_m = cosmetic_direction(0.3 * stage.time_s) * pad.radius_m;
    for panel in 0..PANELS {
        let from_m = pad.centre_m + spoke_m.extend(0.0);
        spoke_m = step.rotate(spoke_m);
        let to_m = pad.centre_m + spoke_m.extend(0.0);
        // It opens in front of the camera, which it would blind.
        let opacity = smoothstep(12.0, 40.0, view.to_camera(from_m.midpoint(to_m)).z);
        if opacity > 0.05 {
            let colour = CHEQUERS[usize::from(panel % 2)];
            let (foot, top) = (rgba(colour, opacity), rgba(colour, 0.1 * opacity));
            sprites.plain(&[
                (from_m, foot),
                (to_m, foot),
                (to_m + up_m, top),
                (from_m + up_m, top),
            ]);
        }
    }
}
