//! Where the trees stand.

use std::collections::HashSet;

use updraft_island::{CELL_M, MAP_CELLS, MAP_HALF_M};
use updraft_math::{Vec3, lerp, smoothstep, to_integer, vec2};

use super::cover::Cover;
use super::land::Land;
use super::life::Cast;
use super::patches::Kind;
use super::props::Props;
use crate::noise::chance;

/// At most one tree stands in each square of this side.
const SPACING_M: f32 = 20.0;

/// In the order of the island's tree pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Species {
    Oak,
    Pine,
    Palm,
}

pub struct Tree {
    pub species: Species,
    pub foot_m: Vec3,
    pub height_m: f32,
    /// From 0 to 1, to tell it from its neighbours.
    pub whim: f32,
}

pub fn plant(seed: i32, land: &Land, cover: &Cover, props: &Props, cast: &Cast) -> Vec<Tree> {
    let clearings_m = cast.clearings_m();
    let squares: i32 = to_integer(2.0 * MAP_HALF_M / SPACING_M);
    let tree = |square: [i32; 2]| {
        let pick = |what: i32| chance(seed * 8 + what, square);
        let corner = vec2(square[0] as f32, square[1] as f32);
        let place_m = (corner + 0.1 + 0.8 * vec2(pick(0), pick(1))) * SPACING_M - MAP_HALF_M;
        let (height_m, steepness) = (cover.heights_m.at(place_m), cover.steepness(place_m));
        if height_m < 1.8 || steepness > 0.9 {
            return None;
        }
        let (trees, patch) = (&cover.recipe.trees, cover.patches.kind(place_m));
        let is_shore = height_m < 4.3 && steepness < 0.12;
        let usual_m = trees.usual_height_m(height_m);
        let likelihood = match (patch, cover.field(place_m)) {
            (Some(Kind::Grove), _) if steepness < 0.4 => 0.5,
            (Some(Kind::Terraces), _) => 0.05,
            (Some(_), _) => 0.0,
            (None, Some(field)) => 0.55 * smoothstep(8.0, 5.0, field.inset_m),
            (None, None) if is_shore => 0.45 * (1.0 + trees.woods.0).min(1.0).powi(2),
            (None, None) => {
                lerp(trees.scattered.0, 0.8, cover.wood(place_m))
                    * smoothstep(420.0, 300.0, usual_m)
            }
        };
        let is_clear = || {
            let gardens = props.gardens.iter().map(|garden| &garden.plot);
            let mut built = props.blocks.iter().chain(&props.yards).chain(gardens);
            cover.relief.beyond_level_ground_m(place_m) > 0.0
                && cover.off_ways_m(place_m) > 8.0
                && clearings_m.iter().all(|it| it.truncate().distance(place_m) > it.z)
                && built.all(|block| block.distance_m(place_m) > 5.0)
        };
        (pick(2) < likelihood && is_clear()).then(|| Tree {
            species: match usual_m + 120.0 * pick(3) {
                _ if is_shore || patch == Some(Kind::Grove) => Species::Palm,
                ..170.0 => Species::Oak,
                _ => Species::Pine,
            },
            foot_m: land.surface_m(place_m),
            height_m: lerp(11.0, 17.5, pick(4)),
            whim: pick(5),
        })
    };
    let in_gardens = props.gardens.iter().filter_map(|garden| {
        Some(Tree {
            species: Species::Oak,
            foot_m: land.surface_m(garden.tree_m()?),
            height_m: lerp(6.5, 9.5, garden.whim(5)),
            whim: garden.whim(6),
        })
    });
    (0..squares)
        .flat_map(|row| (0..squares).map(move |column| [column, row]))
        .filter_map(tree)
        .chain(in_gardens)
        .collect()
}

/// See [`updraft_island::Header::woods`]. A tree is in a wood if at least three others stand round it.
pub fn woods(trees: &[Tree]) -> Vec<u8> {
    let cell = |tree: &Tree| {
        ((tree.foot_m.truncate() + MAP_HALF_M) / CELL_M).to_array().map(to_integer::<usize>)
    };
    let cells: HashSet<_> = trees.iter().map(cell).collect();
    let mut bits = vec![0; MAP_CELLS * MAP_CELLS / 8];
    for &[column, row] in &cells {
        let round = (0..9).map(|it| [column + it % 3, row + it / 3].map(|it| it.wrapping_sub(1)));
        if round.filter(|it| cells.contains(it)).count() > 3 {
            let index = row * MAP_CELLS + column;
            bits[index / 8] |= 1 << (index % 8);
        }
    }
    bits
}
