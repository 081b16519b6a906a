//! What far hills hide. They leave no depth to ask, so this walks the height grid.

use updraft_island::{CELL_M, Island, MAP_CELLS, MAP_HALF_M};
use updraft_math::{Vec2, Vec3, max, nearest, sqrt};

use crate::Landscape;

const SAMPLES: u8 = 5;

/// The height at the grid point nearest to a place, unless that is off the map.
#[inline]
pub fn height_near_m(island: &Island, place_m: Vec2) -> Option<f32> {
    let [column, row] = ((place_m + MAP_HALF_M) * (1.0 / CELL_M)).to_array().map(nearest::<usize>);
    (column.max(row) <= MAP_CELLS).then(|| island.height_m(column, row))
}

impl Landscape<'_> {
    /// Whether no far hill stands between the camera and a point.
    #[inline]
    pub fn has_sight_of(&self, point_m: Vec3) -> bool {
        point_m.z > self.hidden_below_m(point_m.truncate())
    }

    /// All the land within this of the camera is near land.
    pub(crate) fn depth_range_m(&self) -> f32 {
        self.depth_range_m.get()
    }

    /// The height up to which far hills hide whatever stands at a place.
    pub fn hidden_below_m(&self, place_m: Vec2) -> f32 {
        let (eye_m, island) = (self.view.eye_m(), self.island);
        let way_m = place_m - eye_m.truncate();
        let depth_range_m = self.depth_range_m();
        if way_m.length_squared() <= depth_range_m * depth_range_m {
            return f32::MIN;
        }
        // Shares of the way, from where land stops having depth.
        let mut share = depth_range_m / sqrt(max(way_m.length_squared(), 1.0));
        let step = (1.0 - share) * (1.0 / f32::from(SAMPLES));
        let (eye, way) = ((eye_m.truncate() + MAP_HALF_M) * (1.0 / CELL_M), way_m * (1.0 / CELL_M));
        // The steepest rise so far, as a fraction: dividing is slow.
        let (mut rise_m, mut run) = (-1e4, 1.0);
        for _ in 0..SAMPLES {
            // The height at the nearest grid point will do, at a tenth of the cost.
            let [column, row] = (eye + way * share).to_array().map(nearest::<usize>);
            if column.max(row) <= MAP_CELLS {
                let above_m = island.height_m(column, row) - eye_m.z;
                if above_m * run > rise_m * share {
                    (rise_m, run) = (above_m, share);
                }
            }
            share += step;
        }
        eye_m.z + rise_m / max(run, 1e-3)
    }
}
