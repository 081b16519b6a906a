//! The tables that give an island its light and its colours.

use serde::Deserialize;
use toml::Spanned;
use updraft_math::{Vec3, sin_cos, smoothstep, to_integer, vec3};

use super::{Line, usual};
use crate::value::{Colour, Degrees, Place, Several, Within};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Climate {
    pub zenith: Colour,
    pub sky: Colour,
    pub haze: Colour,
    pub sunlight: Colour,
    pub ambient: Colour,
    pub sun_bearing_deg: Degrees,
    pub sun_elevation_deg: Within<5, 85>,
    /// Below 1, slopes that face the sun are less bright, so that pale ground keeps its shape.
    pub glare: Within<0, 1>,
    pub clouds: Within<0, 48>,
    pub cloud_base_m: Within<100, 1500>,
    pub sun: Option<Colour>,
    pub cloud_light: Option<Colour>,
    pub cloud_shade: Option<Colour>,
    pub smoke: Option<Colour>,
    /// The parts of landmarks that have one of these colours shine by themselves.
    pub lamps: Several<Colour>,
}

/// A fine afternoon.
impl Default for Climate {
    fn default() -> Self {
        Self {
            zenith: Colour::hex(0x1c5cd0),
            sky: Colour::hex(0x58a8f4),
            haze: Colour::hex(0xc4e4f8),
            sunlight: Colour::hex(0xa89c7c),
            ambient: Colour::hex(0x7886a0),
            sun_bearing_deg: Within(112.0),
            sun_elevation_deg: Within(29.0),
            glare: Within(1.0),
            clouds: Within(26.0),
            cloud_base_m: Within(620.0),
            sun: None,
            cloud_light: None,
            cloud_shade: None,
            smoke: None,
            lamps: Several::default(),
        }
    }
}

impl Climate {
    pub fn towards_sun(&self) -> Vec3 {
        let (left, north) = sin_cos(self.sun_bearing_deg.0.to_radians());
        let (up, level) = sin_cos(self.sun_elevation_deg.0.to_radians());
        vec3(-left * level, north * level, up)
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    pub sea: Colour,
    pub lagoon: Colour,
    pub shallows: Colour,
    pub surf: Option<Colour>,
    pub crest: Option<Colour>,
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

/// Green land in a turquoise sea.
impl Default for Palette {
    fn default() -> Self {
        let several = |colours: &[u32]| Several(colours.iter().copied().map(Colour::hex).collect());
        Self {
            sea: Colour::hex(0x1058b0),
            lagoon: Colour::hex(0x10a8cc),
            shallows: Colour::hex(0x68e4d8),
            surf: None,
            crest: None,
            sand: Colour::hex(0xf8e8b0),
            grass: Colour::hex(0x62b038),
            dry_grass: Colour::hex(0xb0c050),
            wood: Colour::hex(0x28742c),
            rock: Colour::hex(0xa8a08c),
            dark_rock: Colour::hex(0x645c58),
            road: Colour::hex(0xd8ccb0),
            crops: several(&[0xe8cc58, 0x8cc840, 0x48982c, 0xb08450, 0xc8d860]),
            walls: several(&[0xfff8ec, 0xfff0c8, 0xffdcc0]),
            roofs: several(&[0xe05830, 0xcc4428, 0xec7c3c]),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trees {
    pub lowland: Spanned<String>,
    pub upland: Spanned<String>,
    pub shore: Spanned<String>,
    pub undergrowth: Spanned<String>,
    /// Above 0 there are more woods than usual.
    pub woods: Within<-1, 1>,
    /// The share of open ground that has a tree.
    pub scattered: Within<0, 1>,
    pub line_m: Within<20, 2000>,
}

impl Trees {
    const USUAL_LINE_M: f32 = 420.0;

    /// The height at which the usual tree line has the same plants.
    pub fn usual_height_m(&self, height_m: f32) -> f32 {
        height_m * (Self::USUAL_LINE_M / self.line_m.0)
    }
}

impl Default for Trees {
    fn default() -> Self {
        let [lowland, upland, shore, undergrowth] =
            ["oak", "pine", "palm", "tuft"].map(|name| Spanned::new(0..0, name.to_owned()));
        let (woods, scattered, line_m) = (Within(0.0), Within(0.07), Within(Self::USUAL_LINE_M));
        Self { lowland, upland, shore, undergrowth, woods, scattered, line_m }
    }
}

/// Level bands of rock, which repeat from the sea upwards.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strata {
    pub colours: Several<Colour>,
    pub thickness_m: Within<5, 200>,
    /// They show wherever the land is steeper than this.
    pub slope_deg: Within<5, 70>,
}

impl Strata {
    /// The average of all the bands.
    pub fn mean(&self) -> Vec3 {
        self.colours.0.iter().map(|it| it.0).sum::<Vec3>() / self.colours.0.len() as f32
    }

    /// The height after which the bands repeat.
    pub fn period_m(&self) -> f32 {
        self.thickness_m.0 * self.colours.0.len() as f32
    }

    /// The average colour within `blur_m` of a height.
    pub fn blurred(&self, height_m: f32, blur_m: f32) -> Vec3 {
        let taps = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|it| self.colour(height_m + it * blur_m));
        taps.iter().sum::<Vec3>() / taps.len() as f32
    }

    pub fn colour(&self, height_m: f32) -> Vec3 {
        let bands = height_m.max(0.0) / self.thickness_m.0;
        let band = |bands: f32| self.colours.0[to_integer::<usize>(bands) % self.colours.0.len()].0;
        band(bands).lerp(band(bands + 1.0), smoothstep(0.6, 1.0, bands - bands.floor()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snow {
    pub colour: Colour,
    pub line_m: Within<0, 2000>,
    /// It slides off anything steeper.
    #[serde(default = "usual::<45, _, _>")]
    pub slope_deg: Within<5, 80>,
}

/// Another surface, round a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub kind: Spanned<String>,
    pub spine_m: Line,
    pub colour: Colour,
    /// The colour of its pattern.
    pub accent: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Farm {
    pub centre_m: Place,
    pub radius_m: Within<50, 1500>,
    pub heading_deg: Degrees,
}
