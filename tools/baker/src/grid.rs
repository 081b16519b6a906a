//! A square of samples that covers the map.

use std::ops::{Add, Index, IndexMut, Mul};

use updraft_island::MAP_HALF_M;
use updraft_math::{Vec2, round_to_integer, to_integer, vec2};

/// Samples at the corners of `cells` by `cells` squares, indexed by column and row.
#[derive(Clone)]
pub struct Grid<T> {
    cells: usize,
    samples: Vec<T>,
}

impl<T: Copy + Send> Grid<T> {
    /// Samples a function of the place on the map, on every core.
    pub fn sample(cells: usize, at: impl Fn(Vec2) -> T + Sync) -> Self {
        use rayon::prelude::*;
        let side = cells + 1;
        let place = |index: usize| place_m(cells, index % side, index / side);
        Self { cells, samples: (0..side * side).into_par_iter().map(|it| at(place(it))).collect() }
    }

    pub fn spacing_m(&self) -> f32 {
        Self::spacing_for_m(self.cells)
    }

    pub fn spacing_for_m(cells: usize) -> f32 {
        2.0 * MAP_HALF_M / cells as f32
    }

    /// Where a sample lies.
    pub fn place_m(&self, [column, row]: [usize; 2]) -> Vec2 {
        place_m(self.cells, column, row)
    }

    /// The column and the row of the sample that is nearest to a place.
    pub fn nearest(&self, place_m: Vec2) -> [usize; 2] {
        self.locate(place_m).to_array().map(round_to_integer)
    }

    pub fn samples(&self) -> &[T] {
        &self.samples
    }

    /// Changes every sample within a square of the map.
    pub fn edit(&mut self, centre_m: Vec2, reach_m: f32, mut change: impl FnMut(Vec2, &mut T)) {
        let (low, high) = (self.locate(centre_m - reach_m), self.locate(centre_m + reach_m));
        for row in to_integer(low.y)..=to_integer::<usize>(high.y) + 1 {
            for column in to_integer(low.x)..=to_integer::<usize>(high.x) + 1 {
                change(place_m(self.cells, column, row), &mut self[[column, row]]);
            }
        }
    }

    /// A place in cells, held inside the last cell.
    fn locate(&self, place_m: Vec2) -> Vec2 {
        let cells = (place_m + MAP_HALF_M) / self.spacing_m();
        cells.clamp(Vec2::ZERO, Vec2::splat(self.cells as f32 - 1e-3))
    }
}

impl<T: Copy + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// The value between samples.
    pub fn at(&self, place_m: Vec2) -> T {
        let cells = self.locate(place_m);
        let (column, row): (usize, usize) = (to_integer(cells.x), to_integer(cells.y));
        let (east, north) = (cells.x - column as f32, cells.y - row as f32);
        let along = |row| self[[column, row]] * (1.0 - east) + self[[column + 1, row]] * east;
        along(row) * (1.0 - north) + along(row + 1) * north
    }

    /// The grid with half as many cells each way, filtered so that nothing aliases.
    pub fn halved(&self) -> Self {
        let reach_m = self.spacing_m() / 2.0;
        Self::sample(self.cells / 2, |place_m| {
            let tap = |east, north| self.at(place_m + vec2(east, north) * reach_m);
            (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25
        })
    }
}

impl Grid<f32> {
    /// The rise per metre eastward and northward, measured over twice `reach_m`.
    pub fn slope(&self, place_m: Vec2, reach_m: f32) -> Vec2 {
        let rise = |way: Vec2| self.at(place_m + way * reach_m) - self.at(place_m - way * reach_m);
        vec2(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * reach_m)
    }
}

fn place_m(cells: usize, column: usize, row: usize) -> Vec2 {
    vec2(column as f32, row as f32) * (2.0 * MAP_HALF_M / cells as f32) - MAP_HALF_M
}

impl<T> Index<[usize; 2]> for Grid<T> {
    type Output = T;

    fn index(&self, [column, row]: [usize; 2]) -> &T {
        &self.samples[row * (self.cells + 1) + column]
    }
}

impl<T> IndexMut<[usize; 2]> for Grid<T> {
    fn index_mut(&mut self, [column, row]: [usize; 2]) -> &mut T {
        &mut self.samples[row * (self.cells + 1) + column]
    }
}
