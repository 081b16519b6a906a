//! A stone quay along the shore that is nearest to a village.

use std::f32::consts::TAU;

use updraft_island::Finish;
use updraft_math::{Magnitude, Vec2, Vec3, sin_cos, to_integer};

use super::land::Land;
use super::props::Block;
use super::recipe::Village;
use crate::model::Piece;
use crate::model::shape::{Pattern, panel};

/// It runs for up to this many lengths each way.
const LENGTHS: usize = 4;
const LENGTH_M: f32 = 20.0;
/// It is too low to be worth hitting, so it is not solid.
const DECK_M: f32 = 1.8;
/// Its wall stands this far out from the waterline, and its deck meets the land this far in.
const OUT_M: f32 = 5.0;
const IN_M: f32 = 7.0;
/// A shore that is higher than this behind the deck is a cliff, and has no quay.
const HIGHEST_M: f32 = 5.0;

/// A place on the waterline, and the way inland from it.
type Post = (Vec2, Vec2);

/// The quay in world axes and the paving behind it, or nothing for a village with no low shore.
pub fn build(village: &Village, colour: Vec3, land: &Land) -> Option<(Piece, Vec<Block>)> {
    let centre_m = village.centre_m.get();
    let ring = |radius_m: u16| {
        let ways = (0..64_u8).map(|step| Vec2::from(sin_cos(TAU * f32::from(step) / 64.0)));
        ways.map(move |way| centre_m + way * f32::from(radius_m))
    };
    let mut places_m = (0..to_integer(village.radius_m.0 * 1.2)).step_by(5).flat_map(ring);
    let middle = post(places_m.find(|&it| land.heights_m.at(it) < 0.0)?, land)?;
    let walk = |way: f32| {
        let next = move |&(place_m, inland): &Post| {
            post(place_m + inland.perp() * way * LENGTH_M, land)
                .filter(|next| next.1.dot(inland) > 0.7)
        };
        std::iter::successors(Some(middle), next).take(LENGTHS + 1)
    };
    // From left to right, as seen from the water.
    let mut posts: Vec<_> = walk(1.0).skip(1).collect();
    posts.reverse();
    posts.extend(walk(-1.0));

    let section = |&(place_m, inland): &Post| {
        let (edge_m, back_m) = (place_m - inland * OUT_M, land.surface_m(place_m + inland * IN_M));
        let ramp_m = land.surface_m(place_m + inland * 2.0 * IN_M) - Vec3::Z * 0.3;
        [edge_m.extend(-1.5), edge_m.extend(DECK_M), back_m.with_z(back_m.z.max(DECK_M)), ramp_m]
    };
    let sections: Vec<_> = posts.iter().map(section).collect();
    let mut faces = Vec::new();
    for &[left, right] in sections.array_windows() {
        for (band, shade) in [0.8, 1.0, 0.92].into_iter().enumerate() {
            let outline = [left[band], right[band], right[band + 1], left[band + 1]];
            faces.extend(panel(outline, colour * shade, Pattern::Masonry));
        }
    }
    let [&[a, b, c, d], .., &last] = sections.iter().collect::<Vec<_>>()[..] else { return None };
    faces.extend(panel([a, b, c, d], colour * 0.8, Pattern::Masonry));
    faces.extend(panel([3, 2, 1, 0].map(|it| last[it]), colour * 0.8, Pattern::Masonry));
    let paving = |&(place_m, inland): &Post| Block {
        centre_m: land.surface_m(place_m + inland * 2.0 * IN_M),
        half_size_m: Vec2::splat(0.55 * LENGTH_M).extend(0.0),
        forward: inland,
    };
    let piece = Piece { faces, is_solid: false, last_level: 1, finish: Finish::Masonry };
    Some((piece, posts.iter().map(paving).collect()))
}

/// The waterline near a place, if the shore is low there.
fn post(near_m: Vec2, land: &Land) -> Option<Post> {
    let inland = land.heights_m.slope(near_m, 1.5 * LENGTH_M).direction_or(Vec2::ZERO);
    let places_m = (-20..=20_i8).map(|metres| near_m + inland * f32::from(metres));
    let mut places_m = places_m.skip_while(|&it| land.heights_m.at(it) >= 0.0);
    let place_m = places_m.find(|&it| land.heights_m.at(it) >= 0.0)?;
    (land.heights_m.at(place_m + inland * IN_M) < HIGHEST_M).then_some((place_m, inland))
}
