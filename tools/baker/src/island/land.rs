//! The height grid that craft collide with, and its triangles.

use updraft_island::{
    CELL_M, CHUNK_CELLS, HEIGHT_UNIT_M, Height, MAP_CELLS, MAP_HALF_M, ROOT_LEVEL, Water,
    morph_step_m,
};
use updraft_math::{Vec2, Vec3, round_to_integer, vec2};

use super::relief::Relief;
use super::triangulation::{Point, Square, Triangulation};
use crate::grid::Grid;

/// Water is drawn as level ground this far down, under the waves.
const SEA_BED_M: f32 = -1.5;
/// A building that a coarser level leaves out grows from this far under the ground.
const BURIAL_M: f32 = 0.5;

pub struct Land {
    pub heights_m: Grid<f32>,
    pub triangulation: Triangulation,
    /// For each level, the heights of the next coarser one's triangles.
    coarser_m: Vec<Grid<f32>>,
}

impl Land {
    pub fn new(relief: &Relief) -> Self {
        let mut heights_m = Grid::sample(MAP_CELLS, |place_m| {
            (relief.height_m(place_m).max(SEA_BED_M) / HEIGHT_UNIT_M).round() * HEIGHT_UNIT_M
        });
        let is_fixed = |point| {
            relief.must_be_level(place_m(point)) || relief.beyond_mouths_m(place_m(point)) <= 0.0
        };
        let triangulation = Triangulation::new(&heights_m, is_fixed);
        // What is drawn near a craft is then what it collides with.
        triangulation.flatten(&mut heights_m, 0);
        let coarsened = |level| {
            let mut coarse_m = heights_m.clone();
            triangulation.flatten(&mut coarse_m, level);
            coarse_m
        };
        let coarser_m =
            (0..=ROOT_LEVEL).map(|level| coarsened(ROOT_LEVEL.min(level + 1))).collect();
        Self { heights_m, triangulation, coarser_m }
    }

    /// The morph that takes a corner of a level's triangles onto the next coarser level's.
    pub fn morph(&self, point: Point, level: u8) -> i8 {
        let rise_m = self.coarser_m[usize::from(level)][point] - self.heights_m[point];
        round_to_integer(rise_m / morph_step_m(level))
    }

    /// The morph that sinks a corner of a building into the next coarser level's ground.
    pub fn burial(&self, corner_m: Vec3, level: u8) -> i8 {
        let ground_m = self.coarser_m[usize::from(level)].at(corner_m.truncate()) - BURIAL_M;
        round_to_integer((ground_m - corner_m.z).min(0.0) / morph_step_m(level))
    }

    /// The point on the land or the sea at a place.
    pub fn surface_m(&self, place_m: Vec2) -> Vec3 {
        place_m.extend(self.heights_m.at(place_m).max(0.0))
    }

    /// A corner of the land's triangles.
    pub fn point_m(&self, point: Point) -> Vec3 {
        place_m(point).extend(self.heights_m[point])
    }

    /// Where the waves are drawn.
    pub fn waters(&self) -> Vec<Water> {
        let water = |square: Square| {
            let wet = square.points().filter(|&point| self.heights_m[point] < 0.0);
            // The shore lies somewhere in the cells round each wet point.
            let edges = |axis: usize| {
                let cells = wet.clone().map(|point| point[axis] - square.origin[axis]);
                Some([cells.clone().min()?.saturating_sub(1), (cells.max()? + 1).min(CHUNK_CELLS)])
            };
            let ([west, east], [south, north]) = edges(0).zip(edges(1)).unwrap_or_default();
            [west, south, east, north].map(|cell| u8::try_from(cell).unwrap_or_default())
        };
        Square::all(0).map(water).collect()
    }

    pub fn baked_heights(&self) -> Vec<Height> {
        self.heights_m.samples().iter().map(|&it| Height(bake_height(it).into())).collect()
    }
}

pub fn bake_height(height_m: f32) -> i16 {
    round_to_integer(height_m / HEIGHT_UNIT_M)
}

pub fn place_m([column, row]: Point) -> Vec2 {
    vec2(column as f32, row as f32) * CELL_M - MAP_HALF_M
}
