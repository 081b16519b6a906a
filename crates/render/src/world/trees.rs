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

/// Within this, a tree shrinks as the camera nears it, or it would be a blur across the screen
/// that costs the RDP milliseconds.
const NEAR_M: i32 = 40;
/// A tree can show when its foot is this far outside the picture.
const MARGIN_M: i32 = 14;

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
    // The inward normals of the picture's left and right edges.
    let sides =
        [1.0, -1.0].map(|way| fixed(view.right() * way + view.forward() * view.half_size().x));

    // Shapes are placed from the whole metre that the camera is in.
    let [eye_x_m, eye_y_m, eye_z_m] = view.eye_m().to_array().map(to_integer::<i32>);
    let map_corner =
        [eye_x_m, eye_y_m].map(|it| (-to_integer::<i32>(MAP_HALF_M) - it) * UNITS_PER_M);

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
                let away_m = foot.map(|part| part >> UNITS_PER_M.ilog2());
                let inside = range_m * range_m - dot(away_m, away_m);
                if inside <= 0 || sides.iter().any(|&side| dot(away_m, side) < -MARGIN_M * 256) {
                    continue;
                }
                let mut grown = ((inside * growth) >> 16).min(256);
                if inside > range_m * range_m - NEAR_M * NEAR_M {
                    // In finer units, or the size would change in steps.
                    grown = grown.min(dot(foot, foot).isqrt() * 256 / (NEAR_M * UNITS_PER_M));
                }
                let size = (i32::from(tree.size) * UNITS_PER_PROP_UNIT * grown) >> 8;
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
