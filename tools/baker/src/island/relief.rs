//! The shape of the land: coasts, hills, ridges and the level airfield.

use updraft_island::{Airfield, CELL_M, MAP_HALF_M};
use updraft_math::{Magnitude, Vec2, Vec3, lerp, smoothstep, vec2};

use super::cave::Tunnel;
use super::design::Design;
use super::heights::Drawing;
use super::landforms::Landforms;
use super::recipe::{Flat, Recipe};
use crate::line::{depth_inside, legs, soft_max};
use crate::noise::Noise;
use crate::source::Source;

/// Water this deep has the open sea's colour, and needs no chunk.
pub const DEEP_M: f32 = 12.0;
/// Level grass beside the runway. Every grid cell under the paving must be level.
const VERGE_M: f32 = 3.0 * CELL_M;
/// Level grass beyond each end of the runway.
const OVERRUN_M: f32 = 3.0 * CELL_M;
/// The land blends into the airfield over this distance.
const AIRFIELD_BLEND_M: f32 = 170.0;
/// A flat is level this far beyond its radius, which takes in every cell that it touches.
const FLAT_VERGE_M: f32 = 1.5 * CELL_M;
const FLAT_BLEND_M: f32 = 90.0;
const LOWEST_FLAT_M: f32 = 4.0;
/// Baked heights go little higher.
const HIGHEST_M: f32 = 2000.0;

/// The height of the land as a function of the place.
pub struct Relief<'a> {
    recipe: &'a Recipe,
    drawing: Option<&'a Drawing>,
    hills_m: f32,
    /// Each with the height of its cliffs.
    lands: Vec<(Vec<Vec3>, f32)>,
    channels: Vec<Vec<Vec3>>,
    ridges: Vec<Vec<Vec3>>,
    /// Each with its reach.
    valleys: Vec<(Vec<Vec3>, f32)>,
    landforms: Landforms<'a>,
    flat_heights_m: Vec<f32>,
    /// The caves that the land has been shaped for.
    pub tunnels: Vec<Tunnel>,
    pub airfield: Airfield,
    coast_wander: Noise,
    crest_wander: Noise,
    hills: Noise,
    spurs: Noise,
    shelf: Noise,
}

impl<'a> Relief<'a> {
    pub fn new(Design { recipe, drawing, .. }: &'a Design) -> Self {
        let seed = i32::from(recipe.seed);
        let mut relief = Self {
            recipe,
            drawing: drawing.as_ref(),
            hills_m: recipe.hills_m(),
            lands: recipe.land.0.iter().map(|it| (it.spine_m.points_m(), it.cliff_m.0)).collect(),
            channels: recipe.channel.0.iter().map(|it| it.course_m.points_m()).collect(),
            ridges: recipe.ridge.0.iter().map(|it| it.crest_m.points_m()).collect(),
            valleys: recipe
                .valley
                .0
                .iter()
                .map(|it| (it.floor_m.points_m(), it.reach_m.0))
                .collect(),
            landforms: Landforms::new(recipe),
            flat_heights_m: Vec::new(),
            tunnels: Vec::new(),
            airfield: recipe.airfield.get_ref().airfield(0.0),
            coast_wander: Noise::rolling(seed, 800.0, 4),
            crest_wander: Noise::rolling(seed + 1, 900.0, 2),
            hills: Noise::rolling(seed + 2, 650.0, 3),
            spurs: Noise::ridged(seed + 3, 760.0, 4),
            shelf: Noise::rolling(seed + 4, 520.0, 3),
        };
        let along = |share| relief.airfield.to_world(vec2(0.0, share * relief.airfield.length_m));
        let lies_m = [-0.4, -0.2, 0.0, 0.2, 0.4].map(|share| relief.natural_m(along(share)).0);
        let land_m = (lies_m.iter().sum::<f32>() / lies_m.len() as f32).max(LOWEST_FLAT_M);
        relief.airfield = recipe.airfield.get_ref().airfield(land_m);
        for flat in &recipe.flat.0 {
            let natural_m = relief.height_m(flat.centre_m.get()).max(LOWEST_FLAT_M);
            relief.flat_heights_m.push(flat.height_m.map_or(natural_m, |it| it.0).round());
        }
        relief
    }

    /// The height before anything is levelled, and the distance inland.
    fn natural_m(&self, place_m: Vec2) -> (f32, f32) {
        let (inland_m, cliff_m) = self.coast(place_m);
        let natural_m = if inland_m > 0.0 {
            self.landforms.raise(place_m, inland_m, self.land_m(place_m, inland_m, cliff_m))
        } else {
            -self.depth_m(place_m, -inland_m, cliff_m)
        };
        (self.landforms.carve(place_m, natural_m).min(HIGHEST_M), inland_m)
    }

    /// The height above the sea; negative on the sea bed.
    pub fn height_m(&self, place_m: Vec2) -> f32 {
        let tunnels = self.tunnels.iter();
        let covered_m = tunnels
            .clone()
            .fold(self.levelled_m(place_m), |height_m, tunnel| tunnel.covered_m(place_m, height_m));
        let mouths = tunnels.flat_map(|tunnel| &tunnel.mouths);
        mouths.fold(covered_m, |height_m, mouth| mouth.opened_m(place_m, height_m))
    }

    /// The same before any cave is dug.
    pub fn levelled_m(&self, place_m: Vec2) -> f32 {
        let (carved_m, inland_m) = self.natural_m(place_m);
        // The blend narrows at the shore, or the airfield would push the coast out.
        let blend_m = lerp(45.0, AIRFIELD_BLEND_M, smoothstep(0.0, 120.0, inland_m));
        let beyond_airfield_m = self.beyond_airfield_m(place_m);
        let levelled = smoothstep(blend_m, 0.0, beyond_airfield_m);
        // Flats come last, or the airfield's blend would tilt them. Only its grass is spared.
        let freedom = smoothstep(0.0, FLAT_VERGE_M, beyond_airfield_m);
        let flats = self.recipe.flat.0.iter().zip(&self.flat_heights_m);
        flats.fold(
            lerp(carved_m, self.airfield.height_m, levelled),
            |height_m, (flat, &level_m)| {
                let levelled =
                    smoothstep(FLAT_BLEND_M, 0.0, beyond_m(flat, place_m) - FLAT_VERGE_M);
                lerp(height_m, level_m, levelled * freedom)
            },
        )
    }

    /// Refuses an airfield that the map cannot hold, and shapes that make no sense.
    pub fn check(&self, source: &Source) -> miette::Result<()> {
        let reach_m = self.airfield.length_m / 2.0 + OVERRUN_M + AIRFIELD_BLEND_M;
        let ends_m = [-reach_m, reach_m].map(|it| self.airfield.to_world(vec2(0.0, it)));
        let margin_m = self.airfield.width_m / 2.0 + VERGE_M + AIRFIELD_BLEND_M;
        let fits = ends_m.iter().all(|end_m| end_m.abs().max_element() < MAP_HALF_M - margin_m);
        if !fits {
            let why = "the runway is too near the map's edge: move it inwards";
            return Err(source.error(self.recipe.airfield.span(), why));
        }
        self.landforms.check(source)
    }

    /// Whether a grid point is a corner of a cell that the paving or a flat may touch.
    pub fn must_be_level(&self, place_m: Vec2) -> bool {
        let half_m = vec2(self.airfield.width_m, self.airfield.length_m) / 2.0;
        let reach_m = CELL_M * self.airfield.forward.abs().element_sum();
        self.airfield.to_local(place_m).abs().cmplt(half_m + reach_m).all()
            || self.recipe.flat.0.iter().any(|flat| beyond_m(flat, place_m) < FLAT_VERGE_M)
    }

    /// How far a place is from the level ground at the mouth of any cave.
    pub fn beyond_mouths_m(&self, place_m: Vec2) -> f32 {
        let mouths = self.tunnels.iter().flat_map(|tunnel| &tunnel.mouths);
        mouths.map(|mouth| mouth.beyond_m(place_m)).fold(f32::MAX, f32::min)
    }

    /// How far a place is from the airfield, from every flat and from every cave's mouth.
    pub fn beyond_level_ground_m(&self, place_m: Vec2) -> f32 {
        let flats_m = self.recipe.flat.0.iter().map(|flat| beyond_m(flat, place_m));
        flats_m.fold(self.beyond_airfield_m(place_m).min(self.beyond_mouths_m(place_m)), f32::min)
    }

    /// How far a place is from the open sea, whatever canyons have let it in.
    pub fn inland_m(&self, place_m: Vec2) -> f32 {
        self.coast(place_m).0
    }

    /// How far a place is from the airfield's level ground.
    pub fn beyond_airfield_m(&self, place_m: Vec2) -> f32 {
        let half_m = vec2(self.airfield.width_m, self.airfield.length_m) / 2.0;
        let beyond_m = self.airfield.to_local(place_m).abs() - half_m - vec2(VERGE_M, OVERRUN_M);
        beyond_m.max(Vec2::ZERO).magnitude()
    }

    /// The distance inland, negative at sea, and the height of the cliffs hereabouts.
    fn coast(&self, place_m: Vec2) -> (f32, f32) {
        let wander = self.coast_wander.offset(place_m);
        let (mut inland_m, mut cliff_sum_m, mut weight_sum) = (-1e4, 0.0, 0.0);
        for (spine, cliff_m) in &self.lands {
            let inside_m = depth_inside(spine, place_m + wander * 105.0);
            let weight = libm::expf((inside_m / 70.0).clamp(-60.0, 2.0));
            inland_m = soft_max(inland_m, inside_m, 120.0);
            cliff_sum_m += cliff_m * weight;
            weight_sum += weight;
        }
        if let Some(drawing) = self.drawing {
            inland_m = drawing.inland_m.at(place_m).max(inland_m);
            // Its coast has whatever cliffs are drawn.
            weight_sum += libm::expf((drawing.inland_m.at(place_m) / 70.0).clamp(-60.0, 2.0));
        }
        for course in &self.channels {
            inland_m = -soft_max(-inland_m, depth_inside(course, place_m + wander * 35.0), 50.0);
        }
        let from_edge_m = MAP_HALF_M - place_m.abs().max_element();
        (inland_m.min(from_edge_m - 160.0), cliff_sum_m / weight_sum)
    }

    fn land_m(&self, place_m: Vec2, inland_m: f32, cliff_m: f32) -> f32 {
        let hills = self.hills.at(place_m);
        let beach_m = 5.0 * inland_m / (inland_m + 55.0);
        let cliff_m = cliff_m * (1.0 + 0.25 * hills) * smoothstep(4.0, 52.0, inland_m);
        let rolling_m = self.hills_m * (hills + 0.8).max(0.0) * smoothstep(40.0, 420.0, inland_m);
        let ridges_m = self.ridges_m(place_m) * smoothstep(-60.0, 300.0, inland_m);
        let mut height_m = cliff_m + rolling_m + ridges_m * smoothstep(0.0, 45.0, inland_m);
        if let Some(drawing) = self.drawing {
            let drawn_m = (drawing.heights_m.at(place_m) - beach_m).max(0.0);
            height_m += drawn_m * smoothstep(0.0, 30.0, inland_m);
        }
        for (floor, reach_m) in &self.valleys {
            let cut = |(distance_m, floor_m): (f32, f32)| {
                lerp(floor_m, height_m, smoothstep(0.1 * reach_m, *reach_m, distance_m))
            };
            height_m =
                legs(floor, place_m + 25.0 * hills + 38.0 * self.spurs.offset(place_m * 1.4))
                    .map(cut)
                    .fold(height_m, f32::min);
        }
        beach_m + height_m
    }

    fn ridges_m(&self, place_m: Vec2) -> f32 {
        let wander_m = self.crest_wander.offset(place_m) * 90.0;
        let spur = self.spurs.at(place_m + wander_m);
        let flanks = self.ridges.iter().zip(&self.recipe.ridge.0).flat_map(|(crest, ridge)| {
            let (wandered_m, spur) =
                (place_m + wander_m * ridge.roughness.0, spur * ridge.roughness.0);
            legs(crest, wandered_m).map(move |(distance_m, crest_m)| {
                let nearness = (1.0 - distance_m / ridge.reach_m.0).max(0.0);
                // Spurs and gullies are deepest halfway down, and leave the crest as drawn.
                let roughness = nearness * (1.18 - nearness);
                crest_m * (nearness * nearness * (1.25 - 0.25 * nearness) + 0.5 * roughness * spur)
            })
        });
        flanks.fold(0.0, f32::max)
    }

    fn depth_m(&self, place_m: Vec2, offshore_m: f32, cliff_m: f32) -> f32 {
        let beach_shelf_m = 210.0 + 130.0 * self.shelf.at(place_m);
        let shelf_m = lerp(beach_shelf_m, 60.0, smoothstep(5.0, 40.0, cliff_m));
        let from_edge_m = MAP_HALF_M - place_m.abs().max_element();
        let bed_m = 1.6 * offshore_m / (offshore_m + 20.0) + DEEP_M * offshore_m / shelf_m;
        (bed_m + DEEP_M * smoothstep(150.0, 30.0, from_edge_m)).min(2.0 * DEEP_M)
    }
}

fn beyond_m(flat: &Flat, place_m: Vec2) -> f32 {
    (place_m - flat.centre_m.get()).magnitude() - flat.radius_m.0
}
