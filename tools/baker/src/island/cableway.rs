//! Pylons, and the cables that cars run on.

use updraft_island::Finish;
use updraft_math::{Magnitude, Vec3, atan2, to_integer, vec3};

use super::land::Land;
use super::props::Site;
use super::recipe::Cableway;
use crate::model::Piece;
use crate::model::shape::{Pattern, cuboid, rod};

pub const HALF_GAUGE_M: f32 = 6.0;
/// The share of a span that its cables sag by.
const SAG: f32 = 0.04;
/// A longer face would vanish with the chunk that holds its middle.
const LENGTH_M: f32 = 60.0;
const CAR_DROP_M: f32 = 11.0;
const CABLE: Vec3 = vec3(0.16, 0.17, 0.22);

/// The point that is a share of the way along a cable between two tops.
fn hang_m([from_m, to_m]: [Vec3; 2], share: f32) -> Vec3 {
    let length_m = (to_m - from_m).truncate().magnitude();
    from_m.lerp(to_m, share) - Vec3::Z * (4.0 * SAG * length_m * share * (1.0 - share))
}

/// The line between the two cables, from the first pylon to the last.
pub fn line_m(cableway: &Cableway, land: &Land) -> Vec<Vec3> {
    let top_m = |pylon_m: Vec3| land.surface_m(pylon_m.truncate()) + Vec3::Z * pylon_m.z;
    let tops_m: Vec<_> = cableway.pylons_m.points_m().into_iter().map(top_m).collect();
    let shares = || (0..16_u8).map(|it| f32::from(it) / 16.0);
    let spans =
        tops_m.windows(2).flat_map(|it| shares().map(|share| hang_m([it[0], it[1]], share)));
    spans.chain(tops_m.last().copied()).collect()
}

/// Each span's pieces, along y from its first pylon, and where that is.
pub fn build(cableway: &Cableway, land: &Land) -> Result<Vec<(Vec<Piece>, Site)>, String> {
    let pylons_m = cableway.pylons_m.points_m();
    if pylons_m.len() < 2 || pylons_m.iter().any(|it| !(15.0..=120.0).contains(&it.z)) {
        return Err("a cableway needs two or more pylons, each from 15 to 120 m tall".into());
    }
    let paint = cableway.colour.0;
    let span = |(number, ends_m): (usize, &[Vec3])| {
        let (start_m, way_m) = (ends_m[0].truncate(), (ends_m[1] - ends_m[0]).truncate());
        let length_m = way_m.magnitude();
        if !(40.0..=900.0).contains(&length_m) {
            return Err(format!(
                "pylons {number} and {} must be from 40 to 900 m apart",
                number + 1
            ));
        }
        let ground_m = |share: f32| land.surface_m(start_m + way_m * share).z;
        let [from_m, to_m] = [(0, 0.0), (1, 1.0)]
            .map(|(end, share)| vec3(0.0, length_m * share, ground_m(share) + ends_m[end].z));
        let cable_m =
            |side: f32, share: f32| hang_m([from_m, to_m], share) + Vec3::X * (side * HALF_GAUGE_M);
        let shares = (0..=32_u8).map(|it| f32::from(it) / 32.0);
        let short_m = shares.map(|it| ground_m(it) + CAR_DROP_M - cable_m(0.0, it).z);
        let short_m = short_m.fold(0.0, f32::max).ceil();
        if short_m > 0.0 {
            return Err(format!(
                "the cars after pylon {number} need {short_m} m more to clear the land"
            ));
        }

        let mut pieces = Vec::new();
        let mut add = |faces, is_solid, last_level| {
            pieces.push(Piece { faces, is_solid, last_level, finish: Finish::Paint });
        };
        let is_last = number + 1 == pylons_m.len();
        for (top_m, pylon_m) in [from_m, to_m].iter().zip(ends_m).take(1 + usize::from(is_last)) {
            let mut beam = |low_m, high_m| {
                add(cuboid(*top_m + low_m, *top_m + high_m, paint, Pattern::Blank), true, 2);
            };
            beam(vec3(-1.8, -1.8, -pylon_m.z - 4.0), vec3(1.8, 1.8, 0.0));
            beam(vec3(-HALF_GAUGE_M - 2.0, -1.5, 0.0), vec3(HALF_GAUGE_M + 2.0, 1.5, 3.0));
        }
        let lengths = (length_m / LENGTH_M).ceil();
        for side in [-1.0, 1.0] {
            for joint in (0..to_integer::<u8>(lengths)).map(f32::from) {
                let [near_m, far_m] = [joint, joint + 1.0].map(|it| cable_m(side, it / lengths));
                add(rod(near_m, far_m, 0.7, CABLE), false, 1);
            }
        }
        Ok((pieces, Site::new(start_m.extend(0.0), atan2(-way_m.x, way_m.y))))
    };
    (1..).zip(pylons_m.windows(2)).map(span).collect()
}
