//! Finding the few of an island's solids that are near.

use updraft_island::{PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Vec3, max, min, nearest};

use crate::structure::Structure;

/// The indices of the solids that may come within some distance of a path.
pub(super) struct Near<'a> {
    solids: &'a [Solid],
    next: usize,
    /// The path's bounds on each axis, in the solids' own units, which are quicker to compare.
    spans: [[i32; 2]; 3],
}

impl<'a> Near<'a> {
    pub fn new(solids: &'a [Solid], [from_m, to_m]: [Vec3; 2], radius_m: f32) -> Self {
        let spans = [0, 1, 2].map(|axis| {
            let (from_m, to_m) = (from_m[axis], to_m[axis]);
            [units(min(from_m, to_m) - radius_m) - 1, units(max(from_m, to_m) + radius_m) + 1]
        });
        // They are baked from west to east.
        let west = spans[0][0] - units(SOLID_REACH_M);
        let next = solids.partition_point(|it| i32::from(it.centre[0].get()) < west);
        Self { solids, next, spans }
    }
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let [[west, east], [south, north], [low, high]] = self.spans;
        loop {
            let solid = self.solids.get(self.next)?;
            let [x, y, z] = solid.centre.map(|it| i32::from(it.get()));
            if x > east + units(SOLID_REACH_M) {
                return None;
            }
            self.next += 1;
            let [right, forward, up] = solid.half_size.map(|it| i32::from(it.get()));
            // Whichever way it is turned, no corner is further out than this.
            let reach = right + forward;
            if (low - up..=high + up).contains(&z)
                && (south - reach..=north + reach).contains(&y)
                && (west - reach..=east + reach).contains(&x)
            {
                return Some(self.next - 1);
            }
        }
    }
}

fn units(metres: f32) -> i32 {
    nearest::<i16>(metres / PROP_UNIT_M).into()
}

/// Whether a ball overlaps any.
pub(super) fn overlap(solids: &[Solid], centre_m: Vec3, radius_m: f32) -> bool {
    Near::new(solids, [centre_m; 2], radius_m)
        .any(|index| Structure::of_building(&solids[index]).overlaps(centre_m, radius_m))
}
