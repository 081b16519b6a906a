//! How a model gives way when it is drawn bent: each corner moves along z by a share of the bend.

use serde::Deserialize;
use updraft_formats::scenery::WHOLE_BEND;
use updraft_math::{lerp, round_to_integer};

use super::mesh::Corner;
use super::shape::Axis;
use crate::value::{Several, Within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bend {
    along: Axis,
    /// Each is a place along the axis and the share there, in rising order of place.
    shares: Several<(Within<-120, 120>, Within<-1, 1>)>,
}

impl Bend {
    /// The corner with its share, which runs straight between the places and is level beyond them.
    pub fn weigh(&self, corner: Corner) -> Corner {
        let at_m = corner.position_m[self.along as usize];
        let mut share = self.shares.0[0].1.0;
        for pair in self.shares.0.windows(2).filter(|pair| at_m > pair[0].0.0) {
            let [(from_m, from), (to_m, to)] = [pair[0], pair[1]].map(|it| (it.0.0, it.1.0));
            share =
                if at_m < to_m { lerp(from, to, (at_m - from_m) / (to_m - from_m)) } else { to };
        }
        Corner { morph: round_to_integer(share * WHOLE_BEND), ..corner }
    }
}

#[cfg(test)]
mod tests {
    use updraft_math::Vec3;

    use super::*;

    #[test]
    fn shares_run_straight_between_their_places_and_are_level_beyond() {
        let bend: Bend = toml::from_str("along = 'y'\nshares = [[0, 0], [1, 1], [3, -1]]").unwrap();
        let morph = |y_m| bend.weigh(Corner::new(Vec3::Y * y_m, Vec3::Z, Vec3::ONE)).morph;
        assert_eq!([-5.0, 0.25, 1.0, 2.0, 3.0, 9.0].map(morph), [0, 32, 127, 0, -127, -127]);
    }
}
