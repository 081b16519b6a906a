//! Covers the height grid with right triangles, small only where the land bends.
//!
//! A triangle splits at the middle of its long side. Each grid point records the error of
//! leaving it out, or any point that depends on it; so two triangles that share a side always
//! agree about splitting it, and chunks of one level meet without gaps.

use updraft_island::{CHUNK_CELLS, MAP_CELLS, cut_rises_eastward};

use crate::grid::Grid;

/// The error that each level may leave: under a pixel from where that level is first drawn.
const TOLERANCE_M: [f32; 6] = [1.2, 1.3, 1.8, 3.2, 6.5, 13.0];
/// An error at the waterline moves the coast, so it counts this many times over.
const SHORE_WEIGHT: f32 = 1.6;

/// A grid point: its column and row.
pub type Point = [usize; 2];
/// Anticlockwise from above, with the right angle last.
pub type Triangle = [Point; 3];

/// The part of the map that a chunk covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// The south-west corner.
    pub origin: Point,
    pub level: u8,
}

impl Square {
    pub fn cells(self) -> usize {
        CHUNK_CELLS << self.level
    }

    /// The north-east corner.
    pub fn far_corner(self) -> Point {
        self.origin.map(|start| start + self.cells())
    }

    /// Every grid point in the square or on its edge.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let ([west, south], [east, north]) = (self.origin, self.far_corner());
        (south..=north).flat_map(move |row| (west..=east).map(move |column| [column, row]))
    }

    /// South-west, south-east, north-west and north-east.
    pub fn quarters(self) -> [Self; 4] {
        let ([column, row], half) = (self.origin, self.cells() / 2);
        [0, 1, 2, 3].map(|quarter| Self {
            origin: [column + (quarter & 1) * half, row + (quarter >> 1) * half],
            level: self.level - 1,
        })
    }

    /// Every square of one level.
    pub fn all(level: u8) -> impl Iterator<Item = Self> {
        let starts = move || (0..MAP_CELLS).step_by(CHUNK_CELLS << level);
        starts()
            .flat_map(move |row| starts().map(move |column| Self { origin: [column, row], level }))
    }
}

pub struct Triangulation {
    errors_m: Grid<f32>,
}

impl Triangulation {
    /// Points for which `is_fixed` holds are all corners of level 0's triangles.
    pub fn new(heights_m: &Grid<f32>, is_fixed: impl Fn(Point) -> bool) -> Self {
        let mut errors_m = Grid::sample(MAP_CELLS, |_| 0.0_f32);
        for half in (0..MAP_CELLS.ilog2()).map(|power| 1 << power) {
            // Middles of sides first, since the middles of squares depend on them.
            for odd_coordinates in [1, 2] {
                let steps = || (0..=MAP_CELLS).step_by(half);
                for point in steps().flat_map(|row| steps().map(move |column| [column, row])) {
                    if point.iter().filter(|&&at| at / half % 2 == 1).count() != odd_coordinates {
                        continue;
                    }
                    let [from, to] = long_side(point, half).map(|end| heights_m[end]);
                    let mut error_m = (heights_m[point] - (from + to) / 2.0).abs();
                    if from.min(to).min(heights_m[point]) < 0.0 {
                        error_m *= SHORE_WEIGHT;
                    }
                    if is_fixed(point) {
                        error_m = error_m.max(TOLERANCE_M[1] * 0.99);
                    }
                    let inherited = dependants(point, half, odd_coordinates == 2);
                    errors_m[point] = inherited.map(|it| errors_m[it]).fold(error_m, f32::max);
                }
            }
        }
        Self { errors_m }
    }

    /// A chunk's triangles, with neighbours mostly together.
    pub fn triangles(&self, square: Square) -> Vec<Triangle> {
        let mut triangles = Vec::new();
        let mut pending = halves(square).to_vec();
        while let Some(triangle) = pending.pop() {
            match self.split(triangle, square.level) {
                Some(halves) => pending.extend(halves),
                None => triangles.push(triangle),
            }
        }
        triangles
    }

    /// Moves every height onto the triangles of a level.
    pub fn flatten(&self, heights_m: &mut Grid<f32>, level: u8) {
        let mut pending: Vec<_> =
            Square::all(level).flat_map(|square| self.triangles(square)).collect();
        while let Some(triangle @ [from, to, _]) = pending.pop() {
            if let Some((middle, halves)) = bisect(triangle, 0) {
                heights_m[middle] = (heights_m[from] + heights_m[to]) / 2.0;
                pending.extend(halves);
            }
        }
    }

    fn split(&self, triangle: Triangle, level: u8) -> Option<[Triangle; 2]> {
        let (middle, halves) = bisect(triangle, level)?;
        (self.errors_m[middle] > TOLERANCE_M[usize::from(level)]).then_some(halves)
    }
}

/// The middle of the long side and the two halves, if the level's grid has that point.
fn bisect([from, to, apex]: Triangle, level: u8) -> Option<(Point, [Triangle; 2])> {
    let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2);
    let longest = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    (longest > 1 << level).then_some((middle, [[apex, from, middle], [to, apex, middle]]))
}

fn halves(square: Square) -> [Triangle; 2] {
    let ([west, south], cells) = (square.origin, square.cells());
    let (east, north) = (west + cells, south + cells);
    if cut_rises_eastward(west / cells, south / cells) {
        [
            [[west, south], [east, north], [west, north]],
            [[east, north], [west, south], [east, south]],
        ]
    } else {
        [
            [[east, south], [west, north], [west, south]],
            [[west, north], [east, south], [east, north]],
        ]
    }
}

/// The ends of the side that `point` is the middle of.
fn long_side([column, row]: Point, half: usize) -> [Point; 2] {
    match (column / half % 2, row / half % 2) {
        (1, 0) => [[column - half, row], [column + half, row]],
        (0, _) => [[column, row - half], [column, row + half]],
        _ if cut_rises_eastward(column / half / 2, row / half / 2) => {
            [[column - half, row - half], [column + half, row + half]]
        }
        _ => [[column + half, row - half], [column - half, row + half]],
    }
}

/// The points that can be added only once `point` has been.
fn dependants(point: Point, half: usize, is_centre: bool) -> impl Iterator<Item = Point> {
    let reach = if is_centre { half } else { half / 2 }.cast_signed();
    let ways = if is_centre {
        [[1, 0], [-1, 0], [0, 1], [0, -1]]
    } else {
        [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    };
    ways.into_iter().filter(move |_| reach > 0).filter_map(move |way: [isize; 2]| {
        let moved = |axis: usize| {
            point[axis].checked_add_signed(way[axis] * reach).filter(|&at| at <= MAP_CELLS)
        };
        Some([moved(0)?, moved(1)?])
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::noise::Noise;

    #[test]
    fn every_level_covers_the_map_without_gaps() {
        let noise = Noise::ridged(1, 900.0, 4);
        let heights_m = Grid::sample(MAP_CELLS, |place_m| (150.0 * noise.at(place_m)).max(-2.0));
        let triangulation = Triangulation::new(&heights_m, |_| false);
        for level in 0..=5 {
            let sides: HashSet<_> = Square::all(level)
                .flat_map(|square| triangulation.triangles(square))
                .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
                .collect();
            for &(from, to) in &sides {
                let on_edge =
                    (0..2).any(|axis| from[axis] == to[axis] && to[axis] % MAP_CELLS == 0);
                assert!(on_edge || sides.contains(&(to, from)), "{from:?} to {to:?} is open");
            }
        }
    }
}
