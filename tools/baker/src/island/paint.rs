//! The colour of every place on the island, with the light baked in.

use updraft_formats::island::Airfield;
use updraft_math::{Vec2, Vec3, lerp, sin_cos, smoothstep, vec2};

use super::cover::Cover;
use super::light::Light;
use super::props::Props;
use super::recipe::{Palette, Recipe};
use super::relief::DEEP_M;
use super::runway::ASPHALT;
use crate::noise::Noise;
use crate::texture::encode::nearest_in_16_bits;

const ROAD_HALF_WIDTH_M: f32 = 3.6;

pub struct Painter<'a> {
    palette: &'a Palette,
    cover: &'a Cover<'a>,
    light: &'a Light,
    props: &'a Props,
    airfield: Airfield,
    patches: Noise,
    mottle: Noise,
    crowns: Noise,
    reefs: Noise,
}

impl<'a> Painter<'a> {
    pub fn new(recipe: &'a Recipe, cover: &'a Cover, light: &'a Light, props: &'a Props) -> Self {
        let seed = i32::from(recipe.seed) + 30;
        Self {
            palette: &recipe.palette,
            cover,
            light,
            props,
            airfield: recipe.airfield.get_ref().airfield(),
            patches: Noise::rolling(seed, 330.0, 3),
            mottle: Noise::rolling(seed + 1, 48.0, 2),
            crowns: Noise::rolling(seed + 2, 21.0, 1),
            reefs: Noise::rolling(seed + 3, 110.0, 3),
        }
    }

    /// The open sea's colour, which a texture can match exactly.
    pub fn sea(palette: &Palette) -> Vec3 {
        nearest_in_16_bits(palette.sea.0)
    }

    pub fn colour(&self, place_m: Vec2) -> Vec3 {
        let height_m = self.cover.heights_m.at(place_m);
        if height_m <= -DEEP_M {
            Self::sea(self.palette)
        } else if height_m < 0.0 {
            self.water(place_m, -height_m)
        } else {
            self.land(place_m, height_m) * self.light.on_land(self.cover, place_m)
        }
    }

    fn water(&self, place_m: Vec2, depth_m: f32) -> Vec3 {
        let palette = self.palette;
        let reef = smoothstep(0.15, 0.4, self.reefs.at(place_m)) * smoothstep(1.5, 3.5, depth_m);
        let seeming_m = depth_m + 2.4 * reef;
        let mut colour = palette.sand.0.lerp(palette.shallows.0, smoothstep(-0.8, 1.3, seeming_m));
        colour = colour.lerp(palette.lagoon.0, smoothstep(1.2, 5.5, seeming_m));

        let offshore_m = depth_m / self.cover.steepness(place_m).max(0.07);
        let mottle = self.mottle.at(place_m);
        let wash = smoothstep(9.0 + 5.0 * mottle, 3.0, offshore_m);
        let breaker = smoothstep(5.0, 1.0, (offshore_m - 27.0 - 7.0 * mottle).abs())
            * smoothstep(-0.25, 0.25, self.reefs.at(place_m * 1.3));
        colour = colour.lerp(Vec3::ONE, wash.max(0.6 * breaker));
        colour *= lerp(0.72, 1.0, self.light.reaching_ground(place_m));
        colour.lerp(Self::sea(palette), smoothstep(4.0, DEEP_M, seeming_m))
    }

    fn land(&self, place_m: Vec2, height_m: f32) -> Vec3 {
        let palette = self.palette;
        let (patches, mottle) = (self.patches.at(place_m), self.mottle.at(place_m));
        let dryness = smoothstep(-0.35, 0.9, patches + 0.25 * mottle + height_m / 520.0);
        let mut colour = palette.grass.0.lerp(palette.dry_grass.0, dryness) * (1.0 + 0.05 * mottle);
        colour = self.plants(place_m, colour);

        let steepness = self.cover.steepness(place_m);
        let bareness = steepness + 0.22 * mottle + 0.6 * smoothstep(330.0, 540.0, height_m);
        let strata = self.mottle.at(vec2(height_m * 3.2, 40.0 * patches)) + 0.6 * mottle;
        let rock = palette.dark_rock.0.lerp(palette.rock.0, smoothstep(-0.7, 0.5, strata));
        let rock_from = lerp(0.42, 0.95, smoothstep(8.0, 90.0, height_m));
        colour = colour.lerp(rock, smoothstep(rock_from, rock_from + 0.1, bareness));

        let sand = palette.sand.0 * lerp(0.86, 1.0, smoothstep(0.1, 0.9, height_m));
        let beach =
            smoothstep(2.9, 2.5, height_m + 0.35 * mottle) * smoothstep(0.45, 0.25, steepness);
        self.paving(place_m, colour.lerp(sand, beach))
    }

    fn plants(&self, place_m: Vec2, grass: Vec3) -> Vec3 {
        let palette = self.palette;
        if let Some(field) = self.cover.field(place_m) {
            let furrows = 1.0 + 0.05 * sin_cos(field.across_m * 0.42).0;
            let crop = palette.crops.pick(field.crop).0.lerp(grass, 0.12) * furrows;
            return palette.wood.0.lerp(crop, smoothstep(1.5, 4.0, field.inset_m));
        }
        let crowns = palette.wood.0 * (1.05 + 0.3 * self.crowns.at(place_m));
        let mown = smoothstep(6.0, 0.0, self.cover.beyond_airfield_m(place_m));
        let stripe = smoothstep(-0.4, 0.4, sin_cos(self.airfield.to_local(place_m).y * 0.105).0);
        let lawn = palette.grass.0 * lerp(0.97, 1.12, stripe);
        grass.lerp(crowns, self.cover.wood(place_m)).lerp(lawn, mown)
    }

    fn paving(&self, place_m: Vec2, ground: Vec3) -> Vec3 {
        let yards = self.props.yards.iter().map(|yard| yard.distance_m(place_m));
        let beyond_m =
            yards.fold(self.cover.road_distances_m.at(place_m) - ROAD_HALF_WIDTH_M, f32::min);
        let colour = ground.lerp(self.palette.road.0, smoothstep(1.0, -1.0, beyond_m));
        // Narrower than the runway, so that its blurred edge hides under the real one.
        let half_m = vec2(self.airfield.width_m, self.airfield.length_m) / 2.0 - 5.0;
        let is_runway = self.airfield.to_local(place_m).abs().cmplt(half_m).all();
        if is_runway { ASPHALT } else { colour }
    }
}
