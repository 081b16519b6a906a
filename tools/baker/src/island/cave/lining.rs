//! What is drawn of a cave's inside, with its light baked in.

use updraft_island::{CaveStyle, Lining, PROP_UNIT_M, SECTION_CORNERS};
use updraft_math::{Magnitude, Vec2, Vec3, lerp, smoothstep, vec2};

use super::style::mirrored;
use super::tunnel::{Rib, Tunnel};
use crate::blob::Blob;
use crate::island::cliffs::dulled;
use crate::model::mesh::{self, Corner, Face, fan};
use crate::noise::Noise;

/// The side of a texel of grit. Those of the cave's own pictures are twice as large.
const TEXEL_M: f32 = 0.2;
/// Texels of grit after which all the pictures repeat, and across the stream's.
const PERIOD_TEXELS: f32 = 128.0;
const STREAM_TEXELS: f32 = 64.0;
/// Daylight reaches this far in, and is this bright at the lip.
const DAYLIGHT_M: f32 = 110.0;
const DAYLIGHT: Vec3 = Vec3::splat(0.72);

/// The share of the light at a rib that is daylight.
pub fn daylight(rib: &Rib) -> f32 {
    smoothstep(DAYLIGHT_M, -10.0, rib.inside_m).powi(2)
}

/// The cave's own light on a craft at a rib.
pub fn light_in_air(tunnel: &Tunnel, rib: &Rib) -> Vec3 {
    tunnel.style.tint + 0.7 * lamplight(tunnel, rib.middle_m(), Vec3::ZERO)
}

fn lamplight(tunnel: &Tunnel, point_m: Vec3, normal: Vec3) -> Vec3 {
    let lamps = tunnel.furniture.iter().flat_map(|it| &it.lamps);
    let lights = lamps.map(|lamp| {
        let way_m = lamp.centre_m - point_m;
        let facing = 0.65 + 0.35 * normal.dot(way_m.direction_or(normal));
        lamp.colour * facing * smoothstep(lamp.radius_m, 0.0, way_m.magnitude())
    });
    lights.sum()
}

/// A corner near a rib, in all the light that falls on it. See [`Lining`] for its new normal.
fn lit(tunnel: &Tunnel, rib: &Rib, corner: Corner) -> Corner {
    let Corner { position_m, normal, colour, .. } = corner;
    if normal == Vec3::ZERO {
        return Corner { normal: Vec3::Z, ..corner };
    }
    let to_stream_m = rib.foot_m - position_m;
    let nearness = smoothstep(1.45 * rib.height_m, 0.0, to_stream_m.magnitude()).powf(1.3);
    let facing = 0.7 + 0.3 * normal.dot(to_stream_m.direction_or(normal));
    // Light from one side tells the faces of a thing apart.
    let own = tunnel.style.ambient * (1.0 + 0.22 * normal.dot(Vec3::new(0.7, 0.4, 0.5)))
        + tunnel.style.glow * nearness * facing
        + lamplight(tunnel, position_m, normal);
    let (share, day) = (daylight(rib), DAYLIGHT * (0.85 + 0.25 * normal.z));
    Corner { colour: colour * own.lerp(day, share), normal: Vec3::Z * (1.0 - share), ..corner }
}

/// A corner of a rib as part of a wall. Texels count round from the crown.
fn wall(tunnel: &Tunnel, rib: &Rib, corner: usize, start_m: f32) -> Corner {
    let corner_m = |index: usize| rib.corners_m[index % SECTION_CORNERS];
    let position_m = corner_m(corner);
    let sides = if corner <= 6 { corner..6 } else { 6..corner };
    let round_m: f32 = sides.map(|it| (corner_m(it + 1) - corner_m(it)).magnitude()).sum();
    let patches = Noise::rolling(tunnel.seed, 46.0, 2);
    let patch = patches.at(position_m.truncate() + 1.3 * position_m.z);
    let [dark, pale] = tunnel.style.walls;
    let colour = match mirrored(corner).0 {
        0 | 1 => tunnel.style.banks * (1.0 + 0.15 * patch),
        _ => dark.lerp(pale, smoothstep(-0.5, 0.5, patch)),
    };
    let inward = (rib.middle_m() - position_m).direction_or(Vec3::Z);
    let lit = lit(tunnel, rib, Corner::new(position_m, inward, colour));
    let texel = vec2(if corner <= 6 { -round_m } else { round_m }, rib.along_m - start_m) / TEXEL_M;
    Corner { colour: dulled(lit.colour), texel, ..lit }
}

/// The left or the right edge of the stream at a rib.
fn stream(tunnel: &Tunnel, rib: &Rib, corner: usize, start_m: f32) -> Corner {
    let (style, position_m) = (tunnel.style, rib.corners_m[corner]);
    let (normal, across) = match style.kind {
        CaveStyle::Mine => (Vec3::Z, STREAM_TEXELS * corner as f32 - 1.0),
        CaveStyle::Sea | CaveStyle::Ice | CaveStyle::Lava => {
            (Vec3::ZERO, (position_m - rib.foot_m).dot(rib.right()) / TEXEL_M)
        }
    };
    let lit = lit(tunnel, rib, Corner::new(position_m, normal, style.stream));
    Corner { texel: vec2(across, (rib.along_m - start_m) / TEXEL_M), ..lit }
}

/// Bakes the bay after a rib.
pub fn add(tunnel: &Tunnel, bay: usize, close_up: &mut Blob<()>) -> Lining {
    let (near, far) = (&tunnel.ribs[bay], &tunnel.ribs[bay + 1]);
    let start_m = near.along_m - near.along_m % (PERIOD_TEXELS * TEXEL_M);
    let strip = |corner: usize, make: fn(&Tunnel, &Rib, usize, f32) -> Corner| -> Vec<Face> {
        let outline = [(near, corner), (near, corner + 1), (far, corner + 1), (far, corner)];
        fan(&outline.map(|(rib, corner)| make(tunnel, rib, corner, start_m))).collect()
    };
    let furniture = tunnel.furniture[bay].faces.iter();
    let mut add = |faces: Vec<Face>| close_up.add(&mesh::bake(faces, PROP_UNIT_M)[..]);
    Lining {
        walls: add((1..SECTION_CORNERS).flat_map(|corner| strip(corner, wall)).collect()),
        stream: add(strip(0, stream)),
        furniture: add(furniture.map(|face| face.map(|it| lit(tunnel, near, it))).collect()),
    }
}

/// See [`updraft_island::Cave::shades`]. Each is dark, with a little of the stream's light below.
pub fn shades(tunnel: &Tunnel) -> [Vec<u8>; 2] {
    let style = tunnel.style;
    tunnel.lips().map(|lip| {
        let corner = |at_m: Vec3, rim: f32| {
            let glow =
                style.glow * 0.3 * smoothstep(0.4, 0.0, (at_m - lip.foot_m).z / lip.height_m);
            let colour = style.gloom.lerp(style.walls[0] * 0.4, lerp(0.1, 0.6, rim)) + glow;
            Corner { texel: Vec2::ZERO, ..Corner::new(at_m, Vec3::Z, colour) }
        };
        let rim = (0..=SECTION_CORNERS).map(|it| corner(lip.corners_m[it % SECTION_CORNERS], 1.0));
        let outline: Vec<_> = [corner(lip.middle_m(), 0.0)].into_iter().chain(rim).collect();
        mesh::bake(fan(&outline), PROP_UNIT_M)
    })
}
