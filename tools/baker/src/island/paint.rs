//! The colour of every place on the island, with the light baked in.

use updraft_island::{Airfield, MAP_CELLS};
use updraft_math::{Vec2, Vec3, lerp, sin_cos, smoothstep, vec2, vec3};

use super::cover::Cover;
use super::land::Land;
use super::light::Light;
use super::patches::{Ground, Kind};
use super::props::Props;
use super::recipe::Palette;
use super::relief::DEEP_M;
use super::runway::ASPHALT;
use crate::grid::Grid;
use crate::noise::Noise;
use crate::texture::encode::nearest_in_16_bits;

const BALLAST: Vec3 = Vec3::new(0.33, 0.27, 0.24);
const ROAD_HALF_WIDTH_M: f32 = 3.6;
/// A street is paved this far from its middle, which is darker by this much.
const PAVEMENT_M: f32 = 7.5;
const STREET_SHADE: Vec3 = vec3(0.66, 0.66, 0.72);
/// A cliff has few texels, and bands narrower than this on the map would break up into a comb.
const BLUR_M: f32 = 4.5;
/// What the hollows between drifts do to the colour of snow.
const DRIFT_SHADE: Vec3 = vec3(0.85, 0.9, 0.98);
/// How far a wood's shadow reaches, and what it does to a colour.
const WOOD_SHADOW_M: f32 = 14.0;
const WOOD_SHADE: Vec3 = vec3(0.58, 0.64, 0.74);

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

        let strata = self.mottle.at(vec2(height_m * 3.2, 40.0 * patches)) + 0.6 * mottle;
        let rock = match &self.cover.recipe.strata {
            // By the triangles' heights, so that the bands are level on what is drawn.
            Some(bands) => {
                bands.blurred(self.land.heights_m.at(place_m) + 5.0 * patches, steepness * BLUR_M)
                    * (1.0 + 0.07 * strata)
            }
            None => palette.dark_rock.0.lerp(palette.rock.0, smoothstep(-0.7, 0.5, strata)),
        };
        colour = colour.lerp(snow(rock), self.bareness(height_m, steepness + 0.22 * mottle));

        let sand = palette.sand.0 * lerp(0.86, 1.0, smoothstep(0.1, 0.9, height_m));
        let beach =
            smoothstep(2.9, 2.5, height_m + 0.35 * mottle) * smoothstep(0.45, 0.25, steepness);
        let ground = Ground { height_m, steepness };
        self.paving(place_m, self.cover.patches.on_land(place_m, ground, colour.lerp(sand, beach)))
    }

    /// The share of the ground on which nothing grows, at a height and a steepness.
    fn bareness(&self, height_m: f32, steepness: f32) -> f32 {
        let recipe = self.cover.recipe;
        let altitude = smoothstep(330.0, 540.0, recipe.trees.usual_height_m(height_m));
        let rock_from = match &recipe.strata {
            // Nothing grows far above the trees, however level it is.
            Some(bands) => gradient(bands.slope_deg.0) * smoothstep(1.0, 0.6, altitude),
            None => lerp(0.42, 0.95, smoothstep(8.0, 90.0, height_m)),
        };
        smoothstep(rock_from, rock_from + 0.1, steepness + 0.6 * altitude)
    }

    /// The share of a place that is painted as rock, with no patch over it. Rock under snow counts
    /// for `snow_worth` of bare rock.
    pub fn rock_share(&self, place_m: Vec2, snow_worth: f32) -> f32 {
        let (height_m, steepness) =
            (self.cover.heights_m.at(place_m), self.cover.steepness(place_m));
        if height_m < 0.0 || self.cover.patches.kind(place_m).is_some_and(|it| it != Kind::Lava) {
            return 0.0;
        }
        let (patches, mottle) = (self.patches.at(place_m), self.mottle.at(place_m));
        let snow = self.snow(place_m, height_m * (1.0 + 0.4 * patches), steepness + 0.2 * mottle);
        let unsnowed = (snow(Vec3::ONE) - snow(Vec3::ZERO)).x;
        self.bareness(height_m, steepness + 0.22 * mottle) * lerp(snow_worth, 1.0, unsnowed)
    }

    /// The share of a place that is painted as woods.
    pub fn wood_share(&self, place_m: Vec2) -> f32 {
        let wood = self.cover.wood(place_m);
        if wood == 0.0
            || self.cover.field(place_m).is_some()
            || self.cover.patches.kind(place_m).is_some()
        {
            return 0.0;
        }
        wood * (1.0
            - self.bareness(self.cover.heights_m.at(place_m), self.cover.steepness(place_m)))
    }

    pub fn is_molten(&self, place_m: Vec2) -> bool {
        self.cover.patches.is_molten(place_m)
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
        // A wood stands above the ground: its sunward edge is bright, and the other casts a shadow.
        let wood = self.cover.wood(place_m);
        let sunward = self.cover.wood(place_m + self.light.sunward() * WOOD_SHADOW_M);
        let crowns = palette.wood.0 * (0.92 + 0.16 * crown) * (1.0 + 0.3 * (wood - sunward));
        let crowns = crowns + (snow(crowns) - crowns) * 0.07;
        let grass = snow(grass) * Vec3::ONE.lerp(WOOD_SHADE, (sunward - wood).max(0.0));
        let mown = smoothstep(6.0, 0.0, self.cover.beyond_airfield_m(place_m));
        let stripe = smoothstep(-0.4, 0.4, sin_cos(self.airfield.to_local(place_m).y * 0.105).0);
        let lawn = snow(palette.grass.0).min(Vec3::splat(0.86)) * lerp(0.97, 1.12, stripe);
        grass.lerp(crowns, wood).lerp(lawn, mown)
    }

    /// In a village the road is a darker street, with a pale pavement up to each house.
    fn streets(&self, place_m: Vec2, ground: Vec3) -> Vec3 {
        let (share, road) = (self.cover.village_share(place_m), self.palette.road.0);
        if share == 0.0 {
            return ground;
        }
        let from_road_m = self.cover.road_distances_m.at(place_m);
        let forecourts = self.props.forecourts.iter().map(|it| it.distance_m(place_m));
        let beyond_m = forecourts.fold(from_road_m - PAVEMENT_M * share, f32::min);
        let street = share * smoothstep(1.0, -1.0, from_road_m - ROAD_HALF_WIDTH_M);
        ground.lerp(road, smoothstep(1.0, -1.0, beyond_m)).lerp(road * STREET_SHADE, street)
    }

    fn paving(&self, place_m: Vec2, ground: Vec3) -> Vec3 {
        let yards = self.props.yards.iter().map(|yard| yard.distance_m(place_m));
        let beyond_m =
            yards.fold(self.cover.road_distances_m.at(place_m) - ROAD_HALF_WIDTH_M, f32::min);
        let colour = ground.lerp(self.palette.road.0, smoothstep(1.0, -1.0, beyond_m));
        let colour = self.streets(place_m, colour);
        let off_rails_m = self.cover.rail_distances_m.at(place_m) - ROAD_HALF_WIDTH_M;
        let colour = colour.lerp(BALLAST, smoothstep(1.0, -1.0, off_rails_m));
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
