//! The shapes that have cliffs: mesas, craters and canyons. Each remakes the height under it.

use updraft_math::{Magnitude, Vec2, Vec3, lerp, smoothstep};

use super::recipe::{Canyon, Crater, Recipe};
use super::relief::DEEP_M;
use crate::line::{Course, legs};
use crate::noise::Noise;
use crate::source::Source;

/// How far buttresses stand out from a wall, as a share of the wall's own run.
const BUTTRESS_SHARE: f32 = 0.2;
/// The slopes of a river's bank and of its bed.
const BANK: f32 = 0.17;
const BED: f32 = 0.125;

pub struct Landforms<'a> {
    recipe: &'a Recipe,
    mesas: Vec<Vec<Vec3>>,
    canyons: Vec<Course>,
    outline: Noise,
    buttresses: Noise,
    gullies: Noise,
}

impl<'a> Landforms<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let seed = i32::from(recipe.seed) + 5;
        let course = |canyon: &Canyon| Course::new(canyon.floor_m.points_m());
        Self {
            recipe,
            mesas: recipe.mesa.0.iter().map(|it| it.spine_m.points_m()).collect(),
            canyons: recipe.canyon.0.iter().map(|it| course(it.get_ref())).collect(),
            outline: Noise::rolling(seed, 620.0, 2),
            buttresses: Noise::rolling(seed + 1, 210.0, 1),
            gullies: Noise::ridged(seed + 2, 520.0, 2),
        }
    }

    /// Refuses numbers that contradict each other.
    pub fn check(&self, source: &Source) -> miette::Result<()> {
        let (craters, canyons) = (&self.recipe.crater.0, &self.recipe.canyon.0);
        if let Some(it) = craters.iter().find(|it| it.get_ref().floor_m.0 > it.get_ref().rim_m.0) {
            return Err(source.error(it.span(), "this crater's floor is above its rim"));
        }
        if let Some(it) = canyons.iter().find(|it| it.get_ref().water_m.0 > it.get_ref().width_m.0)
        {
            return Err(source.error(it.span(), "`water_m` is more than this canyon's `width_m`"));
        }
        Ok(())
    }

    /// The land with its mesas and craters, which give way to the coast.
    pub fn raise(&self, place_m: Vec2, inland_m: f32, mut height_m: f32) -> f32 {
        if !self.mesas.is_empty() {
            let (outline, buttress) = (self.outline.at(place_m), self.buttresses.at(place_m));
            for (spine, mesa) in self.mesas.iter().zip(&self.recipe.mesa.0) {
                let depths_m = legs(spine, place_m)
                    .map(|(distance_m, radius_m)| radius_m * (1.0 + 0.2 * outline) - distance_m);
                let up = depths_m.fold(f32::MIN, f32::max) / mesa.wall_m.0 + 1.0;
                let up = (up + BUTTRESS_SHARE * buttress).min(inland_m / mesa.wall_m.0);
                height_m = height_m.max(lerp(height_m, mesa.top_m.0, wall(up)));
            }
        }
        let craters = self.recipe.crater.0.iter().map(toml::Spanned::get_ref);
        craters.fold(height_m, |height_m, crater| {
            let coned_m = self.crater_m(crater, place_m, height_m);
            lerp(height_m, coned_m, smoothstep(0.0, 200.0, inland_m))
        })
    }

    /// The land or the sea bed with its canyons.
    pub fn carve(&self, place_m: Vec2, mut height_m: f32) -> f32 {
        for (course, canyon) in self.canyons.iter().zip(&self.recipe.canyon.0) {
            let Canyon { width_m, wall_m, water_m, .. } = canyon.get_ref();
            let reach_m = width_m.0 / 2.0 + (1.0 + BUTTRESS_SHARE) * wall_m.0;
            let Some(beside) = course.beside(place_m, reach_m) else { continue };
            let (distance_m, buttress) = (beside.across.abs(), self.buttresses.at(place_m));
            let ashore_m = distance_m - water_m.0 / 2.0 * (1.0 + 0.2 * buttress);
            let floor_m = match ashore_m {
                _ if water_m.0 == 0.0 => beside.third,
                ..0.0 => (ashore_m * BED).max(1.0 - DEEP_M),
                _ => beside.third.min(ashore_m * BANK),
            };
            let up = (distance_m - width_m.0 / 2.0) / wall_m.0;
            // Buttresses keep off the floor, which stays as wide as it was asked to be.
            let up = up + BUTTRESS_SHARE * buttress * smoothstep(0.0, 0.4, up);
            height_m = height_m.min(lerp(floor_m, height_m, wall(up)));
        }
        height_m
    }

    fn crater_m(&self, crater: &Crater, place_m: Vec2, ground_m: f32) -> f32 {
        let offset_m = place_m - crater.centre_m.get();
        let beyond_m = offset_m.magnitude() - crater.radius_m.0;
        if beyond_m > crater.reach_m.0 {
            return ground_m;
        }
        // Noise that changes mostly with the bearing makes gullies that run straight down.
        let round_m = offset_m.direction_or(Vec2::Y) * (1.9 * crater.radius_m.0) + place_m * 0.22;
        let gully = self.gullies.at(round_m);
        let depth_m = crater.rim_m.0 - crater.floor_m.0;
        let rim_m = crater.rim_m.0 + depth_m * (0.1 * self.outline.at(round_m) + 0.03 * gully);
        if beyond_m < 0.0 {
            let up = 1.0 + beyond_m / (0.42 * crater.radius_m.0);
            return lerp(crater.floor_m.0, rim_m, wall(up * (1.0 + 0.2 * gully * (1.0 - up))));
        }
        let nearness = 1.0 - beyond_m / crater.reach_m.0;
        let flank = nearness * nearness * (0.55 + 0.45 * nearness * nearness);
        lerp(ground_m, rim_m, flank + 0.3 * gully * nearness * nearness * (1.0 - nearness))
    }
}

/// The share of a wall's height at a share of its run: scree, and then a cliff.
fn wall(up: f32) -> f32 {
    let scree = up.clamp(0.0, 0.6) / 0.6;
    0.3 * scree * (0.5 + 0.5 * scree) + 0.7 * smoothstep(0.42, 1.0, up)
}
