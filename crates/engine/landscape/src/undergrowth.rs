//! Tufts, bushes and stones near a low camera, where the land's texture is too coarse to show
//! height and speed. Each half of a cell gets a baked patch of them, sheared onto its slope.

use updraft_geometry::{DrawList, Style};
use updraft_island::{
    CELL_M, MAP_CELLS, MAP_HALF_M, UNDERGROWTH_PATCHES, UNDERGROWTH_UNIT_M, cut_rises_eastward,
};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, min, nearest, smoothstep, vec2};
use updraft_rdp::{blend_colour, primitive_colour};

use crate::plot::{CELL_WHOLE_M, MAP_HALF_SQUARES, SQUARE_M};
use crate::sight::{Block, Sides, Sight};
use crate::{Landscape, Wash, material, trees};

const STYLE: Style = Style::DEPTH.union(Style::TEXTURED).union(Style::UNSHADED);
/// Plants grow out of the ground over the last part of their range.
const GROWING_M: f32 = 24.0;
/// They shrink under a camera that is lower than this, or one would be a blur across the screen.
const LOW_M: f32 = 3.0;
/// A wash is felt this far from its middle.
const WASH_M: f32 = 20.0;
/// For each of a cell's levels of light.
const SHADES: [u8; 4] = [0, 150, 205, 255];
/// A ball this large holds half a cell, but for its sharp corners.
const HALF_CELL_RADIUS_M: f32 = 10.0;

/// Nothing grows further from the camera than `range_m`.
#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape, sight: &Sight, range_m: i32) {
    let (island, view) = (landscape.island, landscape.view);
    let cover = island.header.undergrowth.of(island.bytes);
    let (middle_m, reach_m) = view.ball_round(range_m as f32);
    let [columns, rows] = [middle_m.x, middle_m.y].map(|middle_m| {
        let cell = |at_m: f32| nearest::<u16>((at_m + MAP_HALF_M) * (1.0 / CELL_M));
        cell(middle_m - reach_m)..cell(middle_m + reach_m)
    });
    // Cells are first tested at the height of the ground under the camera, which needs no reads.
    let below_m: i32 = nearest(landscape.above_ground_m);
    let from_camera_m = |cell: u16, axis: usize| {
        i32::from(cell) * CELL_WHOLE_M + CELL_WHOLE_M / 2
            - MAP_HALF_SQUARES * SQUARE_M
            - sight.eye_m[axis]
    };
    let mut sower = Sower { landscape, range_m: range_m as f32, light: 0 };
    for row in rows.filter(|&row| usize::from(row) < MAP_CELLS) {
        for column in columns.clone().filter(|&column| usize::from(column) < MAP_CELLS) {
            let centre_m = [from_camera_m(column, 0), from_camera_m(row, 1), -below_m];
            let block = Block { centre_m, half_width_m: CELL_WHOLE_M / 2, half_height_m: 16 };
            if block.distance_m2() < range_m * range_m
                && sight.crossings(&block, Sides::ALL).is_some()
            {
                let index = usize::from(row) * MAP_CELLS + usize::from(column);
                match cover.get(index / 4).map_or(0, |four| four >> (index % 4 * 2) & 3) {
                    0 => {}
                    light => sower.sow(list, column, row, light),
                }
            }
        }
    }
}

/// Which way the plants at a point stand, and how tall: a wash lays them flat, away from itself.
fn up(Wash { centre_m, strength }: Wash, point_m: Vec3) -> Vec3 {
    if strength == 0.0 {
        return Vec3::Z;
    }
    let away_m = point_m.truncate() - centre_m;
    let laid = strength * smoothstep(WASH_M, 0.4 * WASH_M, away_m.magnitude());
    (away_m.direction_or(Vec2::Y) * laid).extend(1.0 - 0.8 * laid)
}

struct Sower<'a> {
    landscape: &'a Landscape<'a>,
    range_m: f32,
    /// The level that the RDP is set for, or 0 before the first patch.
    light: u8,
}

impl Sower<'_> {
    fn sow(&mut self, list: &mut DrawList, column: u16, row: u16, light: u8) {
        let (landscape, island) = (self.landscape, self.landscape.island);
        let corner_m = vec2(column.into(), row.into()) * CELL_M - MAP_HALF_M;
        let (column, row) = (usize::from(column), usize::from(row));
        if trees::is_in_glade(landscape.glades, corner_m + CELL_M / 2.0, 0.7 * CELL_M) {
            return;
        }
        let point_m = |east: bool, north: bool| {
            let height_m = island.height_m(column + usize::from(east), row + usize::from(north));
            (corner_m + vec2(east.into(), north.into()) * CELL_M).extend(height_m)
        };
        let is_cut_eastward = cut_rises_eastward(column, row);
        let ends_m = [point_m(!is_cut_eastward, false), point_m(is_cut_eastward, true)];
        for north in [false, true] {
            let origin_m = point_m(is_cut_eastward != north, north);
            let [first_m, second_m] = ends_m.map(|end_m| end_m - origin_m);
            let middle_m = origin_m + (first_m + second_m) * (1.0 / 3.0);
            let within_m = self.range_m - (middle_m - landscape.view.eye_m()).magnitude();
            let growth =
                min(within_m * (1.0 / GROWING_M), landscape.above_ground_m * (1.0 / LOW_M));
            if growth > 0.15 && landscape.view.sees_ball(middle_m, HALF_CELL_RADIUS_M) {
                if light != self.light {
                    self.shine(list, light);
                }
                let [first, second] = [first_m, second_m].map(|it| it * (1.0 / CELL_M));
                let axes =
                    Mat3::from_cols(first, second, up(landscape.wash, middle_m) * min(growth, 1.0));
                list.transform(&landscape.view.transform(axes * UNDERGROWTH_UNIT_M, origin_m));
                let patch = (column + 2 * row + usize::from(north)) % UNDERGROWTH_PATCHES;
                list.mesh(island.header.undergrowth_patches[patch].of(island.bytes), STYLE);
            }
        }
    }

    fn shine(&mut self, list: &mut DrawList, light: u8) {
        if core::mem::replace(&mut self.light, light) == 0 {
            let island = self.landscape.island;
            list.rdp(&material::UNDERGROWTH);
            list.rdp(&[blend_colour([128; 4])]);
            material::send(
                list,
                island.header.undergrowth_picture.of(island.bytes).into(),
                &trees::LOAD,
            );
        }
        list.rdp(&[primitive_colour(self.landscape.dimmed([SHADES[usize::from(light) % 4]; 3]))]);
    }
}
