//! The things that the renderer moves or turns to the camera.

use updraft_island::{Fixture, FixtureKind};
use updraft_math::{Vec3, lerp, sin_cos, sqrt, vec2};

use super::land::Land;
use super::recipe::Recipe;
use crate::noise::chance;

/// Clouds are spread over a disc of this radius.
const SKY_RADIUS_M: f32 = 5200.0;
/// Turning by this each time spreads points evenly over a disc.
const GOLDEN_ANGLE_RAD: f32 = 2.399_963;
const CHIMNEY_M: f32 = 6.0;

#[derive(Default)]
pub struct Fixtures(pub Vec<Fixture>);

impl Fixtures {
    /// Those that the recipe names itself. Landmarks add more.
    pub fn new(recipe: &Recipe, land: &Land) -> Self {
        let mut fixtures = Self::default();
        let clouds = recipe.climate.clouds.0;
        for (number, _) in (0..).zip(0..recipe.climate.clouds.count()) {
            let pick = |what| chance(recipe.seed.into(), [number, what]);
            let (north, east) = sin_cos(number as f32 * GOLDEN_ANGLE_RAD + 0.5 * pick(0));
            let place_m = vec2(east, north) * SKY_RADIUS_M * sqrt((number as f32 + 0.4) / clouds);
            let width_m = lerp(420.0, 900.0, pick(1));
            let height_m = recipe.climate.cloud_base_m.0 + 0.2 * width_m + 220.0 * pick(2);
            fixtures.add(FixtureKind::Cloud, place_m.extend(height_m), 0.0, width_m);
        }
        for cloud in &recipe.cloud.0 {
            fixtures.add(FixtureKind::Cloud, cloud.centre_m.get(), 0.0, cloud.width_m.0);
        }
        for smoke in &recipe.smoke.0 {
            let foot_m = land.surface_m(smoke.at_m.get()) + Vec3::Z * CHIMNEY_M;
            fixtures.add(FixtureKind::Smoke, foot_m, 0.0, smoke.height_m.0);
        }
        fixtures
    }

    pub fn add(&mut self, kind: FixtureKind, position_m: Vec3, heading_rad: f32, size_m: f32) {
        let number = self.of(kind).fold(0_u16, |number, _| number + 1);
        let place = self.0.partition_point(|fixture| fixture.kind.get() <= kind as u16);
        self.0.insert(
            place,
            Fixture {
                kind: (kind as u16).into(),
                number: number.into(),
                position_m: position_m.to_array().map(Into::into),
                heading_rad: heading_rad.into(),
                size_m: size_m.into(),
            },
        );
    }

    pub fn of(&self, kind: FixtureKind) -> impl Iterator<Item = &Fixture> {
        self.0.iter().filter(move |fixture| fixture.kind.get() == kind as u16)
    }
}
