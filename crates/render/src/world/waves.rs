//! Moving crests on the sea near the camera, over shallows and deep water alike.

use core::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use heapless::Vec;
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_math::{Mat3, Vec2, Vec3, sqrt, to_integer, vec2};
use updraft_rdp::{Edge, Tile};

use super::survey::Survey;
use super::{Stage, material};

/// The crests have faded out at this distance, before they would shimmer.
pub const RANGE_M: f32 = 460.0;
/// The mesh is rings at these shares of its radius.
const RINGS: [f32; 3] = [0.12, 0.45, 1.0];
const SPOKES: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(DIAGONAL, DIAGONAL),
    vec2(0.0, 1.0),
    vec2(-DIAGONAL, DIAGONAL),
    vec2(-1.0, 0.0),
    vec2(-DIAGONAL, -DIAGONAL),
    vec2(0.0, -1.0),
    vec2(DIAGONAL, -DIAGONAL),
];
const UNITS_PER_M: f32 = 32.0;
const TEXELS_PER_M: f32 = 0.9;
/// Both tiles repeat within this many texels.
const PERIOD_TEXELS: f32 = 128.0;
const DRIFT_TEXELS_PER_S: Vec2 = vec2(0.8, 2.2);
/// The swell slides the other way, in quarter texels.
const SWELL_PER_S: f32 = 11.0;
const CREST: [u8; 4] = [170, 228, 255, 255];
const OPACITY: f32 = 0.85;

const RIPPLES: Tile = material::tile(Texture::Waves, Edge::Repeat);
const SWELL: Tile = Tile { index: 1, shift: 1, ..RIPPLES };

pub fn draw(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    let eye_m = stage.view.eye_m();
    if !survey.sees_water || !stage.detail.has_waves() || eye_m.z >= RANGE_M {
        return;
    }
    let radius_m = sqrt(RANGE_M * RANGE_M - eye_m.z * eye_m.z);
    let texels = eye_m.truncate() * TEXELS_PER_M + DRIFT_TEXELS_PER_S * stage.time_s;
    let first_texel =
        texels.map(|it| it - to_integer::<i32>(it / PERIOD_TEXELS) as f32 * PERIOD_TEXELS);
    let vertex = |offset_m: Vec2| {
        let distance_m = sqrt(offset_m.length_squared() + eye_m.z * eye_m.z);
        Vertex {
            position: (offset_m * UNITS_PER_M).extend(0.0).to_array().map(to_integer),
            colour: [0, 0, 0, to_integer(255.0 * OPACITY * (1.0 - distance_m / RANGE_M))],
            texel: ((first_texel + offset_m * TEXELS_PER_M) * 32.0).to_array().map(to_integer),
            ..Vertex::default()
        }
    };
    let mut vertices: Vec<Vertex, 25> = Vec::new();
    vertices.extend([vertex(Vec2::ZERO)]);
    for ring in RINGS {
        vertices.extend(SPOKES.iter().map(|&spoke| vertex(spoke * (ring * radius_m))));
    }

    list.rdp(&material::WAVES);
    list.rdp(&[updraft_rdp::primitive_colour(CREST)]);
    material::load(list, stage.scenery, Texture::Waves, RIPPLES);
    let slide = u16::try_from(to_integer::<u32>(stage.time_s * SWELL_PER_S) % 256).unwrap_or(0);
    list.rdp(&[SWELL.describe()[0], SWELL.slide([0, slide])]);
    let axes = Mat3::IDENTITY * (1.0 / UNITS_PER_M);
    list.transform(&stage.view.transform(axes, eye_m * Vec3::new(1.0, 1.0, 0.0)));
    list.triangles(&vertices, &const { triangles() }, Style::DEPTH | Style::TEXTURED);
}

const fn triangles() -> [[u8; 3]; 40] {
    let mut triangles = [[0; 3]; 40];
    let mut spoke = 0;
    while spoke < 8 {
        let (this, next, at) = (1 + spoke, 1 + (spoke + 1) % 8, 5 * spoke as usize);
        triangles[at] = [0, this, next];
        triangles[at + 1] = [this, this + 8, next + 8];
        triangles[at + 2] = [this, next + 8, next];
        triangles[at + 3] = [this + 8, this + 16, next + 16];
        triangles[at + 4] = [this + 8, next + 16, next + 8];
        spoke += 1;
    }
    triangles
}
