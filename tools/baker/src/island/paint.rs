//! The colour of every place on the island, with the light baked in.

use updraft_island::{Airfield, MAP_CELLS};
use updraft_math::{Vec2, Vec3, lerp, sin_cos, smoothstep, vec2, vec3};

use super::cover::Cover;
use super::land::Land;
use super::light::Light;
use super::patches::Ground;
use super::props::Props;
use super::recipe::Palette;
use super::relief::DEEP_M;
use super::runway::ASPHALT;
use crate::grid::Grid;
use crate::noise::Noise;
use crate::texture::encode::nearest_in_16_bits;

const ROAD_HALF_WIDTH_M: f32 = 3.6;
/// A cliff has few texels, and bands narrower than this on the map would break up into a comb.
const BLUR_M: f32 = 4.5;
/// What the hollows between drifts do to the colour of snow.
const DRIFT_SHADE: Vec3 = vec3(0.85, 0.9, 0.98);

pub struct Painter<'a> {
    palette: &'a Palette,
    land: &'a Land,
    cover: &'a Cover<'a>,
    light: &'a Light,
    props: &'a Props,
    airfield: Airfield,
    inland_m: Grid<f32>,
    patches: Noise,
    mottle: Noise,
    crowns: Noise,
    reefs: Noise,
}

impl<'a> Painter<'a> {
    pub fn new(land: &'a Land, cover: &'a Cover, light: &'a Light, props: &'a Props) -> Self {
        let recipe = cover.recipe;
        let seed = i32::from(recipe.seed) + 30;
        Self {
            palette: &recipe.palette,
            land,
            cover,
            light,
            props,
            airfield: cover.relief.airfield,
            inland_m: Grid::sample(MAP_CELLS / 2, |place_m| cover.relief.inland_m(place_m)),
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
            return Self::sea(self.palette);
        }
        if height_m < 0.0 {
            let water = self.water(place_m, -height_m);
            return water + self.light.glow(place_m, water) * smoothstep(-DEEP_M, -4.0, height_m);
        }
        let ground = self.land(place_m, height_m);
        let lit = ground * self.light.on_land(self.cover, place_m);
        self.cover.patches.molten(place_m, lit + self.light.glow(place_m, ground))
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
        let swell = smoothstep(160.0, 60.0, self.inland_m.at(place_m));
        let surf = palette.surf.map_or(Vec3::ONE, |it| it.0);
        colour = colour.lerp(surf, wash.max(0.6 * breaker) * swell);
        let sunlit = self.light.reaching_ground(place_m);
        colour *= lerp(0.72, 1.0, sunlit);
        colour = colour.lerp(Self::sea(palette), smoothstep(4.0, DEEP_M, seeming_m));
        self.cover
            .patches
            .floe(place_m, || depth_m)
            .map_or(colour, |(ice, share)| colour.lerp(ice * self.light.on(Vec3::Z, sunlit), share))
    }

    fn land(&self, place_m: Vec2, height_m: f32) -> Vec3 {
        let palette = self.palette;
        let (patches, mottle) = (self.patches.at(place_m), self.mottle.at(place_m));
        let dryness = smoothstep(-0.35, 0.9, patches + 0.25 * mottle + height_m / 520.0);
        let mut colour = palette.grass.0.lerp(palette.dry_grass.0, dryness) * (1.0 + 0.05 * mottle);
        let steepness = self.cover.steepness(place_m);
        let snow = self.snow(place_m, height_m * (1.0 + 0.4 * patches), steepness + 0.2 * mottle);
        colour = self.plants(place_m, colour, &snow);

        let recipe = self.cover.recipe;
        let altitude = smoothstep(330.0, 540.0, recipe.trees.usual_height_m(height_m));
        let bareness = steepness + 0.22 * mottle + 0.6 * altitude;
        let strata = self.mottle.at(vec2(height_m * 3.2, 40.0 * patches)) + 0.6 * mottle;
        let (rock, rock_from) = match &recipe.strata {
            Some(bands) => (
                // By the triangles' heights, so that the bands are level on what is drawn.
                bands.blurred(self.land.heights_m.at(place_m) + 5.0 * patches, steepness * BLUR_M)
                    * (1.0 + 0.07 * strata),
                // Nothing grows far above the trees, however level it is.
                gradient(bands.slope_deg.0) * smoothstep(1.0, 0.6, altitude),
            ),
            None => (
                palette.dark_rock.0.lerp(palette.rock.0, smoothstep(-0.7, 0.5, strata)),
                lerp(0.42, 0.95, smoothstep(8.0, 90.0, height_m)),
            ),
        };
        colour = colour.lerp(snow(rock), smoothstep(rock_from, rock_from + 0.1, bareness));

        let sand = palette.sand.0 * lerp(0.86, 1.0, smoothstep(0.1, 0.9, height_m));
        let beach =
            smoothstep(2.9, 2.5, height_m + 0.35 * mottle) * smoothstep(0.45, 0.25, steepness);
        let ground = Ground { height_m, steepness };
        self.paving(place_m, self.cover.patches.on_land(place_m, ground, colour.lerp(sand, beach)))
    }

    /// Covers a colour with the snow that lies at a height and a steepness.
    fn snow(&self, place_m: Vec2, height_m: f32, steepness: f32) -> impl Fn(Vec3) -> Vec3 {
        let (colour, share) = self.cover.recipe.snow.as_ref().map_or((Vec3::ZERO, 0.0), |snow| {
            let held = smoothstep(0.08, -0.08, steepness - gradient(snow.slope_deg.0));
            let drift = self.mottle.at(place_m * vec2(0.45, 1.1) + place_m.x * 0.3);
            let colour = snow.colour.0 * Vec3::ONE.lerp(DRIFT_SHADE, smoothstep(-0.2, 0.7, drift));
            (colour, held * smoothstep(0.9, 1.1, height_m / snow.line_m.0.max(0.1)))
        });
        move |under| if share > 0.0 { under.lerp(colour, share) } else { under }
    }

    fn plants(&self, place_m: Vec2, grass: Vec3, snow: impl Fn(Vec3) -> Vec3) -> Vec3 {
        let palette = self.palette;
        if let Some(field) = self.cover.field(place_m) {
            let furrows = 1.0 + 0.05 * sin_cos(field.across_m * 0.42).0;
            let crop = palette.crops.pick(field.crop).0.lerp(grass, 0.12) * furrows;
            return palette.wood.0.lerp(crop, smoothstep(1.5, 4.0, field.inset_m));
        }
        let crown = self.crowns.at(place_m);
        let crowns = palette.wood.0 * (1.05 + 0.3 * crown);
        let crowns = crowns + (snow(crowns) - crowns) * 0.55 * smoothstep(-0.1, 0.7, crown);
        let mown = smoothstep(6.0, 0.0, self.cover.beyond_airfield_m(place_m));
        let stripe = smoothstep(-0.4, 0.4, sin_cos(self.airfield.to_local(place_m).y * 0.105).0);
        let lawn = snow(palette.grass.0).min(Vec3::splat(0.86)) * lerp(0.97, 1.12, stripe);
        snow(grass).lerp(crowns, self.cover.wood(place_m)).lerp(lawn, mown)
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

/// Rise over run.
fn gradient(slope_deg: f32) -> f32 {
    libm::tanf(slope_deg.to_radians())
}
