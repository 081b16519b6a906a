//! A sweep against the sea, and against the land's triangles cell by cell.

use updraft_island::{CELL_M, HEIGHT_UNIT_M, MAP_CELLS, MAP_HALF_M, cut_rises_eastward};
use updraft_math::{Vec2, Vec3, clamp, lerp, max, min, nearest, to_integer, vec2, vec3};

use super::convex::Contact;
use super::{Sweep, triangle};
use crate::terrain::Terrain;

/// Whether a short move is higher than all the land round it. That is quick to tell, and usual.
pub(super) fn is_well_above(terrain: &Terrain, sweep: &Sweep) -> bool {
    const _: () = assert!(u8::MAX as usize + 1 == MAP_CELLS);
    let (move_m, room_m) = ((sweep.to_m - sweep.from_m).abs(), CELL_M / 2.0 - sweep.radius_m);
    let lowest_m = min(sweep.from_m.z, sweep.to_m.z) - sweep.radius_m;
    let lowest = nearest::<i16>(lowest_m / HEIGHT_UNIT_M - 1.0);
    // The four cells round the nearest point of the grid hold the whole of such a move.
    let [column, row] = [sweep.to_m.x, sweep.to_m.y]
        .map(|at_m| usize::from(nearest::<u8>((at_m + MAP_HALF_M) * (1.0 / CELL_M)).max(1)));
    let is_under = |row: usize| {
        let heights = &terrain.island().heights[row * (MAP_CELLS + 1) + column - 1..][..3];
        heights.iter().all(|height| height.0.get() < lowest)
    };
    move_m.x < room_m && move_m.y < room_m && lowest > 0 && (row - 1..row + 2).all(is_under)
}

pub(super) fn contact(terrain: &Terrain, sweep: &Sweep) -> Contact {
    let sea = with_sea(sweep);
    let [from, to] =
        [sweep.from_m, sweep.to_m].map(|at_m| (at_m.truncate() + MAP_HALF_M) * (1.0 / CELL_M));
    let (mut cell, last) = (cell_of(from), cell_of(to));
    // A ball also reaches into the cells round the one that its centre is over.
    let around =
        if sweep.radius_m > 0.0 { 1 + to_integer::<i32>(sweep.radius_m / CELL_M) } else { 0 };
    let mut entered = 0.0;
    loop {
        let exits = [0, 1].map(|axis| {
            let edge = (cell[axis] + i32::from(last[axis] > cell[axis])) as f32;
            let share = (edge - from[axis]).abs() / ((to[axis] - from[axis]).abs() + 1e-12);
            if cell[axis] == last[axis] { Contact::NEVER.share } else { min(share, 1.0) }
        });
        let axis = usize::from(exits[1] < exits[0]);
        let left = min(exits[axis], 1.0);
        let piece = Piece {
            path_m: [sweep.at_m(entered), sweep.at_m(left)],
            radius_m: sweep.radius_m,
            is_first: entered == 0.0,
        };
        let mut first = Contact::NEVER;
        for row in cell[1] - around..=cell[1] + around {
            for column in cell[0] - around..=cell[0] + around {
                first = first.or_sooner(piece.with_cell(terrain, column, row));
            }
        }
        if first.happens() {
            return sea.or_sooner(Contact { share: lerp(entered, left, first.share), ..first });
        }
        if cell == last || sea.share <= left {
            return sea;
        }
        cell[axis] += (last[axis] - cell[axis]).signum();
        entered = left;
    }
}

/// All that lies beyond an edge of the map is one more column or row.
fn cell_of(cells: Vec2) -> [i32; 2] {
    cells.to_array().map(|cells| to_integer::<i32>(clamp(cells, -1.0, MAP_CELLS as f32) + 1.0) - 1)
}

fn with_sea(sweep: &Sweep) -> Contact {
    let [first_m, last_m] = [sweep.from_m.z, sweep.to_m.z].map(|it| it - sweep.radius_m);
    if min(first_m, last_m) > 0.0 {
        return Contact::NEVER;
    }
    let first_m = max(first_m, 0.0);
    Contact { share: first_m / max(first_m - last_m, 1e-6), normal: Vec3::Z }
}

/// The part of a sweep for which its centre is over one cell.
struct Piece {
    path_m: [Vec3; 2],
    radius_m: f32,
    is_first: bool,
}

impl Piece {
    fn with_cell(&self, terrain: &Terrain, column: i32, row: i32) -> Contact {
        let on_map = |index: i32| usize::try_from(index).ok().filter(|&it| it < MAP_CELLS);
        let (Some(column), Some(row)) = (on_map(column), on_map(row)) else {
            return Contact::NEVER;
        };
        let height_m = |east, north| terrain.island().height_m(column + east, row + north);
        let heights_m = [height_m(0, 0), height_m(1, 0), height_m(1, 1), height_m(0, 1)];
        let lowest_m = min(self.path_m[0].z, self.path_m[1].z) - self.radius_m;
        if heights_m.iter().all(|&height_m| height_m < lowest_m) {
            return Contact::NEVER;
        }
        self.with_triangles(terrain, [column, row], heights_m)
    }

    /// The heights go anticlockwise from the south-west.
    #[cold]
    fn with_triangles(&self, terrain: &Terrain, cell: [usize; 2], heights_m: [f32; 4]) -> Contact {
        let [from_m, _] = self.path_m;
        if self.is_first
            && from_m.z <= terrain.height_m(from_m.truncate())
            && terrain.vault(from_m).is_none()
        {
            return Contact { share: 0.0, normal: Vec3::Z };
        }
        if terrain.island().is_hole(cell) {
            return Contact::NEVER;
        }
        let origin_m = vec2(cell[0] as f32, cell[1] as f32) * CELL_M - MAP_HALF_M;
        let path_m = self.path_m.map(|at_m| at_m - origin_m.extend(0.0));
        let corner_m = |index: usize| {
            let (east, north) = (matches!(index % 4, 1 | 2), index % 4 >= 2);
            vec3(f32::from(east) * CELL_M, f32::from(north) * CELL_M, heights_m[index % 4])
        };
        let cut = usize::from(!cut_rises_eastward(cell[0], cell[1]));
        [cut, cut + 2].into_iter().fold(Contact::NEVER, |first, start| {
            let corners_m = [corner_m(start), corner_m(start + 1), corner_m(start + 2)];
            first.or_sooner(triangle::contact(&corners_m, path_m, self.radius_m))
        })
    }
}
