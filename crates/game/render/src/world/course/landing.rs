//! Pads, and what guides a landing: beacons and the touchdown point.

use updraft_flight::{Impact, LandingSpeeds};
use updraft_formats::scenery::{MODEL_UNIT_M, Model};
use updraft_geometry::{DrawList, Style, Transform};
use updraft_landscape::colour::rgba;
use updraft_landscape::sprites::Sprites;
use updraft_landscape::{DECAL_PULL, material};
use updraft_math::{Magnitude, Vec3, max, smoothstep, vec2, vec3};
use updraft_sim::ground::Ground;
use updraft_world::floor::{Site, Slab};
use updraft_world::pose::Pose;

use super::perches::draw_perch;
use super::thermals::draw_veil;
use super::{MODEL_RADIUS_M, spotlight, upright};
use crate::world::craft::parts::{Dyes, place};
use crate::world::fixtures::{draw_windsock, is_shown};
use crate::world::{LIT, Stage};

const PAD_RANGE_M: f32 = 2400.0;
/// A pad's windsock stands on its rim, this high, and shows from this near.
const SOCK_HEIGHT_M: f32 = 7.0;
const SOCK_RANGE_M: f32 = 400.0;
/// Half the width of the hull that the wake's model suits.
const WAKE_HULL_M: f32 = 5.0;

/// The beacons stand beside the runway, this far from the end nearer the craft.
const AIM_INSET_M: f32 = 120.0;
const BEACON_RANGE_M: f32 = 3600.0;
const BEACON_HEIGHT_M: f32 = 130.0;
const BEACON: Vec3 = vec3(1.0, 0.8, 0.1);
const SAFE: Vec3 = vec3(0.3, 1.0, 0.4);
const FIRM: Vec3 = vec3(1.0, 0.85, 0.2);
const HARD: Vec3 = vec3(1.0, 0.4, 0.35);
const RAISED: Dyes = [0x30_70B8, 0xE8_3020];
const SHADE: Vec3 = vec3(0.06, 0.12, 0.28);

/// The strokes of the touchdown's marks, in steps right of and above the place.
type Stroke = [[i8; 2]; 4];
const DIAMOND: [Stroke; 4] = [
    [[5, 7], [10, 7], [0, 14], [0, 10]],
    [[0, 10], [0, 14], [-10, 7], [-5, 7]],
    [[-5, 7], [-10, 7], [0, 0], [0, 4]],
    [[0, 4], [0, 0], [10, 7], [5, 7]],
];
const TRIANGLE: [Stroke; 3] = [
    [[4, 11], [9, 14], [-9, 14], [-4, 11]],
    [[-4, 11], [-9, 14], [0, 0], [0, 5]],
    [[0, 5], [0, 0], [9, 14], [4, 11]],
];
const CROSS: [Stroke; 2] =
    [[[-9, 0], [-4, 0], [9, 14], [4, 14]], [[4, 0], [9, 0], [-4, 14], [-9, 14]]];

pub fn draw_pads(list: &mut DrawList, stage: &Stage) {
    for deck in &stage.content.task.pads {
        let pad = Slab::of(deck, &stage.content.terrain, stage.flight().time_s());
        if !is_shown(stage, pad.centre_m, pad.radius_m + SOCK_HEIGHT_M, PAD_RANGE_M) {
            continue;
        }
        let (ahead_m, scale) =
            (stage.view.to_camera(pad.centre_m).z, pad.radius_m / MODEL_RADIUS_M);
        if deck.is_raised {
            draw_perch(list, stage, pad.centre_m, pad.radius_m, RAISED);
            continue;
        }
        if deck.moves() {
            draw_wake(list, stage, &pad);
        }
        // A deck is level with the highest ground under it, and depth cannot tell the two apart. So on
        // land it is pulled towards the camera, and when near it writes no depth to hide the craft by.
        let is_on_land = stage.content.terrain.height_m(pad.centre_m.truncate()) > 0.0;
        let from_m = stage.view.eye_m() - pad.centre_m;
        let is_underfoot = from_m.z > 0.0 && from_m.truncate().magnitude() < pad.radius_m;
        let (surface, style) = match () {
            _ if is_underfoot => (&material::UNDERFOOT, LIT - Style::DEPTH),
            // Blended edges matter while it is a sliver, and cost most once it is large.
            _ if ahead_m > 4.0 * pad.radius_m => (&material::POLISHED, LIT),
            _ if is_on_land => (&material::FLOOR, LIT),
            _ => (&material::SOLID, LIT),
        };
        list.rdp(surface);
        spotlight(list, vec3(0.0, -0.75, 0.66));
        let transform = stage.view.scaled(vec3(scale, scale, 1.0) * MODEL_UNIT_M, pad.centre_m);
        let depth_pull = if is_on_land { DECAL_PULL } else { 1.0 };
        list.transform(&Transform { depth_pull, ..transform });
        stage.mesh(list, Model::Pad, style);
        if ahead_m < SOCK_RANGE_M {
            list.rdp(&material::SOLID);
            let top_m =
                pad.centre_m + vec3(0.68 * pad.radius_m, 0.68 * pad.radius_m, SOCK_HEIGHT_M);
            let pole = vec3(0.08, 0.12, SOCK_HEIGHT_M / MODEL_RADIUS_M);
            place(list, stage, &upright(top_m, 1.0).scaled(pole));
            stage.mesh(list, Model::Trestle, LIT);
            draw_windsock(list, stage, top_m);
        }
    }
}

/// Behind a pad that is under way on the sea, as long as its speed is great.
#[inline(never)]
fn draw_wake(list: &mut DrawList, stage: &Stage, pad: &Slab) {
    if stage.content.terrain.height_m(pad.centre_m.truncate()) == 0.0 {
        let afloat = Pose::facing(pad.centre_m.with_z(0.0), pad.velocity_mps, Vec3::Z);
        let scale = pad.radius_m / WAKE_HULL_M;
        let opacity = smoothstep(0.0, 3.0, pad.velocity_mps.magnitude());
        list.rdp(&material::VEIL);
        let wake = afloat.scaled(vec3(scale, 0.4 * scale, 1.0));
        draw_veil(list, stage, Model::Wake, &wake, Vec3::ONE, opacity);
    }
}

pub fn draw_guides(list: &mut DrawList, stage: &Stage) {
    let (task, terrain) = (stage.content.task, &stage.content.terrain);
    let sprites = &mut guides(list, stage);
    match stage.flight().landing_site(task, terrain) {
        Site::Pad(index) => draw_beacon(
            sprites,
            stage,
            task.pads[index].middle_m(terrain.life(), stage.flight().time_s()),
        ),
        Site::Runway => {
            let airfield = terrain.airfield();
            let along_m = airfield.to_local(stage.craft.position_m.truncate()).y;
            let aim_m = (airfield.length_m / 2.0 - AIM_INSET_M).copysign(along_m);
            for side in [-0.55, 0.55] {
                let foot_m = airfield.to_world(vec2(side * airfield.width_m, aim_m));
                draw_beacon(sprites, stage, foot_m.extend(airfield.height_m));
            }
        }
    }
    // A craft that hovers has its plumb line instead.
    if !stage.flight().craft().spec().drive.hovers() {
        draw_touchdown(sprites, stage);
    }
}

pub fn draw_beacons(list: &mut DrawList, stage: &Stage, feet_m: &[Vec3]) {
    let sprites = &mut guides(list, stage);
    feet_m.iter().for_each(|&foot_m| draw_beacon(sprites, stage, foot_m));
}

fn guides<'list, 'words>(
    list: &'list mut DrawList<'words>,
    stage: &Stage,
) -> Sprites<'list, 'words> {
    list.rdp(&material::VEIL);
    list.rdp(&[updraft_rdp::primitive_colour([255; 4])]);
    Sprites::pulled(list, stage.view, 4096.0, Style::DEPTH, DECAL_PULL)
}

/// A shaft of light, which goes out before the camera reaches it.
fn draw_beacon(sprites: &mut Sprites, stage: &Stage, foot_m: Vec3) {
    let away_m = foot_m - stage.view.eye_m();
    let distance_m = away_m.magnitude();
    let opacity = 0.9 * smoothstep(35.0, 90.0, distance_m);
    if opacity > 0.0 && distance_m < BEACON_RANGE_M {
        // Never under two pixels wide.
        let half_m = away_m.cross(Vec3::Z).direction_or(Vec3::X) * max(1.2, distance_m / 200.0);
        let top_m = foot_m + Vec3::Z * BEACON_HEIGHT_M;
        let (bright, clear) = (rgba(BEACON, opacity), rgba(BEACON, 0.0));
        sprites.plain(&[
            (foot_m - half_m, bright),
            (foot_m + half_m, bright),
            (top_m + half_m, clear),
            (top_m - half_m, clear),
        ]);
    }
}

/// A mark where the craft is heading: a diamond for a gentle touchdown, a triangle for a firm one,
/// and a cross for one that is hard, or on water or lava.
fn draw_touchdown(sprites: &mut Sprites, stage: &Stage) {
    let (flight, terrain) = (stage.flight(), &stage.content.terrain);
    let Some(point_m) = flight.predicted_touchdown_m(terrain) else { return };
    let is_fatal = flight.floor(terrain).at(point_m.truncate()).surface.is_fatal();
    let impact = LandingSpeeds::of(stage.content.task).impact(-flight.craft().velocity_mps().z);
    let (quads, colour) = match impact {
        Impact::Gentle if !is_fatal => (&DIAMOND[..], SAFE),
        Impact::Firm if !is_fatal => (&TRIANGLE[..], FIRM),
        _ => (&CROSS[..], HARD),
    };
    // It faces the camera at a steady size: on the ground it would be a sliver.
    let view = stage.view;
    let unit_m = max(view.to_camera(point_m).z, 1.0) * 0.0032;
    let (right_m, up_m) = (view.right() * unit_m, view.up() * unit_m);
    // A dark copy behind it shows its shape on ground of any colour, to any eyes.
    for (from_m, colour) in [(point_m + (right_m - up_m) * 1.4, SHADE), (point_m, colour)] {
        let colour = rgba(colour, 0.95);
        for quad in quads {
            sprites.plain(
                &quad.map(|[x, y]| (from_m + right_m * f32::from(x) + up_m * f32::from(y), colour)),
            );
        }
    }
}
