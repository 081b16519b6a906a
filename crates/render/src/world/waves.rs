//! Moving crests on the sea near the camera, over shallows and deep water alike.

use updraft_formats::island::{CELL_M, CHUNK_CELLS, Island, MAP_CELLS, MAP_HALF_M, Water};
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_math::{Magnitude, Vec2, max, sqrt, to_integer, vec2};
use updraft_rdp::{Edge, Tile};

use super::sprites::Sprites;
use super::{Stage, material};

/// The crests have faded out at this distance, before they would shimmer.
const RANGE_M: f32 = 420.0;
const SQUARE_M: f32 = CHUNK_CELLS as f32 * CELL_M;
const SQUARES: usize = MAP_CELLS / CHUNK_CELLS;
const OPEN_SEA: Water = [0, 0, 8, 8];
/// Both tiles repeat within this many texels, and so within a square.
const PERIOD_TEXELS: f32 = 128.0;
const DRIFT_TEXELS_PER_S: Vec2 = vec2(0.8, 2.2);
/// The swell slides the other way, in quarter texels.
const SWELL_PER_S: f32 = 11.0;
const CREST: [u8; 4] = [170, 228, 255, 255];
const OPACITY: f32 = 0.95;

const RIPPLES: Tile = material::tile(Texture::Waves, Edge::Repeat);
const SWELL: Tile = Tile { index: 1, shift: 1, ..RIPPLES };

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (view, eye_m) = (stage.view, stage.view.eye_m());
    if !stage.detail.has_waves() || eye_m.z >= RANGE_M {
        return;
    }
    list.rdp(&material::WAVES);
    list.rdp(&[updraft_rdp::primitive_colour(CREST)]);
    material::load(list, stage.scenery, Texture::Waves, RIPPLES);
    let slide = u16::try_from(to_integer::<u32>(stage.time_s * SWELL_PER_S) % 256).unwrap_or(0);
    list.rdp(&[SWELL.describe()[0], SWELL.slide([0, slide])]);
    let mut sprites = Sprites::new(list, stage, 1024.0, Style::TEXTURED);

    let drift = (DRIFT_TEXELS_PER_S * stage.time_s)
        .map(|texels| texels - to_integer::<i32>(texels / PERIOD_TEXELS) as f32 * PERIOD_TEXELS);
    let radius_m = sqrt(RANGE_M * RANGE_M - eye_m.z * eye_m.z);
    // Offset so that rounding towards zero is rounding down, wherever the craft has strayed.
    let square = |at_m: f32| to_integer::<i32>((at_m + MAP_HALF_M) / SQUARE_M + 1024.0) - 1024;
    for row in square(eye_m.y - radius_m)..=square(eye_m.y + radius_m) {
        for column in square(eye_m.x - radius_m)..=square(eye_m.x + radius_m) {
            let [west, south, east, north] = water(stage.island(), column, row);
            if east == 0 {
                continue;
            }
            let origin_m = vec2(column as f32, row as f32) * SQUARE_M - MAP_HALF_M;
            let [low_m, high_m] =
                [[west, south], [east, north]].map(|cell| Vec2::from(cell.map(f32::from)) * CELL_M);
            let middle_m = (origin_m + low_m.midpoint(high_m)).extend(0.0);
            if !view.sees_box(middle_m, ((high_m - low_m) / 2.0).extend(0.0)) {
                continue;
            }
            let corner = |within_m: Vec2| {
                let point_m = (origin_m + within_m).extend(0.0);
                let nearness = max(1.0 - (point_m - eye_m).magnitude() / RANGE_M, 0.0);
                let texels = drift + within_m * (PERIOD_TEXELS / SQUARE_M);
                Vertex {
                    position: sprites.locate(point_m),
                    colour: [0, 0, 0, to_integer(255.0 * OPACITY * nearness)],
                    texel: (texels * 32.0).to_array().map(to_integer),
                    ..Vertex::default()
                }
            };
            let corners =
                [low_m, low_m.with_x(high_m.x), high_m, low_m.with_y(high_m.y)].map(corner);
            if corners.iter().any(|corner| corner.colour[3] > 0) {
                sprites.outline(corners);
            }
        }
    }
}

fn water(island: &Island, column: i32, row: i32) -> Water {
    match (usize::try_from(column), usize::try_from(row)) {
        (Ok(column @ ..SQUARES), Ok(row @ ..SQUARES)) => {
            island.waters.get(row * SQUARES + column).copied().unwrap_or_default()
        }
        _ => OPEN_SEA,
    }
}
