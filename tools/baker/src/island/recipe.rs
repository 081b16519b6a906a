//! An island file, as `docs/islands.md` describes it.

use serde::Deserialize;
use toml::Spanned;
use updraft_formats::island::Airfield;
use updraft_math::{Vec3, sin_cos, vec3};

use crate::value::{Colour, Degrees, Place, Several, Station, Within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u16,
    pub climate: Climate,
    pub palette: Palette,
    pub airfield: Spanned<Runway>,
    pub land: Several<Land>,
    #[serde(default)]
    pub channel: Several<Channel>,
    #[serde(default)]
    pub ridge: Several<Ridge>,
    #[serde(default)]
    pub valley: Several<Valley>,
    #[serde(default)]
    pub farm: Several<Farm>,
    #[serde(default)]
    pub road: Several<Road>,
    #[serde(default)]
    pub village: Several<Village>,
    #[serde(default)]
    pub bridge: Several<Spanned<Bridge>>,
    #[serde(default)]
    pub landmark: Several<Landmark>,
    #[serde(default)]
    pub boat: Several<Circuit>,
    #[serde(default)]
    pub birds: Several<Circuit>,
    #[serde(default)]
    pub smoke: Several<Smoke>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    pub zenith: Colour,
    pub sky: Colour,
    pub haze: Colour,
    pub sunlight: Colour,
    pub ambient: Colour,
    pub sun_bearing_deg: Degrees,
    pub sun_elevation_deg: Within<5, 85>,
    pub clouds: Within<0, 48>,
    pub cloud_base_m: Within<100, 1500>,
}

impl Climate {
    pub fn towards_sun(&self) -> Vec3 {
        let (left, north) = sin_cos(self.sun_bearing_deg.0.to_radians());
        let (up, level) = sin_cos(self.sun_elevation_deg.0.to_radians());
        vec3(-left * level, north * level, up)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub sea: Colour,
    pub lagoon: Colour,
    pub shallows: Colour,
    pub sand: Colour,
    pub grass: Colour,
    pub dry_grass: Colour,
    pub wood: Colour,
    pub rock: Colour,
    pub dark_rock: Colour,
    pub road: Colour,
    pub crops: Several<Colour>,
    pub walls: Several<Colour>,
    pub roofs: Several<Colour>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Runway {
    pub centre_m: Place,
    pub height_m: Within<2, 600>,
    pub heading_deg: Degrees,
    pub length_m: Within<300, 1500>,
    pub width_m: Within<20, 80>,
}

impl Runway {
    pub fn airfield(&self) -> Airfield {
        // A whole number of metres is a baked height exactly.
        let centre_m = self.centre_m.get().extend(self.height_m.0.round());
        Airfield::new(centre_m, self.heading_deg.0.to_radians(), self.length_m.0, self.width_m.0)
    }
}

/// Land around a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub spine_m: Several<Station>,
    #[serde(default)]
    pub cliff_m: Within<0, 200>,
}

/// Sea cut through the land along a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    pub course_m: Several<Station>,
}

/// High ground along a line of `[east, north, height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    pub crest_m: Several<Station>,
    pub reach_m: Within<50, 2000>,
}

/// Low ground along a line of `[east, north, height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    pub floor_m: Several<Station>,
    pub reach_m: Within<50, 1000>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Farm {
    pub centre_m: Place,
    pub radius_m: Within<50, 1500>,
    pub heading_deg: Degrees,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub through_m: Several<Place>,
}

impl Road {
    /// The road with its corners cut until it is a curve, as a line of no width.
    pub fn curve_m(&self) -> Vec<Vec3> {
        let mut line: Vec<_> = self.through_m.0.iter().map(|it| it.get().extend(0.0)).collect();
        for _ in 0..3 {
            let cuts = line.windows(2).flat_map(|it| [0.25, 0.75].map(|at| it[0].lerp(it[1], at)));
            line = [line[0]].into_iter().chain(cuts).chain(line.last().copied()).collect();
        }
        line
    }
}

/// Houses along the roads near a place.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Village {
    pub centre_m: Place,
    pub radius_m: Within<30, 400>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bridge {
    pub from_m: Place,
    pub to_m: Place,
    pub deck_m: Within<15, 200>,
    pub colour: Colour,
}

/// A model from `assets/landmarks`, standing on the ground.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub model: Spanned<String>,
    pub at_m: Place,
    #[serde(default)]
    pub heading_deg: Degrees,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circuit {
    pub centre_m: Place,
    pub radius_m: Within<10, 500>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Smoke {
    pub at_m: Place,
    pub height_m: Within<10, 200>,
}
