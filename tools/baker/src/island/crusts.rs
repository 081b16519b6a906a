//! Where lava and ice lie, for craft to touch. It follows the paint, spot for spot.

use updraft_island::{CRUST_SPOTS, Crust, MAP_CRUSTS, MAP_HALF_M, SPOT_M};
use updraft_math::{Vec2, vec2};

/// The crusts that hold every spot whose middle `is_covered`.
pub fn survey(is_covered: impl Fn(Vec2) -> bool) -> Vec<Crust> {
    let crust = |square: u16| {
        let [west, south] = [usize::from(square) % MAP_CRUSTS, usize::from(square) / MAP_CRUSTS];
        let middle_m = |column: usize, row: usize| {
            let spots =
                vec2((west * CRUST_SPOTS + column) as f32, (south * CRUST_SPOTS + row) as f32);
            (spots + 0.5) * SPOT_M - MAP_HALF_M
        };
        let rows: [u32; CRUST_SPOTS] = std::array::from_fn(|row| {
            (0..CRUST_SPOTS)
                .map(|column| u32::from(is_covered(middle_m(column, row))) << column)
                .sum()
        });
        (rows != [0; CRUST_SPOTS])
            .then(|| Crust { square: square.into(), rows: rows.map(Into::into) })
    };
    (0..).take(MAP_CRUSTS * MAP_CRUSTS).filter_map(crust).collect()
}
