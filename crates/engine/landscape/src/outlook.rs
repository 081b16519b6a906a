//! The time of day and the weather, on an island whose light is baked for a clear day.
//!
//! The haze changes colour, comes nearer and starts at the camera, which dims all that it touches
//! at no cost.

use updraft_geometry::haze;
use updraft_island::{Climate, Island, Light, Sky};
use updraft_math::{Magnitude, Vec2, Vec3, nearest, vec3};

use crate::colour::{mixed, rgb, rgba};
use crate::view::View;
use crate::{HAZE_M, Landscape, glare};

/// The sea, the crests and the smoke are the island's own, dimmed.
const DUSK: Climate = Climate {
    zenith: [44, 52, 128],
    sky: [250, 152, 88],
    haze: [112, 66, 96],
    sunlight: [255, 190, 130],
    ambient: [118, 104, 140],
    cloud_shade: [112, 76, 128],
    cloud_light: [255, 180, 136],
    sun: [255, 120, 48],
    ..Climate::DARK
};
const NIGHT: Climate = Climate {
    zenith: [4, 6, 26],
    sky: [26, 42, 92],
    haze: [12, 22, 62],
    sunlight: [150, 170, 224],
    ambient: [92, 104, 150],
    cloud_shade: [18, 26, 60],
    cloud_light: [78, 94, 142],
    sun: [150, 170, 230],
    ..Climate::DARK
};
/// The rises of the setting sun and of the moon: low enough to be seen in level flight.
const DUSK_RISE: f32 = 0.1;
const MOON_RISE: f32 = 0.25;
/// Looking straight at the sun takes this much of the clarity, out of 256.
const DAZZLE: f32 = 26.0;

/// What one kind of weather does to the air.
struct Murk {
    /// The horizon, the low sky and the zenith, as shares of the clear horizon's brightness.
    shades: [f32; 3],
    tint: Vec3,
    clarity: u16,
    haze_m: f32,
}

impl Murk {
    fn of(sky: Sky) -> Option<&'static Self> {
        const fn murk(shades: [f32; 3], tint: Vec3, clarity: u16, haze_m: f32) -> Murk {
            Murk { shades, tint, clarity, haze_m }
        }
        Some(match sky {
            Sky::Clear => return None,
            Sky::Overcast => &const { murk([0.7, 0.8, 0.62], vec3(0.98, 1.0, 1.04), 208, 8000.0) },
            Sky::Rain => &const { murk([0.42, 0.5, 0.3], vec3(0.94, 1.0, 1.08), 160, 4400.0) },
            Sky::Snow => &const { murk([0.7, 0.7, 0.56], vec3(0.97, 1.0, 1.09), 190, 3400.0) },
            Sky::Mist => &const { murk([0.83, 0.86, 0.8], vec3(1.0, 1.0, 1.03), 206, 1700.0) },
        })
    }
}

/// The air and the light that one camera sees in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The time of day.
    pub light: Light,
    /// The weather.
    pub sky: Sky,
    pub(crate) climate: Climate,
    /// How much of the nearest colours shows through the haze, out of 256.
    clarity: u16,
    pub(crate) haze_m: f32,
    /// The unit vector to where the sun or the moon is drawn.
    pub(crate) towards_disc: Vec3,
    /// How much the sun dazzles, from 0 to 1.
    pub(crate) glare: f32,
}

impl Outlook {
    /// How an island looks at this time and in this weather.
    #[inline(never)]
    pub fn new(island: &Island, view: &View, light: Light, sky: Sky) -> Self {
        let own = &island.header.climate;
        let towards_sun = Vec3::from(own.towards_sun.map(|part| part.get()));
        let lowered =
            |rise| towards_sun.truncate().direction_or(Vec2::X).extend(rise).direction_or(Vec3::Z);
        let (climate, clarity, towards_disc) = match light {
            Light::Day => (own, 256, towards_sun),
            Light::Dusk => (&DUSK, 164, lowered(DUSK_RISE)),
            Light::Night => (&NIGHT, 84, lowered(MOON_RISE)),
        };
        let (climate, haze_m) = (*climate, HAZE_M);
        let mut outlook = Self { light, sky, climate, clarity, haze_m, towards_disc, glare: 0.0 };
        if let Some(murk) = Murk::of(sky) {
            outlook.cloud_over(murk);
        } else if light != Light::Night {
            outlook.dazzle(glare::strength(island, view, towards_disc));
        }
        outlook
    }

    #[inline(never)]
    fn cloud_over(&mut self, murk: &Murk) {
        // An evening sky is dark already.
        let lift = match self.light {
            Light::Day => 1.0,
            Light::Dusk => 1.4,
            Light::Night => 1.9,
        };
        let Climate { zenith, sky, haze, sunlight, ambient, cloud_shade, cloud_light, .. } =
            &mut self.climate;
        let clear = rgb(*haze);
        let grey = clear.lerp(Vec3::splat(clear.element_sum() / 3.0), 0.65) * murk.tint * lift;
        let [horizon, low, high] = murk.shades;
        let shades = [horizon, low, high, 0.85 * high, 1.1 * low];
        for (colour, shade) in [haze, sky, zenith, cloud_shade, cloud_light].into_iter().zip(shades)
        {
            let [red, green, blue, _] = rgba(grey * shade, 1.0);
            *colour = [red, green, blue];
        }
        // Cloud spreads the sun's light over the whole sky.
        (*sunlight, *ambient) = (mixed(*sunlight, [0; 3], 110), mixed(*ambient, *sunlight, 90));
        (self.clarity, self.haze_m) = (self.clarity.min(murk.clarity), murk.haze_m);
    }

    fn dazzle(&mut self, glare: f32) {
        if glare > 0.0 {
            let Climate { zenith, sky, haze, sun, .. } = &mut self.climate;
            for colour in [zenith, sky, haze] {
                *colour = mixed(*colour, *sun, nearest(2.0 * DAZZLE * glare));
            }
            self.clarity -= nearest::<u16>(DAZZLE * glare);
            self.glare = glare;
        }
    }

    /// Whether it is anything but a clear day.
    pub fn is_gloomy(&self) -> bool {
        self.light != Light::Day || self.sky != Sky::Clear
    }

    /// Whether windows, runways and lighthouses are lit.
    pub fn has_lamps(&self) -> bool {
        self.light != Light::Day || matches!(self.sky, Sky::Rain | Sky::Snow | Sky::Mist)
    }

    /// Whether a sheet of cloud hides the sky.
    pub(crate) fn is_overcast(&self) -> bool {
        matches!(self.sky, Sky::Overcast | Sky::Rain | Sky::Snow)
    }

    /// The share of their daytime colours that things near the camera keep, with no haze.
    pub fn brightness(&self) -> Vec3 {
        let by_weather = if self.sky == Sky::Rain { 0.86 } else { 1.0 };
        by_weather
            * match self.light {
                Light::Day => Vec3::ONE,
                Light::Dusk => vec3(0.92, 0.76, 0.76),
                Light::Night => vec3(0.42, 0.48, 0.68),
            }
    }
}

impl Landscape<'_> {
    /// The colours of the air and the light.
    pub fn climate(&self) -> &Climate {
        &self.outlook.climate
    }

    /// How much of the nearest colours shows through the haze, out of 256.
    pub(crate) fn clarity(&self) -> u16 {
        self.outlook.clarity
    }

    /// The same, from 0 to 1.
    pub(crate) fn clear_share(&self) -> f32 {
        f32::from(self.clarity()) * (1.0 / 256.0)
    }

    /// How much of a thing with no haze of its own the weather leaves, at a distance.
    pub fn visibility(&self, distance_m: f32) -> f32 {
        if self.outlook.sky == Sky::Clear { 1.0 } else { 1.0 - haze(distance_m, self.haze_m()) }
    }

    /// A daytime colour as it looks nearby, for what has no haze of its own. It is opaque.
    pub fn dimmed(&self, colour: [u8; 3]) -> [u8; 4] {
        let [red, green, blue] = mixed(self.climate().haze, colour, self.clarity());
        [red, green, blue, u8::MAX]
    }
}
