//! Trees: one triangle each, turned to the camera, with its point in the ground.
//!
//! There are hundreds, so this works in whole numbers.

use updraft_formats::island::{CELL_M, CHUNK_CELLS, MAP_HALF_M, PROP_UNIT_M, Tree};
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_math::{Vec3, to_integer};
use updraft_rdp::Edge;

use super::sprites::{Sprites, standing_axes};
use super::survey::Survey;
use super::{Stage, material};

const UNITS_PER_M: i32 = 32;
/// Shapes' units in one of a tree's own.
const UNITS_PER_PROP_UNIT: i32 = 4;
const _: () = assert!(UNITS_PER_PROP_UNIT as f32 == UNITS_PER_M as f32 * PROP_UNIT_M);

const CELL_UNITS: i32 = 20 * UNITS_PER_M;
const _: () = assert!(CELL_UNITS as f32 == CELL_M * UNITS_PER_M as f32);

/// Nearer than this, a tree would be a blur across the screen.
const NEAREST_M: i32 = 10;
/// A tree can show when its foot is this far outside the picture.
const MARGIN_M: i32 = 14;
/// In a wood at treetop height, the further trees shrink away once the nearer cover this much.
const MOST_PIXELS: i32 = 18_000;
const PIXELS_PER_UNIT_AT_1_M: i32 = 8;

/// The triangle's corners, in tree heights right and up from the foot, and their texels.
const CORNERS: [([f32; 2], [i16; 2]); 3] =
    [corner(0.0, -0.32), corner(0.74, 1.0), corner(-0.74, 1.0)];

#[expect(clippy::cast_possible_truncation, reason = "evaluated while compiling")]
const fn corner(right: f32, up: f32) -> ([f32; 2], [i16; 2]) {
    let side = (Texture::Oak.layout().1[0] - 1) as f32 * 32.0;
    ([right, up], [((right + 0.5) * side) as i16, ((1.0 - up) * side) as i16])
}

pub fn draw(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    let (island, view) = (stage.island(), stage.view);
    // Trees grow out of the ground over the last part of the range in which chunks have them.
    let range_m: i32 = to_integer(stage.split_widths() * 2.0 * CHUNK_CELLS as f32 * CELL_M);
    let growth = (256 << 16) / (range_m * range_m * 2 / 5);
    let [right, up] = standing_axes(view);
    let fixed = |vector: Vec3| (vector * 256.0).to_array().map(to_integer::<i32>);
    let offsets = CORNERS.map(|([across, along], _)| fixed(right * across + up * along));
    let (forward, across) = (fixed(view.forward()), fixed(view.right()));
    let spread: i32 = to_integer(view.half_size().x * 256.0);

    // Shapes are placed from the whole metre that the camera is in.
    let [eye_x_m, eye_y_m, eye_z_m] = view.eye_m().to_array().map(to_integer::<i32>);
    let map_corner =
        [eye_x_m, eye_y_m].map(|it| (-to_integer::<i32>(MAP_HALF_M) - it) * UNITS_PER_M);
    let mut pixels_left = MOST_PIXELS;

    list.rdp(&material::FOLIAGE);
    list.rdp(&[updraft_rdp::blend_colour([128; 4])]);
    let style = Style::DEPTH | Style::TEXTURED;
    let mut sprites = Sprites::new(list, stage, (32_768 / UNITS_PER_M) as f32, style);
    for (species, texture) in Texture::TREES.into_iter().enumerate() {
        let mut is_loaded = false;
        for plot in survey.near.iter().rev().filter(|plot| plot.square.level == 0) {
            let span = plot.chunk.trees[species];
            if span.is_empty() {
                continue;
            }
            let trees: &[Tree] = span.records(island.bytes).unwrap_or_default();
            if !core::mem::replace(&mut is_loaded, true) {
                let tile = material::tile(texture, Edge::Clamp);
                material::load(sprites.list(), stage.scenery, texture, tile);
            }
            let [west, south] = [0, 1]
                .map(|axis| map_corner[axis] + i32::from(plot.square.origin[axis]) * CELL_UNITS);
            for tree in trees {
                let foot = [
                    west + i32::from(tree.place_m[0]) * UNITS_PER_M,
                    south + i32::from(tree.place_m[1]) * UNITS_PER_M,
                    i32::from(tree.foot.get()) * UNITS_PER_PROP_UNIT - eye_z_m * UNITS_PER_M,
                ];
                let ahead_m = dot(foot, forward) / (256 * UNITS_PER_M);
                let aside_m = dot(foot, across) / (256 * UNITS_PER_M);
                if ahead_m < NEAREST_M || aside_m.abs() * 256 > ahead_m * spread + MARGIN_M * 256 {
                    continue;
                }
                let away_m = foot.map(|part| part >> UNITS_PER_M.ilog2());
                let inside = range_m * range_m - dot(away_m, away_m);
                let grown = ((inside.max(0) * growth) >> 16).min(pixels_left / 32).min(256);
                if grown <= 0 {
                    continue;
                }
                let size = (i32::from(tree.size) * UNITS_PER_PROP_UNIT * grown) >> 8;
                let height_pixels = (size * PIXELS_PER_UNIT_AT_1_M / ahead_m).min(240);
                pixels_left -= height_pixels * height_pixels;
                sprites.outline::<3>(core::array::from_fn(|corner| Vertex {
                    position: core::array::from_fn(|axis| {
                        low_half(foot[axis] + ((offsets[corner][axis] * size) >> 8))
                    }),
                    colour: [tree.light; 4],
                    texel: CORNERS[corner].1,
                    normal: [0; 3],
                }));
            }
        }
    }
}

fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A tree within range is well within 16 bits of the camera.
fn low_half(value: i32) -> i16 {
    let [.., high, low] = value.to_be_bytes();
    i16::from_be_bytes([high, low])
}
