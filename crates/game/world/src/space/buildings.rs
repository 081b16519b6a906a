//! Finding the few of an island's solids that are near.

use updraft_island::{PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Vec3, max, min, nearest};

use crate::structure::Structure;

/// The indices of the solids that may come within some distance of a path.
pub(super) struct Near<'a> {
    solids: &'a [Solid],
    next: usize,
    /// On each axis, in the solids' own units, which are quicker to compare than metres. On the map
    /// they bound a solid's centre, and in height any part of it.
    spans: [[i32; 2]; 3],
}

impl<'a> Near<'a> {
    pub fn new(solids: &'a [Solid], [from_m, to_m]: [Vec3; 2], radius_m: f32) -> Self {
        let units = |metres: f32| i32::from(nearest::<i16>(metres / PROP_UNIT_M));
        let spans = [0, 1, 2].map(|axis| {
            let reach_m = PROP_UNIT_M + radius_m + if axis < 2 { SOLID_REACH_M } else { 0.0 };
            let (from_m, to_m) = (from_m[axis], to_m[axis]);
            [units(min(from_m, to_m) - reach_m), units(max(from_m, to_m) + reach_m)]
        });
        // They are baked from west to east.
        let next = solids.partition_point(|it| i32::from(it.centre[0].get()) < spans[0][0]);
        Self { solids, next, spans }
    }
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let [[_, east], [south, north], [low, high]] = self.spans;
        loop {
            let solid = self.solids.get(self.next)?;
            let [x, y, z] = solid.centre.map(|it| i32::from(it.get()));
            let half = i32::from(solid.half_size[2].get());
            if x > east {
                return None;
            }
            self.next += 1;
            if z + half >= low && z - half <= high && (south..=north).contains(&y) {
                return Some(self.next - 1);
            }
        }
    }
}

/// Whether a ball overlaps any.
pub(super) fn overlap(solids: &[Solid], centre_m: Vec3, radius_m: f32) -> bool {
    Near::new(solids, [centre_m; 2], radius_m)
        .any(|index| Structure::of_building(&solids[index]).overlaps(centre_m, radius_m))
}
