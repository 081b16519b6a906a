//! Where a cave meets the land.
//!
//! A mouth lies square to the height grid. The land is level before it, and rises over the roof in one
//! row of cells, of which those that the cave passes through are left out.

use updraft_island::{CELL_M, MAP_HALF_M};
use updraft_math::{Magnitude, Vec2, Vec3, to_integer, vec2};

/// The lip is this far before the row that is left out.
pub const LIP_M: f32 = 8.0;
/// The land is raised to this far above a roof, which leaves room for the error of its triangles.
pub const ROOF_M: f32 = 12.0;
/// The ground before a mouth is level for this far.
pub const APRON_M: f32 = 40.0;
/// It is this far below the floor, or this far under the sea.
const STEP_M: f32 = 0.5;
const DEPTH_M: f32 = 3.0;
/// The cutting rises at these gradients to its sides, behind the crag, and beyond a dry apron.
const SIDE_RISE: f32 = 1.3;
const BACK_RISE: f32 = 1.8;
pub const FRONT_RISE: f32 = 0.12;
/// It widens by this much for each metre out.
const FLARE: f32 = 0.4;
/// No land is cut further off than this, and from half as far the cutting steepens to end there.
pub const CUTTING_M: f32 = 320.0;
/// The bank that carries the apron falls at this gradient.
const BANK_FALL: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Mouth {
    /// The middle of the front edge of the cells that are left out, at the height of the floor.
    pub origin_m: Vec3,
    /// North, south, east or west.
    pub inward: Vec2,
    /// Half the width of those cells.
    pub half_gap_m: f32,
    /// From the floor to the land behind them.
    pub wall_m: f32,
}

impl Mouth {
    /// The nearest that the grid allows to one at a place, whose cave leads on to `next_m`.
    pub fn new(at_m: Vec3, next_m: Vec3, half_width_m: f32, height_m: f32) -> Self {
        let way_m = (next_m - at_m).truncate();
        let inward = match way_m.x.abs() > way_m.y.abs() {
            true => Vec2::X * way_m.x.signum(),
            false => Vec2::Y * way_m.y.signum(),
        };
        let half_gap_m = (2.0 * (half_width_m + 1.0) / CELL_M).ceil() * CELL_M / 2.0;
        let corner_m = at_m.truncate() + inward * LIP_M + inward.perp() * half_gap_m;
        let place_m = (corner_m / CELL_M).round() * CELL_M - inward.perp() * half_gap_m;
        Self { origin_m: place_m.extend(at_m.z), inward, half_gap_m, wall_m: height_m + ROOF_M }
    }

    /// A place as metres to the right of one who goes in, and metres in.
    pub fn to_local(self, place_m: Vec2) -> Vec2 {
        let offset_m = place_m - self.origin_m.truncate();
        vec2(offset_m.perp_dot(self.inward), offset_m.dot(self.inward))
    }

    /// The inverse, with a height above the floor.
    pub fn to_world(self, local_m: Vec3) -> Vec3 {
        let level_m = self.inward * local_m.y - self.inward.perp() * local_m.x;
        self.origin_m + level_m.extend(local_m.z)
    }

    pub fn is_wet(&self) -> bool {
        self.origin_m.z == 0.0
    }

    /// The height of land that was `height_m`, once it is cut and filled for this mouth.
    pub fn opened_m(&self, place_m: Vec2, height_m: f32) -> f32 {
        let local_m = self.to_local(place_m);
        if local_m.magnitude() > CUTTING_M {
            return height_m;
        }
        let (aside_m, in_m) = (local_m.x.abs() - self.half_gap_m, local_m.y);
        let level_m = self.origin_m.z - if self.is_wet() { DEPTH_M } else { STEP_M };
        let most_m = level_m
            + (self.origin_m.z + self.wall_m - level_m) * (in_m / CELL_M).clamp(0.0, 1.0)
            + BACK_RISE * (in_m - CELL_M).max(0.0)
            + if self.is_wet() { 0.0 } else { FRONT_RISE * (-in_m - APRON_M).max(0.0) }
            + SIDE_RISE * (aside_m - FLARE * (-in_m).max(0.0)).max(0.0)
            + 0.02 * (local_m.magnitude() - CUTTING_M / 2.0).max(0.0).powi(2);
        let beyond_m = vec2(aside_m - CELL_M, (in_m + APRON_M / 2.0).abs() - APRON_M / 2.0);
        let least_m = level_m - BANK_FALL * beyond_m.max(Vec2::ZERO).magnitude();
        // The land must reach the back of the crag.
        let behind_m = vec2(aside_m - CELL_M, in_m - 2.0 * CELL_M).max(Vec2::ZERO).magnitude();
        let wall_m = self.origin_m.z + self.wall_m
            - BANK_FALL * behind_m
            - 2.0 * BACK_RISE * (CELL_M - in_m).max(0.0);
        height_m.max(least_m).max(wall_m).min(most_m)
    }

    /// How far a place is from the apron and the crag; negative on them.
    pub fn beyond_m(&self, place_m: Vec2) -> f32 {
        let half_m = vec2(self.half_gap_m + CELL_M, APRON_M) + 1.0;
        (self.to_local(place_m).abs() - half_m).max_element()
    }

    /// Whether a place is in a cell that is left out.
    pub fn is_hole(&self, place_m: Vec2) -> bool {
        let local_m = self.to_local(place_m);
        local_m.x.abs() < self.half_gap_m && (0.0..CELL_M).contains(&local_m.y)
    }

    /// The column and the row of each of those cells.
    pub fn holes(&self) -> impl Iterator<Item = [u8; 2]> {
        (0..to_integer::<u8>(2.0 * self.half_gap_m / CELL_M + 0.5)).map(|cell| {
            let right_m = (f32::from(cell) + 0.5) * CELL_M - self.half_gap_m;
            let middle_m = self.to_world(Vec3::new(right_m, CELL_M / 2.0, 0.0)).truncate();
            ((middle_m + MAP_HALF_M) / CELL_M).to_array().map(to_integer)
        })
    }
}
