//! The tables that put things on the land and over it.

use serde::Deserialize;
use toml::Spanned;
use updraft_math::Vec3;

use super::{Line, usual};
use crate::line::rounded;
use crate::value::{Colour, Degrees, Place, Several, Station, Whole, Within};

/// The stem of a file in `assets/landmarks`.
pub type ModelName = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub through_m: Several<Place>,
}

impl Road {
    /// The road as a curve of no width.
    pub fn curve_m(&self) -> Vec<Vec3> {
        rounded(self.through_m.0.iter().map(|it| it.get().extend(0.0)).collect())
    }
}

/// Houses along the roads near a place.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Village {
    pub centre_m: Place,
    pub radius_m: Within<30, 400>,
    house: Option<ModelName>,
    /// The house that is commoner towards the middle.
    town_house: Option<ModelName>,
}

impl Village {
    /// The house and the town house.
    pub fn houses(village: &Spanned<Self>) -> [ModelName; 2] {
        let Self { house, town_house, .. } = village.get_ref();
        [(house, "house"), (town_house, "town-house")]
            .map(|(name, usual)| name.clone().unwrap_or(Spanned::new(village.span(), usual.into())))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bridge {
    pub from_m: Place,
    pub to_m: Place,
    pub deck_m: Within<15, 200>,
    pub colour: Colour,
}

/// An arch of rock.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    pub from_m: Place,
    pub to_m: Place,
    pub top_m: Within<20, 1500>,
    #[serde(default = "usual::<22, _, _>")]
    pub thickness_m: Within<8, 36>,
}

/// Cable cars, over a pylon at each `[east, north, its height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cableway {
    pub pylons_m: Line,
    pub colour: Colour,
}

/// A model standing on the ground.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub model: ModelName,
    pub at_m: Place,
    #[serde(default)]
    pub heading_deg: Degrees,
}

/// Copies of a model, of several sizes, round a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub model: ModelName,
    pub spine_m: Line,
    pub count: Whole<1, 64>,
    #[serde(default)]
    pub afloat: bool,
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
    pub height_m: Within<10, 600>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cloud {
    pub centre_m: Station,
    pub width_m: Within<100, 1500>,
}
