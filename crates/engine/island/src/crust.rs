//! Lava and ice.

use updraft_math::{Vec2, to_integer};
use zerocopy::big_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::MAP_HALF_M;

/// The side of one spot of a [`Crust`], which is that of a texel of the finest land.
pub const SPOT_M: f32 = 5.0;
/// Spots along each side of a [`Crust`].
pub const CRUST_SPOTS: usize = 32;
/// Crusts along each side of the map.
pub const MAP_CRUSTS: usize = 32;

/// Where lava or ice lies within one square of the map. Squares with none have no crust.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Crust {
    /// Which square, counting in rows of [`MAP_CRUSTS`] from the south-west.
    pub square: U16,
    /// A bit for each spot, in rows from the south, with the lowest bit at the west.
    pub rows: [U32; CRUST_SPOTS],
}

impl Crust {
    /// Whether any of an island's crusts covers a place.
    #[inline(never)]
    pub fn covers(crusts: &[Self], place_m: Vec2) -> bool {
        let spots = ((place_m + MAP_HALF_M) * (1.0 / SPOT_M)).to_array();
        let on_map = |spots: &f32| (0.0..(MAP_CRUSTS * CRUST_SPOTS) as f32).contains(spots);
        if !spots.iter().all(on_map) {
            return false;
        }
        let [column, row] = spots.map(to_integer::<usize>);
        let square = row / CRUST_SPOTS * MAP_CRUSTS + column / CRUST_SPOTS;
        let found = crusts.binary_search_by_key(&square, |crust| crust.square.get().into());
        found.is_ok_and(|at| {
            crusts[at].rows[row % CRUST_SPOTS].get() >> (column % CRUST_SPOTS) & 1 != 0
        })
    }
}
