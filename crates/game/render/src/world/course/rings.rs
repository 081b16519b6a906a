//! The rings to fly through.

use updraft_formats::scenery::{MODEL_UNIT_M, Model};
use updraft_formats::task::Ring;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_math::{Magnitude, Mat3, Vec3, cosmetic_direction, vec3};

use super::{MODEL_RADIUS_M, Nearest};
use crate::world::fixtures::is_shown;
use crate::world::{LIT, Stage};

/// How many are shown of a course that is flown in order.
const SHOWN_AHEAD: usize = 3;
/// Beyond this many of its radii, a ring's tube would be under two pixels wide.
const FAR_RADII: f32 = 22.0;
const RANGE_M: f32 = 4000.0;
const NEXT: Vec3 = vec3(1.0, 0.8, 0.1);
const LATER: Vec3 = vec3(1.0, 1.0, 1.0);
const PASSED: Vec3 = vec3(0.4, 1.0, 0.5);
/// A ring that has been passed shrinks and fades for this long.
const BURST_S: f32 = 0.6;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.flight(), stage.content.task);
    let pulsing = NEXT * (1.0 + 0.08 * cosmetic_direction(stage.time_s * 5.0).x);
    if !task.rings_in_any_order {
        for (ring, ahead) in task.rings.iter().skip(flight.next_ring()).zip(0..SHOWN_AHEAD) {
            draw_ring(list, stage, ring, if ahead == 0 { pulsing } else { LATER });
        }
    } else if flight.next_ring() < task.rings.len() {
        draw_nearest(list, stage, pulsing);
    }
    if let Some((index, age_s @ ..BURST_S)) = stage.effects().passed_ring()
        && let Some(ring) = task.rings.get(index)
    {
        draw_passed(list, stage, ring, age_s);
    }
}

fn draw_nearest(list: &mut DrawList, stage: &Stage, colour: Vec3) {
    let (rings, mut nearest) = (&stage.content.task.rings, Nearest::default());
    for (index, ring) in stage.flight().rings().remaining(rings) {
        if stage.view.sees_ball(ring.centre_m, 1.3 * ring.radius_m) {
            nearest.offer(stage.view.to_camera(ring.centre_m).z, index);
        }
    }
    for &(_, index) in &nearest.0 {
        draw_ring(list, stage, &rings[index], colour);
    }
}

fn draw_ring(list: &mut DrawList, stage: &Stage, ring: &Ring, colour: Vec3) {
    if is_shown(stage, ring.centre_m, 1.3 * ring.radius_m, RANGE_M) {
        let axes = place(list, stage, ring, 1.0);
        list.light(axes.transpose() * stage.land.towards_sun(), colour * 0.45, colour * 0.8);
        let is_far = stage.view.to_camera(ring.centre_m).z > FAR_RADII * ring.radius_m;
        // Blended edges matter while a ring is thin, and cost most once it is large.
        list.rdp(if is_far { &material::POLISHED } else { &material::SOLID });
        stage.mesh(list, if is_far { Model::FarRing } else { Model::Ring }, LIT);
    }
}

fn draw_passed(list: &mut DrawList, stage: &Stage, ring: &Ring, age_s: f32) {
    let age = age_s / BURST_S;
    list.rdp(&material::VEIL);
    list.rdp(&[updraft_rdp::primitive_colour(rgba(PASSED, 0.8 * (1.0 - age)))]);
    // It flies on ahead of the craft, or it would fade behind the camera.
    let ahead_s = 3.0 + 5.0 * age_s;
    let centre_m = ring.centre_m + stage.flight().craft().velocity_mps() * ahead_s;
    place(list, stage, &Ring { centre_m, ..*ring }, 1.0 - 0.3 * age);
    stage.mesh(list, Model::Ring, Style::DEPTH | Style::CULL_BACK);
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
