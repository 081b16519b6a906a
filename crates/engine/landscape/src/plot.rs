//! Squares of the map, and what a survey says of each that is to be drawn.

use updraft_island::{CELL_M, CHUNK_CELLS, HEIGHT_UNIT_M, MAP_HALF_M};

use crate::blend::Stage;
use crate::sight::{Block, Sides, Sight};

/// The width of a chunk of level 0.
pub const SQUARE_M: i32 = 160;
/// The same from the map's corner to its centre.
pub const MAP_HALF_SQUARES: i32 = 16;
/// The width of a cell of level 0.
pub const CELL_WHOLE_M: i32 = SQUARE_M >> CHUNK_CELLS.ilog2();
const HEIGHT_UNITS_PER_M: i32 = 16;
const _: () = assert!(
    SQUARE_M as f32 == CHUNK_CELLS as f32 * CELL_M
        && (MAP_HALF_SQUARES * SQUARE_M) as f32 == MAP_HALF_M
        && HEIGHT_UNITS_PER_M as f32 * HEIGHT_UNIT_M == 1.0
);

/// Where a chunk lies.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Square {
    /// Its south-west corner, in chunks of level 0 from the map's.
    pub column: u8,
    pub row: u8,
    pub level: u8,
}

impl Square {
    /// The middle, from the camera.
    #[inline]
    pub fn centre_m(self, sight: &Sight) -> [i32; 2] {
        let from_corner = |squares: u8| (i32::from(squares) - MAP_HALF_SQUARES) * SQUARE_M;
        let [x, y, _] = sight.eye_m.map(|eye_m| self.half_width_m() - eye_m);
        [from_corner(self.column) + x, from_corner(self.row) + y]
    }

    #[inline]
    pub fn half_width_m(self) -> i32 {
        (SQUARE_M / 2) << self.level
    }

    /// The box between two baked heights.
    #[inline]
    pub fn block(self, sight: &Sight, lowest: i16, highest: i16) -> Block {
        let ([x, y], shift) = (self.centre_m(sight), HEIGHT_UNITS_PER_M.ilog2() + 1);
        let (lowest, highest) = (i32::from(lowest), i32::from(highest));
        Block {
            centre_m: [x, y, ((highest + lowest) >> shift) - sight.eye_m[2]],
            half_width_m: self.half_width_m(),
            half_height_m: (highest - lowest) >> shift,
        }
    }

    /// Its neighbour to the east, west, north or south, if that is on the map.
    #[inline]
    pub fn beside(self, axis: usize, is_onward: bool) -> Option<Self> {
        let (mut corner, side) = ([self.column, self.row], 1 << self.level);
        let moved = if is_onward { corner[axis] + side } else { corner[axis].wrapping_sub(side) };
        corner[axis] = moved;
        let [column, row] = corner;
        (i32::from(moved) < 2 * MAP_HALF_SQUARES).then_some(Self { column, row, ..self })
    }

    #[inline]
    pub fn quarter(self, quarter: u8) -> Self {
        let level = self.level - 1;
        let [column, row] = [quarter & 1, quarter >> 1].map(|step| step << level);
        Self { column: self.column + column, row: self.row + row, level }
    }
}

/// A chunk to draw.
#[derive(Clone, Copy)]
pub struct Plot {
    /// An index into the island's.
    pub chunk: u16,
    pub square: Square,
    /// A copy of the chunk's, whose own has left the cache by the time that it is drawn.
    pub contents: u8,
    /// One bit for each skirt that may be needed.
    pub skirts: u8,
    /// What it does in a change of level, if one is under way.
    pub role: Role,
    /// Of its texture and its parts.
    pub address: u32,
    /// The square of the distance to its nearest point.
    pub distance_m2: i32,
}

/// What a plot does in [a change of level](crate::blend).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// There is no change.
    Still,
    /// A quarter, part of the way from the coarse chunk's shape to its own.
    Quarter(Stage),
    /// The coarse chunk, fading over its quarters.
    Veil(Stage),
}

/// A chunk of level 0 whose trees may be in view.
#[derive(Clone, Copy)]
pub struct Grove {
    pub chunk: u16,
    pub square: Square,
    pub species: u8,
    /// Those that its trees may lie beyond.
    pub sides: Sides,
    /// The square of the distance to its nearest point.
    pub distance_m2: i32,
}
