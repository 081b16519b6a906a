//! The sweeping beams of lighthouses.

use updraft_geometry::{DrawList, Style};
use updraft_island::{Fixture, FixtureKind, LandTexture};
use updraft_math::{Magnitude, Vec3, cosmetic_direction, lerp, max, min, nearest, smoothstep};
use updraft_rdp::{Edge, primitive_colour};

use crate::colour::with_alpha;
use crate::sprites::Sprites;
use crate::{Landscape, material};

const MOST_BEACONS: usize = 2;
const RANGE_M: f32 = 4500.0;
const REACH_M: f32 = 8192.0;
const TURN_RADPS: f32 = 0.8;
const BEAM_M: f32 = 420.0;
/// Half a beam's width for each metre along it, and at most for each metre from the camera.
const SPREAD: f32 = 0.085;
const WIDEST: f32 = 0.06;
/// The lamp is inside its lantern, and is drawn this far before it.
const LANTERN_M: f32 = 8.0;
const COLOUR: [u8; 3] = [255, 240, 176];

#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape) {
    let view = landscape.view;
    let is_seen = |beacon: &&Fixture| {
        let lamp_m = beacon.position_m();
        lamp_m.distance_squared(view.eye_m()) < RANGE_M * RANGE_M
            && view.sees_ball(lamp_m, BEAM_M)
            && landscape.has_sight_of(lamp_m)
    };
    for beacon in landscape.fixtures(FixtureKind::Beacon).filter(is_seen).take(MOST_BEACONS) {
        let turn_rad = landscape.time_s * TURN_RADPS + f32::from(beacon.number.get());
        draw_beacon(list, landscape, beacon.position_m(), cosmetic_direction(turn_rad).extend(0.0));
    }
}

fn draw_beacon(list: &mut DrawList, landscape: &Landscape, lamp_m: Vec3, way: Vec3) {
    let view = landscape.view;
    let away_m = lamp_m - view.eye_m();
    let (distance_m, outward) = (away_m.magnitude(), away_m.direction_or(Vec3::Z));
    let strength = smoothstep(RANGE_M, 0.7 * RANGE_M, distance_m)
        * smoothstep(LANTERN_M, 4.0 * LANTERN_M, distance_m)
        * landscape.visibility(0.5 * distance_m);
    let flash = smoothstep(0.9, 1.0, way.dot(outward).abs());

    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour([255; 4])]);
    let mut sprites = Sprites::new(list, view, REACH_M, Style::DEPTH);
    // Seen from its end, a beam gives way to the flash.
    let bright = with_alpha(COLOUR, nearest(230.0 * strength * (1.0 - flash)));
    let clear = with_alpha(COLOUR, 0);
    for way in [way, -way] {
        // It stops short of the camera, where it would fill the screen.
        let length_m = min(BEAM_M, 0.7 * distance_m / max(-way.dot(outward), 0.01));
        let end_m = lamp_m + way * length_m;
        let half_width_m = min(SPREAD * length_m, WIDEST * (end_m - view.eye_m()).magnitude());
        let side_m = way.cross(outward).direction_or(Vec3::Z) * half_width_m;
        let middle = (lamp_m + way * (0.45 * length_m), with_alpha(COLOUR, bright[3] / 3 * 2));
        // It is bright along its axis, and clear at its edges and its end.
        for side_m in [side_m, -side_m] {
            let edge = (middle.0 + side_m * 0.55, clear);
            sprites.plain(&[middle, (lamp_m, bright), (lamp_m + side_m * 0.12, clear), edge]);
            sprites.plain(&[middle, edge, (end_m + side_m, clear), (end_m, clear)]);
        }
    }
    drop(sprites);

    list.rdp(&material::LAMP);
    list.rdp(&[primitive_colour(with_alpha(COLOUR, 255))]);
    let layout = LandTexture::Glow.layout();
    material::load(
        list,
        landscape.art.texture(LandTexture::Glow),
        material::tile(layout, Edge::Clamp),
    );
    let radius_m = min(max(9.0, 0.016 * distance_m) * lerp(1.0, 3.2, flash), 0.11 * distance_m);
    Sprites::new(list, view, REACH_M, Style::DEPTH | Style::TEXTURED).picture(
        layout,
        lamp_m - outward * LANTERN_M,
        [view.right() * radius_m, view.up() * radius_m],
        with_alpha(COLOUR, nearest(255.0 * strength)),
    );
}
