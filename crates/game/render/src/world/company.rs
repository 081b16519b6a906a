//! The other players: their craft, balloons and missiles, a gunner's shell, and what their turns have left.

use updraft_cannon::COLOURS;
use updraft_formats::scenery::{Model, Texture};
use updraft_game::Spectacle;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Mat3, Vec3, cosmetic_direction, max};
use updraft_party::{Bout, Contest, Flier, Gunner};
use updraft_rdp::Edge;
use updraft_world::pose::Pose;
use updraft_world::step::STEP_S;

use super::cannon::draw_fire;
use super::course::Nearest;
use super::course::targets::{draw_burst, draw_missile};
use super::craft::parts::{CLOSED, DYED, DYED_HARD, attach, light, place};
use super::craft::pilot::{self, Looks};
use super::puffs::{Brush, load_puff};
use super::{Stage, craft};

/// A craft that is larger than this share of its distance is drawn whole, and otherwise as its ghost's shape.
const WHOLE_SHARE: f32 = 0.09;
/// Only so many are, since each costs as much as the player's own.
const MOST_WHOLE: usize = 1;
/// A quarter of the screen shows only so many others. Their tags stand for the rest.
const MOST_IN_A_QUARTER: usize = 2;
/// Beyond this a craft is a dot, and its tag stands for it.
const RANGE_M: f32 = 600.0;
const PERSON_M: f32 = 45.0;
const BALLOON_RANGE_M: f32 = 200.0;
const BALLOON_M: f32 = 0.45;
/// A balloon or a shell keeps at least this share of its distance as its radius.
const LEAST_SHARE: f32 = 0.014;
const BURST_S: f32 = 0.5;

fn dye(seat: usize) -> u32 {
    let [red, green, blue] = COLOURS[seat];
    u32::from_be_bytes([0, red, green, blue])
}

/// Where a flier was so long before the latest step.
pub fn pose(flier: &Flier, back_s: f32) -> Pose {
    let position_m = flier.position_m() - flier.velocity_mps() * back_s;
    Pose { position_m, rotation: flier.flight().craft().rotation() }
}

#[inline]
pub fn draw(list: &mut DrawList, stage: &Stage, is_swamped: bool) {
    if let Some(bout) = stage.spectacle.bout {
        draw_bout(list, stage, bout, is_swamped);
    } else if let Some(contest) = stage.spectacle.contest {
        draw_marks(list, stage, contest);
    }
}

#[inline(never)]
fn draw_bout(list: &mut DrawList, stage: &Stage, bout: &Bout, is_swamped: bool) {
    let mut nearest = Nearest::default();
    for (index, flier) in bout.fliers.iter().enumerate() {
        let (position_m, radius_m) = (
            pose(flier, stage.back_s).position_m,
            flier.flight().craft().spec().appearance.radius_m,
        );
        let ahead_m = stage.view.to_camera(position_m).z;
        let is_own = core::ptr::eq(&flier.scene, stage.spectacle.scene);
        // Racers pass through each other, and one that is doing so would hide the player's own.
        let is_within =
            position_m.distance_squared(stage.craft.position_m) < 0.5 * radius_m * radius_m;
        // One that is nearer would fill the view.
        if !is_own
            && !is_within
            && (1.5 * radius_m..RANGE_M).contains(&ahead_m)
            && stage.view.sees_ball(position_m, radius_m)
        {
            nearest.offer(ahead_m, index);
        }
    }
    // A quarter of the screen has neither the time nor the pixels for another whole craft.
    let (mut whole, mut left) =
        if bout.is_quartered() { (MOST_WHOLE, MOST_IN_A_QUARTER) } else { (0, usize::MAX) };
    for &(ahead_m, index) in &nearest.0 {
        if left == 0 {
            break;
        }
        left = if is_swamped { 0 } else { left - 1 };
        let flier = &bout.fliers[index];
        let (craft, appearance) =
            (pose(flier, stage.back_s), &flier.flight().craft().spec().appearance);
        if appearance.radius_m > WHOLE_SHARE * ahead_m && whole < MOST_WHOLE {
            whole += 1;
            let spectacle =
                Spectacle { scene: &flier.scene, is_free_camera: true, ..stage.spectacle };
            craft::draw(
                list,
                &Stage { spectacle, craft, craft_light: stage.craft_light.clone(), ..*stage },
            );
        } else if flier.flight().craft().spec().drive.hovers() && ahead_m < PERSON_M {
            // The belt is mostly its pilot, who takes as many triangles as two other shapes.
            left = left.saturating_sub(1);
            list.rdp(&DYED_HARD);
            let upright = craft.moved(Vec3::Z * 0.5).turned(0, 1.3);
            pilot::draw_partner(list, stage, Looks::of(flier.scene.pilot), &upright, 0.0);
        } else {
            list.rdp(&DYED_HARD);
            list.rdp(&[updraft_rdp::primitive_colour((dye(flier.seat) << 8 | 255).to_be_bytes())]);
            place(list, stage, &craft);
            // Close to, a shape with no shading would be a flat patch of colour.
            if ahead_m < PERSON_M {
                light(list, stage, &craft.rotation);
                stage.mesh(list, appearance.ghost, CLOSED);
            } else {
                stage.mesh(list, appearance.ghost, CLOSED - Style::LIT);
            }
        }
    }
    if !bout.missiles().is_empty() {
        list.rdp(&DYED_HARD);
        list.light(Vec3::Z, Vec3::splat(0.2), Vec3::ONE);
        for it in bout.missiles().iter().filter(|it| stage.view.sees_ball(it.position_m, 4.0)) {
            draw_missile(list, stage, it.position_m, it.way);
        }
    }
    if bout.fliers.iter().any(|it| it.balloons > 0) {
        draw_balloons(list, stage, bout);
    }
    if let Some(gunner) = bout.gunner() {
        draw_gunnery(list, stage, gunner);
    }
}

/// Each fighter's balloons bob in a row above them, and blink while they are safe.
fn draw_balloons(list: &mut DrawList, stage: &Stage, bout: &Bout) {
    list.rdp(&material::MIST);
    stage.load_texture(list, Texture::FarBalloon, Edge::Clamp);
    let (view, mut sprites) =
        (stage.view, Sprites::new(list, stage.view, 2048.0, Style::DEPTH | Style::TEXTURED));
    for flier in bout.fliers.iter().filter(|it| it.is_fighting()) {
        let at_m = pose(flier, stage.back_s).position_m;
        let ahead_m = view.to_camera(at_m).z;
        // A player's own would hide what is ahead, so they are faint, or in a small view left out.
        let is_own = core::ptr::eq(&flier.scene, stage.spectacle.scene);
        if is_own && view.viewport().is_small()
            || !(4.0..BALLOON_RANGE_M).contains(&ahead_m)
            || !view.sees_ball(at_m, 6.0)
        {
            continue;
        }
        let radius_m = max(BALLOON_M, LEAST_SHARE * ahead_m);
        let step_m = view.right() * (0.8 * radius_m);
        let axes_m = [view.right() * radius_m, view.up() * radius_m];
        let opacity = if flier.is_safe() && flier.unharmed_steps % 24 > 12 {
            50
        } else if is_own {
            130
        } else {
            255
        };
        for index in (0..flier.balloons).map(f32::from) {
            let bob = cosmetic_direction(3.0 * stage.time_s + 2.0 * index).x;
            let across = 2.0 * index + 1.0 - f32::from(flier.balloons);
            let middle_m = at_m + Vec3::Z * (1.6 + radius_m * (1.0 + 0.2 * bob)) + step_m * across;
            sprites.picture(
                Texture::FarBalloon.layout(),
                middle_m,
                axes_m,
                (dye(flier.seat) << 8 | opacity).to_be_bytes(),
            );
        }
    }
    drop(sprites);
    for flier in bout.fliers.iter().filter(|it| it.lost_steps.is_some()) {
        let age_s = (bout.clock_steps - flier.lost_steps.unwrap_or(0)) as f32 * STEP_S;
        if age_s < BURST_S && view.to_camera(flier.position_m()).z > 4.0 {
            draw_burst(
                list,
                stage,
                flier.position_m() + Vec3::Z * 2.0,
                0.8,
                [dye(flier.seat); 2],
                age_s,
            );
        }
    }
}

/// The fires, and the shell that is on its way to light another.
fn draw_gunnery(list: &mut DrawList, stage: &Stage, gunner: &Gunner) {
    load_puff(list, stage);
    let mut screens_left = stage.land.detail.translucent_screens();
    let mut brush = Brush::new(list, stage, 4096.0, &mut screens_left);
    gunner
        .fires(stage.content.task)
        .for_each(|fire| draw_fire(&mut brush, stage, fire.base_m, 1.0));
    if let Some(shell_m) = gunner.shell_m() {
        let radius_m = max(1.5, LEAST_SHARE * (shell_m - stage.view.eye_m()).magnitude());
        brush.dab(shell_m, radius_m, Vec3::new(1.0, 0.6, 0.15), 1.0);
    }
}

/// A balloon in its player's colour wherever an earlier turn ended, and the rings that a leader has dropped.
#[inline(never)]
fn draw_marks(list: &mut DrawList, stage: &Stage, contest: &Contest) {
    list.rdp(&DYED);
    light(list, stage, &Mat3::IDENTITY);
    for mark in contest.marks.iter().filter(|it| stage.view.sees_ball(it.place_m, 10.0)) {
        let ahead_m = stage.view.to_camera(mark.place_m).z;
        let radius_m = max(0.7, 0.8 * LEAST_SHARE * ahead_m);
        // Its model is 10 m in radius, and hangs on a string.
        let rotation = Mat3::from_diagonal(Vec3::splat(radius_m / 10.0));
        if ahead_m > 4.0 {
            let pose = Pose { position_m: mark.place_m + Vec3::Z * (2.0 * radius_m), rotation };
            attach(list, stage, Model::Balloon, &pose, [dye(mark.seat), 0xFF_FFFF]);
        }
    }
    for ring in contest
        .rings
        .iter()
        .filter(|it| contest.is_laying() && stage.view.sees_ball(it.centre_m, it.radius_m))
    {
        let pose = Pose::facing(ring.centre_m, ring.facing, Vec3::Z)
            .scaled(Vec3::splat(ring.radius_m / 10.0));
        attach(list, stage, Model::FarRing, &pose, [0xFF_FFFF; 2]);
    }
}
