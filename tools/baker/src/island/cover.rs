//! What grows where: roads, fields and woods.

use updraft_math::{Magnitude, Vec2, sin_cos, smoothstep, to_integer, vec2};

use super::patches::Patches;
use super::recipe::{Recipe, Road};
use super::relief::Relief;
use crate::grid::Grid;
use crate::line::legs;
use crate::noise::{Noise, chance};

/// The grid that heights are painted from: four samples to a cell.
pub const FINE_CELLS: usize = 1024;
const FIELD_M: Vec2 = vec2(74.0, 118.0);
/// Distances to a road are known up to this.
const ROAD_REACH_M: f32 = 40.0;

/// A place within a field.
pub struct Field {
    /// Picks the crop, from 0 to 1.
    pub crop: f32,
    /// How far the hedge is.
    pub inset_m: f32,
    /// The distance across the furrows.
    pub across_m: f32,
}

pub struct Cover<'a> {
    pub recipe: &'a Recipe,
    pub relief: &'a Relief<'a>,
    pub patches: &'a Patches,
    /// The true shape of the land and the sea bed, finer than the triangles.
    pub heights_m: Grid<f32>,
    pub road_distances_m: Grid<f32>,
    pub rail_distances_m: Grid<f32>,
    woods: Noise,
}

/// How far each place is from the nearest of some roads or railways.
fn distances_m(roads: &[Road]) -> Grid<f32> {
    let roads: Vec<_> = roads.iter().map(Road::curve_m).collect();
    let cells = if roads.is_empty() { 1 } else { 2 * FINE_CELLS };
    let mut distances_m = Grid::sample(cells, |_| ROAD_REACH_M);
    for leg in roads.iter().flat_map(|road| road.windows(2)) {
        let reach_m = (leg[1] - leg[0]).magnitude() / 2.0 + ROAD_REACH_M;
        distances_m.edit(leg[0].midpoint(leg[1]).truncate(), reach_m, |place_m, it| {
            *it = legs(leg, place_m).map(|(distance_m, _)| distance_m).fold(*it, f32::min);
        });
    }
    distances_m
}

impl<'a> Cover<'a> {
    pub fn new(recipe: &'a Recipe, relief: &'a Relief, patches: &'a Patches) -> Self {
        Self {
            recipe,
            relief,
            patches,
            heights_m: Grid::sample(FINE_CELLS, |place_m| relief.height_m(place_m)),
            road_distances_m: distances_m(&recipe.road.0),
            rail_distances_m: distances_m(&recipe.railway.0),
            woods: Noise::rolling(i32::from(recipe.seed) + 10, 430.0, 4),
        }
    }

    /// How far a place is from a road or a railway.
    pub fn off_ways_m(&self, place_m: Vec2) -> f32 {
        self.road_distances_m.at(place_m).min(self.rail_distances_m.at(place_m))
    }

    /// Rise over run.
    pub fn steepness(&self, place_m: Vec2) -> f32 {
        self.heights_m.slope(place_m, 7.0).magnitude()
    }

    /// How far a place is from the airfield's level ground.
    pub fn beyond_airfield_m(&self, place_m: Vec2) -> f32 {
        self.relief.beyond_airfield_m(place_m)
    }

    /// The field that a place lies in. Whole fields are farmed or not.
    pub fn field(&self, place_m: Vec2) -> Option<Field> {
        self.recipe.farm.0.iter().zip(0..).find_map(|(farm, number)| {
            let offset_m = place_m - farm.centre_m.get();
            if offset_m.magnitude() > farm.radius_m.0 + FIELD_M.y {
                return None;
            }
            let (sine, cosine) = sin_cos(farm.heading_deg.0.to_radians());
            let axis = vec2(cosine, sine);
            let mut cells = vec2(offset_m.dot(axis), axis.perp_dot(offset_m)) / FIELD_M;
            // Each strip starts somewhere else, as real fields do.
            cells.y += chance(number, [to_integer(cells.x.floor()), 0]);
            let from_middle_m = (cells - cells.floor() - 0.5) * FIELD_M;
            let middle_m = place_m - axis.rotate(from_middle_m);
            let pick = |seed| chance(seed + number, cells.floor().to_array().map(to_integer));
            let is_farmed = (middle_m - farm.centre_m.get()).magnitude() < farm.radius_m.0
                && pick(100) < 0.88
                && self.heights_m.at(middle_m) > 6.0
                && self.heights_m.slope(middle_m, 40.0).magnitude() < 0.24
                && self.beyond_airfield_m(middle_m) > 75.0
                && self.village_share(middle_m) < 0.5;
            is_farmed.then(|| Field {
                crop: pick(200),
                inset_m: (FIELD_M / 2.0 - from_middle_m.abs()).min_element(),
                across_m: from_middle_m.x,
            })
        })
    }

    /// How thickly a place is wooded, from 0 to 1, were it not farmed.
    pub fn wood(&self, place_m: Vec2) -> f32 {
        let height_m = self.heights_m.at(place_m);
        let (steepness, trees) = (self.steepness(place_m), &self.recipe.trees);
        // Woods favour the slopes that nobody farms, below the bare tops.
        let liking =
            self.woods.at(place_m) + trees.woods.0 + 0.34 * smoothstep(0.08, 0.35, steepness)
                - 0.9 * smoothstep(230.0, 400.0, trees.usual_height_m(height_m))
                - 0.9 * smoothstep(0.85, 1.25, steepness)
                - 0.9 * smoothstep(6.5, 3.5, height_m)
                - 0.9 * smoothstep(70.0, 0.0, self.relief.beyond_level_ground_m(place_m))
                - 0.9 * self.village_share(place_m)
                - 0.5 * smoothstep(25.0, 5.0, self.off_ways_m(place_m));
        smoothstep(0.1, 0.19, liking)
    }

    /// From 1 well inside a village to 0 outside.
    pub fn village_share(&self, place_m: Vec2) -> f32 {
        let shares = self.recipe.village.0.iter().map(toml::Spanned::get_ref).map(|village| {
            let distance_m = (place_m - village.centre_m.get()).magnitude();
            smoothstep(village.radius_m.0 * 1.1, village.radius_m.0 * 0.7, distance_m)
        });
        shares.fold(0.0, f32::max)
    }
}
