//! Tufts, bushes or stones: which cells have them, and the patches that those are covered with.

use std::f32::consts::PI;

use fastrand::Rng;
use updraft_geometry::{Vertex, bake_mesh};
use updraft_island::{CELL_M, MAP_CELLS, TREE_LAYOUT, UNDERGROWTH_PATCHES, UNDERGROWTH_UNIT_M};
use updraft_math::{Vec2, lerp, nearest, sin_cos, to_integer, vec2};

use super::cover::Cover;
use super::land::{Land, place_m};
use super::light::Light;
use super::patches::Kind;
use super::props::Props;

/// From a cell's middle, a little short of its corners.
const REACH_M: f32 = 0.6 * CELL_M;
/// The heights of the plants in each of a patch's clumps.
const CLUMPS_M: [&[f32]; 6] =
    [&[1.7, 1.0, 0.8], &[1.3, 0.9, 0.7], &[1.2, 0.8], &[1.1, 0.7], &[1.0], &[0.9]];
const CLUMP_RADIUS_M: f32 = 1.6;
/// A plant is two crossed triangles. These are their corners in plant heights right and up: the
/// top that they share, and the ends of a base that lies a little in the ground.
const TOP: Vec2 = vec2(0.0, 1.25);
const BASE: [Vec2; 2] = [vec2(-0.75, -0.08), vec2(0.75, -0.08)];

/// See [`updraft_island::Header::undergrowth_patches`].
pub fn patches(seed: u64) -> [Vec<u8>; UNDERGROWTH_PATCHES] {
    let random = &mut Rng::with_seed(seed);
    std::array::from_fn(|_| {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for clump in CLUMPS_M {
            // Folding a square in two fills the triangle evenly.
            let share = vec2(random.f32(), random.f32());
            let share = if share.element_sum() > 1.0 { 1.0 - share } else { share };
            let middle_m = CLUMP_RADIUS_M + share * (CELL_M - 4.0 * CLUMP_RADIUS_M);
            for height_m in clump {
                let foot_m =
                    middle_m + (2.0 * vec2(random.f32(), random.f32()) - 1.0) * CLUMP_RADIUS_M;
                let top = u16::try_from(vertices.len()).expect("a patch is small");
                let (height_m, turn_rad) =
                    (height_m * lerp(0.85, 1.15, random.f32()), PI * random.f32());
                vertices.extend(plant(foot_m, height_m, turn_rad));
                triangles.extend([[top, top + 1, top + 2], [top, top + 3, top + 4]]);
            }
        }
        bake_mesh(&vertices, &triangles)
    })
}

fn plant(foot_m: Vec2, height_m: f32, turn_rad: f32) -> [Vertex; 5] {
    let (way, side) = (Vec2::from(sin_cos(turn_rad)), f32::from(TREE_LAYOUT.1[0] - 1) * 32.0);
    let [left, right] = BASE;
    [(TOP, way), (left, way), (right, way), (left, way.perp()), (right, way.perp())].map(
        |(corner, way)| {
            let point_m = (foot_m + way * (corner.x * height_m)).extend(corner.y * height_m);
            Vertex {
                position: (point_m / UNDERGROWTH_UNIT_M).to_array().map(nearest),
                texel: [corner.x + 0.5, 1.0 - corner.y].map(|share| nearest(share * side)),
                ..Vertex::default()
            }
        },
    )
}

/// See [`updraft_island::Header::undergrowth`].
pub fn sow(land: &Land, cover: &Cover, props: &Props, light: &Light) -> Vec<u8> {
    let airfield = cover.relief.airfield;
    let runway_m = vec2(airfield.width_m, airfield.length_m) / 2.0 + REACH_M;
    let is_paved = |middle_m: Vec2| {
        airfield.to_local(middle_m).abs().cmplt(runway_m).all()
            || cover.off_ways_m(middle_m) < REACH_M
            || props.blocks.iter().chain(&props.yards).any(|it| it.distance_m(middle_m) < REACH_M)
    };
    let level = |cell: usize| {
        let (column, row) = (cell % MAP_CELLS, cell / MAP_CELLS);
        let middle_m = place_m([column, row]) + CELL_M / 2.0;
        let heights_m = [0, 1, 2, 3].map(|it| land.heights_m[[column + it % 2, row + it / 2]]);
        let lowest_m = heights_m.into_iter().fold(f32::MAX, f32::min);
        let is_barren = lowest_m < 2.0
            || heights_m.iter().any(|height_m| height_m - lowest_m > 0.9 * CELL_M)
            || cover.recipe.trees.usual_height_m(lowest_m) > 480.0
            || matches!(cover.patches.kind(middle_m), Some(Kind::Glacier | Kind::Lava))
            || is_paved(middle_m);
        if is_barren { 0 } else { 1 + to_integer::<u8>(2.0 * light.open(middle_m) + 0.5).min(2) }
    };
    let four = |first: usize| (0..4).map(|it| level(first + it) << (2 * it)).sum();
    (0..MAP_CELLS * MAP_CELLS).step_by(4).map(four).collect()
}
