//! Paths through the air, as ribbons of a steady width on the screen.

use core::f32::consts::TAU;

use updraft_cannon::{Cannon, Course, PATH_POINTS, Phase, Rules};
use updraft_formats::cannon::Level;
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Vec3, cosmetic_direction, min, to_integer};
use updraft_rdp::primitive_colour;

use super::{PIXELS_PER_RAD, shot_m};
use crate::world::Stage;

type Colour = [u8; 4];

const CHOSEN: Colour = [255, 224, 56, 255];
const OTHER: Colour = [255, 255, 255, 190];
const BLOCKED: Colour = [255, 64, 48, 230];
/// No island has this colour.
const BLAST: Colour = [255, 48, 200, 255];
const FLOWN: Colour = [255; 4];
const VAPOUR: Colour = [255, 255, 255, 150];
const RING_SIDES: u8 = 16;

/// How one ribbon looks.
#[derive(Clone, Copy)]
struct Stroke {
    colour: Colour,
    width_pixels: f32,
    /// From this point on it is [`BLOCKED`].
    clear_points: usize,
}

pub fn draw(list: &mut DrawList, stage: &Stage, cannon: &Cannon, level: &Level) {
    let field = cannon.field();
    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour([255; 4])]);
    if let Some(shot) = cannon.shot().filter(|_| field.is_following()) {
        // The trail's points are too coarse to be seen from so near.
        let way = shot.velocity_mps().direction_or(Vec3::Z);
        let tail_m = shot_m(stage, cannon, shot.position_m()) - way * 1.4;
        let path_m = [0.0, 3.0, 9.0, 60.0].map(|behind_m| tail_m - way * behind_m);
        let stroke = Stroke { colour: VAPOUR, width_pixels: 3.0, clear_points: usize::MAX };
        return ribbon(
            &mut Sprites::new(list, stage.view, 256.0, Style::DEPTH),
            stage,
            &path_m,
            stroke,
        );
    }

    let reach_m = if field.is_surveying() { 8192.0 } else { 4096.0 };
    if field.phase == Phase::Aiming && level.targets.iter().any(|it| it.blast_m > 0.0) {
        blast_rings(list, stage, cannon, level, reach_m);
        list.rdp(&material::VEIL);
    }
    let sprites = &mut Sprites::new(list, stage.view, reach_m, Style::DEPTH);
    let mut course = |course: &Course, colour, width_pixels| {
        let per_s = (PATH_POINTS - 1) as f32 / (course.arc.time_s + 1e-3);
        let clear_points =
            course.block.map_or(usize::MAX, |(time_s, _)| to_integer::<usize>(time_s * per_s) + 1);
        ribbon(sprites, stage, &course.path_m, Stroke { colour, width_pixels, clear_points });
    };
    let mut flown = FLOWN;
    match cannon.rules() {
        Rules::Range(range) if field.phase == Phase::Aiming => {
            if !field.is_charting() {
                course(field.computer.course(range.height.other()), OTHER, 1.3);
            }
            return course(field.computer.course(range.height), CHOSEN, 2.4);
        }
        Rules::Range(_) if field.phase == Phase::Laying => return,
        Rules::Cannonball(rules) if field.is_surveying() => {
            if let Some((height, _)) = rules.advice {
                course(field.computer.course(height), CHOSEN, 2.4);
            }
        }
        _ if field.is_surveying() => {}
        _ => flown = VAPOUR,
    }
    let stroke = Stroke { colour: flown, width_pixels: 2.0, clear_points: usize::MAX };
    ribbon(sprites, stage, &field.trail_m, stroke);
}

/// The arc of one of the giant's boulders, if it has any points.
pub fn draw_warning(list: &mut DrawList, stage: &Stage, path_m: &[Vec3]) {
    if !path_m.is_empty() {
        list.rdp(&material::VEIL);
        list.rdp(&[primitive_colour([255; 4])]);
        let stroke = Stroke { colour: BLOCKED, width_pixels: 3.0, clear_points: usize::MAX };
        ribbon(&mut Sprites::new(list, stage.view, 2048.0, Style::DEPTH), stage, path_m, stroke);
    }
}

/// Round each powder store, as far as its blast reaches.
fn blast_rings(list: &mut DrawList, stage: &Stage, cannon: &Cannon, level: &Level, reach_m: f32) {
    // They are level, so with depth the slopes would hide parts of them.
    list.rdp(&material::BLUR);
    let sprites = &mut Sprites::new(list, stage.view, reach_m, Style::empty());
    for (index, store) in level.targets.iter().enumerate() {
        if store.blast_m > 0.0 && cannon.field().is_standing(index) {
            let mut path_m = [store.track.centre_m; RING_SIDES as usize + 1];
            for (side, at_m) in (0..=RING_SIDES).zip(&mut path_m) {
                let way = cosmetic_direction(TAU * f32::from(side) / f32::from(RING_SIDES));
                *at_m += (way * store.blast_m).extend(0.0);
            }
            let width_pixels = if index == cannon.field().target { 2.6 } else { 1.6 };
            let stroke = Stroke { colour: BLAST, width_pixels, clear_points: usize::MAX };
            ribbon(sprites, stage, &path_m, stroke);
        }
    }
}

fn ribbon(sprites: &mut Sprites, stage: &Stage, path_m: &[Vec3], stroke: Stroke) {
    let half_rad = 0.5 * stroke.width_pixels / PIXELS_PER_RAD;
    let mut last: Option<[[i16; 3]; 2]> = None;
    for (index, &at_m) in path_m.iter().enumerate() {
        let along_m = path_m[(index + 1).min(path_m.len() - 1)] - path_m[index.saturating_sub(1)];
        let sight_m = at_m - stage.view.eye_m();
        let half_m = min(sight_m.magnitude(), 8000.0) * half_rad;
        let side_m = along_m.cross(sight_m).direction_or(Vec3::X) * half_m;
        let edges = [sprites.locate(at_m - side_m), sprites.locate(at_m + side_m)];
        if let Some(before) = last.replace(edges) {
            let colour = if index < stroke.clear_points { stroke.colour } else { BLOCKED };
            let corner = |position| Vertex { position, colour, ..Vertex::default() };
            sprites.outline(&[
                corner(before[0]),
                corner(before[1]),
                corner(edges[1]),
                corner(edges[0]),
            ]);
        }
    }
}
