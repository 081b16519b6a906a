//! The rings to fly through. Each trick that a ring plays has a shape of its own.

use core::f32::consts::TAU;

use updraft_craft::Spec;
use updraft_flight::RingState;
use updraft_formats::scenery::{MODEL_UNIT_M, Model};
use updraft_formats::task::{ANY_SPEED_MPS, CraftKind, Opening, Ring, Role};
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, clamp, cosmetic_direction, smoothstep, vec3};
use updraft_world::pose::Pose;

use super::thermals::draw_veil;
use super::{MODEL_RADIUS_M, Nearest};
use crate::world::fixtures::is_shown;
use crate::world::{LIT, Stage};

/// Beyond this many of its radii, a ring's tube would be under two pixels wide.
const FAR_RADII: f32 = 22.0;
const FAR_RADII_IN_A_QUARTER: f32 = 9.0;
const MOST_IN_A_QUARTER: usize = 3;
const RANGE_M: f32 = 4000.0;
/// With all that it may wear, a ring reaches this many of its radii.
const DRESSED_RADII: f32 = 2.0;
/// A locked ring gives way to an open one that is this many times as far.
const LOCKED_FARNESS: f32 = 3.0;
const NEXT: Vec3 = vec3(1.0, 0.8, 0.1);
const LATER: Vec3 = vec3(1.0, 1.0, 1.0);
const LOCKED: Vec3 = vec3(0.5, 0.55, 0.68);
/// A ring that changes the craft is this colour once it is next.
const CHANGING: Vec3 = vec3(1.0, 0.35, 0.8);
/// The next craft turns in its middle, this share of its size.
const EMBLEM_SHARE: f32 = 0.62;
const PASSED: Vec3 = vec3(0.4, 1.0, 0.5);
/// A ring that has been passed shrinks and fades for this long.
const BURST_S: f32 = 0.6;

/// A dial has a tick for each second that is left, and is full at this many.
const DIAL_TICKS: u8 = 20;
/// The ticks run from the first of these shares of the radius to the second.
const DIAL_RADII: [f32; 2] = [0.72, 0.98];
const TICK: Vec3 = vec3(1.0, 1.0, 1.0);
const LAST_TICKS: Vec3 = vec3(1.0, 0.35, 0.25);
const LAST_S: f32 = 3.0;

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.flight(), stage.content.task);
    let (shown, mut nearest) = (flight.rings_shown(task), Nearest::default());
    for (index, ring) in task.rings.iter().enumerate() {
        if shown >> index & 1 == 1
            && ring.role != Role::Hidden
            && stage.view.sees_ball(ring.centre_m, ring.orbit_m + DRESSED_RADII * ring.radius_m)
        {
            let is_locked = flight.ring_state(task, index) == RingState::Locked;
            let farness = if is_locked { LOCKED_FARNESS } else { 1.0 };
            nearest.offer(farness * stage.view.to_camera(ring.centre_m).z, index);
        }
    }
    let most = if stage.view.viewport().is_small() { MOST_IN_A_QUARTER } else { Nearest::MOST };
    for &(_, index) in nearest.0.iter().take(most) {
        draw_ring(list, stage, index);
    }
    if let Some((index, age_s @ ..BURST_S)) = stage.effects().passed_ring()
        && let Some(ring) = task.rings.get(index)
    {
        draw_passed(list, stage, ring, age_s);
    }
}

fn draw_ring(list: &mut DrawList, stage: &Stage, index: usize) {
    let (flight, task) = (stage.flight(), stage.content.task);
    let (ring, state) = (&task.rings[index], flight.ring_state(task, index));
    let opening = ring.opening(flight.time_s());
    if !is_shown(stage, opening.centre_m, DRESSED_RADII * ring.radius_m, RANGE_M) {
        return;
    }
    let (colour, roll_rad) = match state {
        RingState::Open => {
            let colour = if ring.becomes.is_some() { CHANGING } else { NEXT };
            (colour * (1.0 + 0.08 * cosmetic_direction(stage.time_s * 5.0).x), stage.time_s * 0.5)
        }
        RingState::Later | RingState::Gone => (LATER, stage.time_s * 0.5),
        RingState::Locked => (LOCKED, 0.0),
    };
    let axes = place(list, stage, opening, ring.radius_m, roll_rad);
    list.light(axes.transpose() * stage.land.towards_sun(), colour * 0.45, colour * 0.8);
    let is_small = stage.view.viewport().is_small();
    let far_radii = if is_small { FAR_RADII_IN_A_QUARTER } else { FAR_RADII };
    let is_far = stage.view.to_camera(opening.centre_m).z > far_radii * ring.radius_m;
    // Blended edges matter while a ring is thin, and cost most once it is large.
    let (material, model, style) = match () {
        _ if is_far => (&material::POLISHED_FACETS, Model::FarRing, LIT | Style::FLAT),
        _ if is_small => (&material::FACETED, Model::Ring, LIT | Style::FLAT),
        _ => (&material::SOLID, Model::Ring, LIT),
    };
    list.rdp(material);
    stage.mesh(list, model, style);
    let dress = [
        (state == RingState::Locked, Model::RingBars),
        (ring.role == Role::Goal, Model::RingChequers),
        (ring.least_mps > 0.0, Model::RingChevrons),
        (ring.most_mps < ANY_SPEED_MPS, Model::RingSign),
    ];
    for (_, model) in dress.into_iter().filter(|it| it.0) {
        stage.mesh(list, model, style);
    }
    if let Some(kind) = ring.becomes {
        draw_emblem(list, stage, kind, opening.centre_m, ring.radius_m);
    }
    if ring.is_timed() && state == RingState::Open && !is_far {
        draw_dial(list, stage, opening, ring.radius_m, flight.ring_time_left_s(task, index));
    }
}

/// The ghost of the craft that a relay's ring changes to. It is gone before the pilot gets there.
#[inline(never)]
fn draw_emblem(list: &mut DrawList, stage: &Stage, kind: CraftKind, centre_m: Vec3, radius_m: f32) {
    let (view, appearance) = (stage.view, &Spec::of(kind).appearance);
    let opacity = smoothstep(1.8 * radius_m, 3.2 * radius_m, view.to_camera(centre_m).z);
    // It is tipped towards the camera, since wings are slivers from their own level.
    let pose = Pose::facing(centre_m, view.forward(), Vec3::Z).turned(0, 0.6);
    let pose = pose.turned(2, 1.3 * stage.time_s);
    let scale = Vec3::splat(EMBLEM_SHARE * radius_m / appearance.ghost_radius_m);
    list.rdp(&material::VEIL);
    draw_veil(
        list,
        stage,
        appearance.ghost,
        &pose.scaled(scale),
        CHANGING.lerp(LATER, 0.6),
        0.8 * opacity,
    );
}

/// Ticks inside the rim, which go out anticlockwise towards the top.
#[inline(never)]
fn draw_dial(list: &mut DrawList, stage: &Stage, opening: Opening, radius_m: f32, left_s: f32) {
    let Opening { centre_m, facing } = opening;
    let away = facing * 1f32.copysign(facing.dot(centre_m - stage.view.eye_m()));
    let right = away.cross(Vec3::Z).direction_or(Vec3::X);
    let (right_m, up_m) = (right * radius_m, right.cross(away) * radius_m);
    let colour = rgba(if left_s < LAST_S { LAST_TICKS } else { TICK }, 0.9);
    list.rdp(&material::VEIL);
    list.rdp(&[updraft_rdp::primitive_colour([255; 4])]);
    let mut sprites = Sprites::new(list, stage.view, 2048.0, Style::DEPTH);
    let [inner, outer] = DIAL_RADII;
    for tick in (0..DIAL_TICKS).map(f32::from).take_while(|&tick| tick < left_s) {
        let [from_m, to_m] = [tick, tick + 0.7 * clamp(left_s - tick, 0.1, 1.0)].map(|ticks| {
            let Vec2 { x, y } = cosmetic_direction(ticks * (TAU / f32::from(DIAL_TICKS)));
            up_m * x + right_m * y
        });
        let corners_m = [from_m * inner, to_m * inner, to_m * outer, from_m * outer];
        sprites.plain(&corners_m.map(|corner_m| (centre_m + corner_m, colour)));
    }
}

fn draw_passed(list: &mut DrawList, stage: &Stage, ring: &Ring, age_s: f32) {
    let (age, flight) = (age_s / BURST_S, stage.flight());
    list.rdp(&material::VEIL);
    list.rdp(&[updraft_rdp::primitive_colour(rgba(PASSED, 0.8 * (1.0 - age)))]);
    // It flies on ahead of the craft, or it would fade behind the camera.
    let mut opening = ring.opening(flight.time_s() - age_s);
    opening.centre_m += flight.craft().velocity_mps() * (3.0 + 5.0 * age_s);
    place(list, stage, opening, (1.0 - 0.3 * age) * ring.radius_m, stage.time_s * 0.5);
    let model = if stage.view.viewport().is_small() { Model::FarRing } else { Model::Ring };
    stage.mesh(list, model, Style::DEPTH | Style::CULL_BACK);
}

/// Sets the transform for a ring, and returns its axes.
fn place(list: &mut DrawList, stage: &Stage, at: Opening, radius_m: f32, roll_rad: f32) -> Mat3 {
    let level = at.facing.cross(Vec3::Z).direction_or(Vec3::X);
    let turn = cosmetic_direction(roll_rad);
    let right = level * turn.x + level.cross(at.facing) * turn.y;
    let axes = Mat3::from_cols(right, at.facing, right.cross(at.facing));
    let unit_m = MODEL_UNIT_M * radius_m / MODEL_RADIUS_M;
    list.transform(&stage.view.transform(axes * unit_m, at.centre_m));
    axes
}
