//! Trees: one triangle each, turned to the camera, with its point in the ground.
//!
//! There are hundreds, so this works in whole numbers.

use updraft_geometry::{DrawList, Stamps, Style};
use updraft_island::{PROP_UNIT_M, Sky, TREE_LAYOUT, Tree};
use updraft_math::{Vec2, Vec3, nearest, sqrt};
use updraft_rdp::{Edge, SYNC_PIPE, Tile, blend_colour, environment_colour};

use crate::plot::{Grove, SQUARE_M};
use crate::sight::{Sight, dot};
use crate::sprites::standing_axes;
use crate::survey::Survey;
use crate::{Glade, Landscape, material};

const UNITS_PER_M: i32 = 32;
/// Those units in one of a tree's own.
const UNITS_PER_PROP_UNIT: i32 = 4;
const _: () = assert!(UNITS_PER_PROP_UNIT as f32 == UNITS_PER_M as f32 * PROP_UNIT_M);

/// A tree can show when the point this far up it is this far outside the picture.
const MIDDLE_M: i32 = 9;
const MARGIN_M: i32 = 12;
/// A tree stands this far back from a glade.
const MARGIN_ROUND_GLADE_M: f32 = 10.0;
/// Positions must fit 16 bits.
pub const GREATEST_RANGE_M: i32 = 960;
/// Only one tree in this many of a grove, the tallest, stands in the outer part of the range. Those
/// swell to half as large again, so that a far wood still has crowns and a ragged skyline.
const TREES_TO_AN_ELDER: usize = 3;
const MOST_SWELLING: i32 = 128;
/// The farthest are left out once there are this many, for the sake of the list and the RSP.
const MOST_TREES: u32 = 600;

const STYLE: Style = Style::DEPTH.union(Style::TEXTURED).union(Style::FLAT);
pub const LOAD: [u64; 4] = material::commands(Tile {
    index: 0,
    format: TREE_LAYOUT.0,
    start_word: 0,
    size: TREE_LAYOUT.1,
    edge: Edge::Clamp,
    shift: 0,
});

/// The triangle's corners, in tree heights right and up from the foot, and their texels.
const CORNERS: [([f32; 2], [i16; 2]); 3] =
    [corner(0.0, -0.32), corner(0.74, 1.0), corner(-0.74, 1.0)];

#[expect(clippy::cast_possible_truncation, reason = "evaluated while compiling")]
const fn corner(right: f32, up: f32) -> ([f32; 2], [i16; 2]) {
    let side = (TREE_LAYOUT.1[0] - 1) as f32 * 32.0;
    ([right, up], [((right + 0.5) * side) as i16, ((1.0 - up) * side) as i16])
}

/// Sets the transform and the material.
fn begin(list: &mut DrawList, landscape: &Landscape, sight: &Sight) -> Stamps {
    let origin_m = Vec3::from(sight.eye_m.map(|part| part as f32));
    list.transform(&landscape.view.scaled(Vec3::splat(1.0 / UNITS_PER_M as f32), origin_m));
    list.rdp(&material::FOLIAGE);
    list.rdp(&[blend_colour([128; 4]), environment_colour(landscape.dimmed([0; 3]))]);
    if landscape.outlook.sky != Sky::Clear {
        // Weather is thick enough to hide trees, and leaves them no shadows to stand in.
        list.rdp(&material::HAZY_FOLIAGE);
        list.rdp(&[environment_colour(landscape.haze())]);
    }
    let [right, up] = standing_axes(landscape.view).map(|axis| axis * UNITS_PER_PROP_UNIT as f32);
    Stamps::new(CORNERS.map(|([across, along], texel)| (right * across + up * along, texel)))
}

/// Whether a place is in a glade, or within a margin of one.
pub fn is_in_glade(glades: &[Glade], place_m: Vec2, margin_m: f32) -> bool {
    glades.iter().any(|glade| {
        let reach_m = glade.radius_m + margin_m;
        glade.centre_m.distance_squared(place_m) < reach_m * reach_m
    })
}

#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape, sight: &Sight, survey: &Survey) {
    if survey.groves.is_empty() {
        return;
    }
    let stamps = begin(list, landscape, sight);
    let range_m2 = survey.tree_range_m.pow(2);
    let (elders, others) =
        (Rank::new(range_m2, MOST_SWELLING), Rank::new(survey.wood_range_m.pow(2), 0));
    let clarity = landscape.clarity();
    let (island, glades) = (landscape.island, landscape.glades);
    let trees = island.trees();
    let style = if landscape.outlook.sky == Sky::Clear { STYLE } else { STYLE | Style::HAZED };
    let near_m2 = (nearest::<i32>(survey.near_trees_m) + MIDDLE_M).pow(2);
    let nearing = 256.0 / survey.near_trees_m;
    let mut planter = Planter { sight, glades, stamps, style, clarity, near_m2, nearing, count: 0 };

    for (species, picture) in island.header.tree_pictures.iter().enumerate() {
        let mut is_loaded = false;
        for grove in survey.groves.iter().rev().filter(|it| it.species >> species & 1 != 0) {
            if !core::mem::replace(&mut is_loaded, true) {
                material::send(list, picture.of(island.bytes).into(), &LOAD);
            }
            let chunk = landscape.chunk(grove.chunk);
            let counts = chunk.tree_counts.iter().map(|&count| usize::from(count));
            let start = (0, chunk.first_tree.get() as usize);
            let (first, end) =
                counts.take(species + 1).fold(start, |it, count| (it.1, it.1 + count));
            if planter.count < MOST_TREES {
                let split = first + (end - first + 1) / TREES_TO_AN_ELDER;
                if split != first {
                    let tallest = trees.get(first..split).unwrap_or_default();
                    planter.plant(list, grove, tallest, &elders);
                }
                if grove.distance_m2 < others.range_m2 {
                    planter.plant(list, grove, trees.get(split..end).unwrap_or_default(), &others);
                }
            }
        }
        list.stamps(&mut planter.stamps, style);
    }
    list.rdp(&[SYNC_PIPE, environment_colour(landscape.haze())]);
}

/// How the size of some trees follows their distance.
struct Rank {
    range_m2: i32,
    /// A tree's share of its size out of 256, for each 2²⁰ square metres within the range.
    growth: i32,
    /// What is added to that share for each 2²⁰ square metres from the camera, and at the most.
    swelling: i32,
    most_swelling: i32,
}

impl Rank {
    /// Trees grow out of the ground over the last part of the range.
    fn new(range_m2: i32, most_swelling: i32) -> Self {
        let over = |share: i32, span_m2: i32| (share << 20) / span_m2.max(1 << 12);
        let (growth, swelling) = (over(256, range_m2 / 3), over(most_swelling, range_m2 / 3));
        Self { range_m2, growth, swelling, most_swelling }
    }

    /// A tree's share of its size out of 256, within the range.
    fn share(&self, distance_m2: i32) -> i32 {
        let swollen = ((distance_m2 * self.swelling) >> 20).min(self.most_swelling);
        (((self.range_m2 - distance_m2) * self.growth) >> 20).min(256 + swollen)
    }
}

struct Planter<'a> {
    sight: &'a Sight,
    glades: &'a [Glade],
    stamps: Stamps,
    style: Style,
    clarity: u16,
    /// Within this a tree may have shrunk, by so much out of 256 for each metre nearer.
    near_m2: i32,
    nearing: f32,
    count: u32,
}

impl Planter<'_> {
    #[inline(never)]
    fn plant(&mut self, list: &mut DrawList, grove: &Grove, trees: &[Tree], rank: &Rank) {
        let [west_m, south_m] = grove.square.centre_m(self.sight).map(|it| it - SQUARE_M / 2);
        let eye_height = self.sight.eye_m[2] * UNITS_PER_M;
        for tree in trees {
            let foot = i32::from(tree.foot.get()) * UNITS_PER_PROP_UNIT - eye_height;
            let (x_m, y_m) =
                (west_m + i32::from(tree.place_m[0]), south_m + i32::from(tree.place_m[1]));
            let middle_m = [x_m, y_m, (foot >> UNITS_PER_M.ilog2()) + MIDDLE_M];
            let distance_m2 = dot(middle_m, middle_m);
            if distance_m2 >= rank.range_m2 || !self.sight.sees(middle_m, MARGIN_M, grove.sides) {
                continue;
            }
            let place_m =
                || [x_m + self.sight.eye_m[0], y_m + self.sight.eye_m[1]].map(|it| it as f32);
            if !self.glades.is_empty()
                && is_in_glade(self.glades, place_m().into(), MARGIN_ROUND_GLADE_M)
            {
                continue;
            }
            let grown = if distance_m2 < self.near_m2 {
                self.shrunk([x_m * UNITS_PER_M, y_m * UNITS_PER_M, foot]).min(256)
            } else {
                rank.share(distance_m2)
            };
            let size = (i32::from(tree.size) * grown) >> 8;
            let position = [x_m * UNITS_PER_M, y_m * UNITS_PER_M, foot].map(low_half);
            let [light, _] = (u16::from(tree.light) * self.clarity).to_be_bytes();
            self.stamps.add(position, size.to_le_bytes()[0], light);
            self.count += 1;
            if self.stamps.is_full() {
                list.stamps(&mut self.stamps, self.style);
            }
        }
    }

    /// From the camera's exact place, or the size would change in steps.
    #[cold]
    fn shrunk(&self, foot: [i32; 3]) -> i32 {
        let away_m = Vec3::from(foot.map(|it| it as f32)) / UNITS_PER_M as f32 - self.sight.rest_m;
        nearest(sqrt(away_m.length_squared()) * self.nearing)
    }
}

/// A tree within range is well within 16 bits of the camera.
fn low_half(value: i32) -> i16 {
    let [.., high, low] = value.to_be_bytes();
    i16::from_be_bytes([high, low])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_elder_swells_and_sinks_by_small_steps_at_any_range() {
        for range_m in [150, 430, 960] {
            let rank = Rank::new(range_m * range_m, MOST_SWELLING);
            let share = |distance_m: i32| rank.share(distance_m * distance_m);
            assert_eq!((share(0), share(range_m * 2 / 3), share(range_m)), (256, 384, 0));
            assert!((0..range_m).all(|it| (share(it) - share(it + 1)).abs() <= 2000 / range_m));
        }
    }
}
