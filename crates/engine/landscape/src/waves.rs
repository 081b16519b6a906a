//! Moving crests on the sea near the camera, over shallows and deep water alike.

use updraft_geometry::{DrawList, Style, Vertex};
use updraft_island::LandTexture;
use updraft_island::{CHUNK_CELLS, Island, MAP_CELLS, Water};
use updraft_math::{Vec2, nearest, sqrt, to_integer, vec2};
use updraft_rdp::{Edge, Tile};

use crate::plot::{CELL_WHOLE_M, MAP_HALF_SQUARES, SQUARE_M};
use crate::sight::{Block, Offset, Sides, Sight, dot};
use crate::sprites::Sprites;
use crate::survey::ALL_WATER;
use crate::{Landscape, material};

/// The crests have faded out at this distance, before they would shimmer.
const RANGE_M: i32 = 420;
/// A square within this is drawn in sixteen pieces.
const NEAR_M: i32 = 24;
const UNITS_PER_M: i32 = 32;
const SQUARES: usize = MAP_CELLS / CHUNK_CELLS;
/// Both tiles repeat within this many texels, and so within a square.
const PERIOD_TEXELS: i32 = 128;
const DRIFT_TEXELS_PER_S: Vec2 = vec2(0.8, 2.2);
/// The swell slides the other way, in quarter texels.
const SWELL_PER_S: f32 = 11.0;
const OPACITY: f32 = 0.95;

const RIPPLES: Tile = material::tile(LandTexture::Waves.layout(), Edge::Repeat);
const SWELL: Tile = Tile { index: 1, shift: 1, ..RIPPLES };

/// No water is in view nearer ahead than `water_from_m`.
#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape, sight: &Sight, water_from_m: i32) {
    let [eye_x_m, eye_y_m, height_m] = sight.eye_m;
    if !landscape.detail.has_waves() || height_m.max(water_from_m) >= RANGE_M {
        return;
    }
    list.rdp(&material::WAVES);
    list.rdp(&[updraft_rdp::primitive_colour(
        landscape.dimmed(landscape.island.header.climate.crest),
    )]);
    material::load(list, landscape.art.texture(LandTexture::Waves), RIPPLES);
    let slide = u16::try_from(to_integer::<u32>(landscape.time_s * SWELL_PER_S) % 256).unwrap_or(0);
    list.rdp(&[SWELL.describe()[0], SWELL.slide([0, slide])]);
    let mut sprites =
        Sprites::new(list, landscape.view, (32_768 / UNITS_PER_M) as f32, Style::TEXTURED);

    // In 32nds of a texel.
    let drift = (DRIFT_TEXELS_PER_S * (32.0 * landscape.time_s)).to_array();
    let drift = drift.map(|it| to_integer::<i32>(it) & (32 * PERIOD_TEXELS - 1));
    let (middle_m, reach_m) = landscape.view.ball_round(RANGE_M as f32);
    let squares = |middle_m: f32| {
        let square = |at_m: f32| nearest::<i32>(at_m * (1.0 / SQUARE_M as f32) - 0.5);
        square(middle_m - reach_m) + MAP_HALF_SQUARES
            ..=square(middle_m + reach_m) + MAP_HALF_SQUARES
    };
    let columns = squares(middle_m.x);
    for row in squares(middle_m.y) {
        for column in columns.clone() {
            let [west, south, east, north] = water(landscape.island, column, row).map(i32::from);
            let point_m = |across: i32, along: i32| {
                let x_m = (column - MAP_HALF_SQUARES) * SQUARE_M + across * CELL_WHOLE_M - eye_x_m;
                let y_m = (row - MAP_HALF_SQUARES) * SQUARE_M + along * CELL_WHOLE_M - eye_y_m;
                [x_m, y_m, -height_m]
            };
            let block =
                Block { centre_m: point_m(4, 4), half_width_m: SQUARE_M / 2, half_height_m: 0 };
            if east == 0 || block.distance_m2() >= RANGE_M * RANGE_M {
                continue;
            }
            let Some(sides) = sight.crossings(&block, Sides::ALL) else { continue };
            // Texels lose their precision on a triangle whose corners differ greatly in distance.
            let cells = if block.distance_m2() < NEAR_M * NEAR_M { 2 } else { 8 };
            let pieces = |from: i32, to: i32| {
                (from / cells..(to + cells - 1) / cells)
                    .map(move |piece| [from.max(piece * cells), to.min((piece + 1) * cells)])
            };
            for [south, north] in pieces(south, north) {
                for [west, east] in pieces(west, east) {
                    let cells = [[west, south], [east, south], [east, north], [west, north]];
                    let middle_m = point_m((west + east) / 2, (south + north) / 2);
                    if sight.sees(
                        middle_m,
                        3 * CELL_WHOLE_M * (east - west).max(north - south) / 2,
                        sides,
                    ) {
                        let corner =
                            |cell: [i32; 2]| corner(point_m(cell[0], cell[1]), cell, drift);
                        let corners = cells.map(corner);
                        if corners.iter().any(|corner| corner.colour[3] > 0) {
                            sprites.outline(&corners);
                        }
                    }
                }
            }
        }
    }
}

fn corner(point_m: Offset, cell: [i32; 2], drift: [i32; 2]) -> Vertex {
    let narrow = |number: i32| i16::try_from(number).unwrap_or_default();
    let fade = sqrt(dot(point_m, point_m) as f32) * (255.0 * OPACITY / RANGE_M as f32);
    let cell_texels = (32 * PERIOD_TEXELS) >> CHUNK_CELLS.ilog2();
    Vertex {
        position: point_m.map(|part| narrow(part * UNITS_PER_M)),
        colour: [0, 0, 0, nearest(255.0 * OPACITY - fade)],
        texel: [0, 1].map(|axis| narrow(drift[axis] + cell[axis] * cell_texels)),
        ..Vertex::default()
    }
}

fn water(island: &Island, column: i32, row: i32) -> Water {
    match (usize::try_from(column), usize::try_from(row)) {
        (Ok(column @ ..SQUARES), Ok(row @ ..SQUARES)) => {
            island.waters.get(row * SQUARES + column).copied().unwrap_or_default()
        }
        _ => ALL_WATER,
    }
}
