//! What the task puts in the world: rings, the landing beacon and the touchdown point.

pub mod thermals;

use updraft_formats::scenery::{MODEL_UNIT_M, Model};
use updraft_formats::task::Ring;
use updraft_game::flight::{LandingSpeeds, Objective};
use updraft_geometry::{DrawList, Style};
use updraft_math::{Magnitude, Mat3, Vec3, max, vec2, vec3};

use super::fixtures::is_shown;
use super::runway::DECAL_PULL;
use super::sky::cosmetic_direction;
use super::sprites::Sprites;
use super::{LIT, Stage, material, rgba};

/// The radius of the model's opening.
const MODEL_RADIUS_M: f32 = 10.0;
const RINGS_SHOWN: usize = 3;
/// Beyond this many of its radii, a ring's tube would be under two pixels wide.
const FAR_RADII: f32 = 22.0;
const RANGE_M: f32 = 4000.0;
const NEXT: Vec3 = vec3(1.0, 0.8, 0.1);
const LATER: Vec3 = vec3(1.0, 1.0, 1.0);
const PASSED: Vec3 = vec3(0.4, 1.0, 0.5);
/// A ring that has been passed shrinks and fades for this long.
const BURST_S: f32 = 0.6;

/// The beacons stand beside the runway, this far from the end nearer the craft.
const AIM_INSET_M: f32 = 120.0;
const BEACON_HEIGHT_M: f32 = 130.0;
const SAFE: Vec3 = vec3(0.3, 1.0, 0.4);
const FIRM: Vec3 = vec3(1.0, 0.85, 0.2);
const HARD: Vec3 = vec3(1.0, 0.25, 0.15);

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.game.flight(), stage.content.task);
    for (ring, ahead) in task.rings.iter().skip(flight.next_ring()).zip(0..RINGS_SHOWN) {
        if is_shown(stage, ring.centre_m, 1.3 * ring.radius_m, RANGE_M) {
            let pulse = 0.08 * cosmetic_direction(stage.time_s * 5.0).x;
            let colour = if ahead == 0 { NEXT * (1.0 + pulse) } else { LATER };
            let axes = place(list, stage, ring, 1.0);
            list.light(axes.transpose() * stage.towards_sun(), colour * 0.45, colour * 0.8);
            let is_far = stage.view.to_camera(ring.centre_m).z > FAR_RADII * ring.radius_m;
            // Blended edges matter while a ring is thin, and cost most once it is large.
            list.rdp(if is_far { &material::POLISHED } else { &material::SOLID });
            list.mesh(stage.scenery.model(if is_far { Model::FarRing } else { Model::Ring }), LIT);
        }
    }

    list.rdp(&material::VEIL);
    if let Some((index, age_s @ ..BURST_S)) = stage.game.effects().passed_ring()
        && let Some(ring) = task.rings.get(index)
    {
        let age = age_s / BURST_S;
        list.rdp(&[updraft_rdp::primitive_colour(rgba(PASSED, 0.8 * (1.0 - age)))]);
        // It flies on ahead of the craft, or it would fade behind the camera.
        let ahead_s = 3.0 + 5.0 * age_s;
        let centre_m = ring.centre_m + flight.craft().velocity_mps() * ahead_s;
        place(list, stage, &Ring { centre_m, ..*ring }, 1.0 - 0.3 * age);
        list.mesh(stage.scenery.model(Model::Ring), Style::DEPTH | Style::CULL_BACK);
    }
    if flight.objective(task) == Some(Objective::Land) && !stage.game.is_attract() {
        list.rdp(&[updraft_rdp::SYNC_PIPE, updraft_rdp::primitive_colour([255; 4])]);
        let mut sprites = Sprites::pulled(list, stage, 4096.0, Style::DEPTH, DECAL_PULL);
        draw_beacons(&mut sprites, stage);
        draw_touchdown(&mut sprites, stage);
    }
}

/// Sets the transform for a ring, and returns its axes.
fn place(list: &mut DrawList, stage: &Stage, ring: &Ring, scale: f32) -> Mat3 {
    let level = ring.facing.cross(Vec3::Z).direction_or(Vec3::X);
    let turn = cosmetic_direction(stage.time_s * 0.5);
    let right = level * turn.x + level.cross(ring.facing) * turn.y;
    let axes = Mat3::from_cols(right, ring.facing, right.cross(ring.facing));
    let unit_m = MODEL_UNIT_M * scale * ring.radius_m / MODEL_RADIUS_M;
    list.transform(&stage.view.transform(axes * unit_m, ring.centre_m));
    axes
}

/// Two shafts of light to land between.
fn draw_beacons(sprites: &mut Sprites, stage: &Stage) {
    let airfield = stage.content.terrain.airfield();
    let along_m = airfield.to_local(stage.craft.position_m.truncate()).y;
    let aim_m = (airfield.length_m / 2.0 - AIM_INSET_M).copysign(along_m);
    for side in [-0.55, 0.55] {
        let foot_m =
            airfield.to_world(vec2(side * airfield.width_m, aim_m)).extend(airfield.height_m);
        let away_m = foot_m - stage.view.eye_m();
        let distance_m = away_m.magnitude();
        if distance_m < RANGE_M * 0.9 {
            // Never under two pixels wide.
            let half_m = away_m.cross(Vec3::Z).direction_or(Vec3::X) * max(1.2, distance_m / 200.0);
            let top_m = foot_m + Vec3::Z * BEACON_HEIGHT_M;
            let (bright, clear) = (rgba(NEXT, 0.9), rgba(NEXT, 0.0));
            sprites.plain([
                (foot_m - half_m, bright),
                (foot_m + half_m, bright),
                (top_m + half_m, clear),
                (top_m - half_m, clear),
            ]);
        }
    }
}

/// A diamond where the craft is heading, coloured by how hard it would land.
fn draw_touchdown(sprites: &mut Sprites, stage: &Stage) {
    let flight = stage.game.flight();
    let Some(point_m) = flight.predicted_touchdown_m(&stage.content.terrain) else { return };
    let (speeds, sink_mps) =
        (LandingSpeeds::of(stage.content.task), -flight.craft().velocity_mps().z);
    let colour = match sink_mps {
        _ if sink_mps <= speeds.perfect_mps => SAFE,
        _ if sink_mps < speeds.safe_mps => FIRM,
        _ => HARD,
    };
    // It faces the camera at a steady size: on the ground it would be a sliver.
    let view = stage.view;
    let radius_m = max(view.to_camera(point_m).z, 1.0) * 0.026;
    let middle_m = point_m + view.up() * (0.7 * radius_m);
    let ways = [view.right(), view.up() * 0.7, -view.right(), view.up() * -0.7];
    for side in 0..4 {
        let corner = |way: usize, share: f32| {
            (middle_m + ways[(side + way) % 4] * (radius_m * share), rgba(colour, 0.95))
        };
        sprites.plain([corner(0, 0.5), corner(0, 1.0), corner(1, 1.0), corner(1, 0.5)]);
    }
}
