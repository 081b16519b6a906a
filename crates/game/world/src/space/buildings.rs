//! Finding the few of an island's solids that are near.

use updraft_island::{PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Vec3, max, min};

use crate::structure::Structure;

/// The indices of those that may come within `radius_m` of a path. They are baked from west to east.
pub(super) fn near(
    solids: &[Solid],
    [from_m, to_m]: [Vec3; 2],
    radius_m: f32,
) -> impl Iterator<Item = usize> {
    let span = |axis: usize, reach_m: f32| {
        let (from_m, to_m) = (from_m[axis], to_m[axis]);
        [min(from_m, to_m) - reach_m, max(from_m, to_m) + reach_m].map(|it| it / PROP_UNIT_M)
    };
    let ([west, east], [south, north]) =
        (span(0, SOLID_REACH_M + radius_m), span(1, SOLID_REACH_M + radius_m));
    let [low, high] = span(2, radius_m);
    let centre = |solid: &Solid, axis: usize| f32::from(solid.centre[axis].get());
    let first = solids.partition_point(|solid| centre(solid, 0) < west);
    let is_near = move |solid: &Solid| {
        let half = f32::from(solid.half_size[2].get());
        (low - half..=high + half).contains(&centre(solid, 2))
            && (south..=north).contains(&centre(solid, 1))
    };
    (first..)
        .zip(&solids[first..])
        .take_while(move |(_, solid)| centre(solid, 0) <= east)
        .filter_map(move |(index, solid)| is_near(solid).then_some(index))
}

/// Whether a ball overlaps any.
pub(super) fn overlap(solids: &[Solid], centre_m: Vec3, radius_m: f32) -> bool {
    near(solids, [centre_m; 2], radius_m)
        .any(|index| Structure::of_building(&solids[index]).overlaps(centre_m, radius_m))
}
