//! The tables of what lives on an island, and of what there is to find there.

use serde::Deserialize;
use toml::Spanned;

use super::{Line, ModelName};
use crate::value::{Colour, Degrees, Place, Several, Station, Whole, Within};

/// One or more actors that share a model and a route.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub model: Model,
    pub follower: Option<ModelName>,
    pub name: Option<String>,
    pub colour: Option<Colour>,
    pub at_m: Option<Place>,
    pub anywhere: Option<Whole<1, 32>>,
    pub through_m: Option<Several<Place>>,
    pub over_m: Option<Line>,
    pub roads: Option<Several<Whole<1, 64>>>,
    pub railway: Option<Whole<1, 64>>,
    pub circle_m: Option<Within<10, 1500>>,
    pub height_m: Option<Within<0, 1000>>,
    pub heading_deg: Option<Degrees>,
    pub speed_mps: Option<Within<0, 60>>,
    pub count: Option<Whole<1, 12>>,
    pub gap_m: Option<Within<1, 60>>,
    pub spread_m: Option<Whole<1, 60>>,
    #[serde(default)]
    pub nocturnal: bool,
}

/// The stem of a file in `assets/actors`, with where it was written.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Model(pub ModelName);

impl Default for Model {
    fn default() -> Self {
        Self::named("")
    }
}

impl Model {
    /// One that the recipe asks for without naming it.
    pub fn named(name: &str) -> Self {
        Self(Spanned::new(0..0, name.into()))
    }
}

/// A place with a name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedPlace {
    pub name: Spanned<String>,
    pub riddle: Spanned<String>,
    pub at_m: Place,
    pub radius_m: Option<Within<40, 500>>,
}

/// Something hidden.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discovery {
    pub name: Spanned<String>,
    pub riddle: Spanned<String>,
    pub centre_m: Option<Station>,
    pub on: Option<Spanned<String>>,
    pub shoot: Option<Spanned<String>>,
    pub radius_m: Option<Within<5, 100>>,
    #[serde(default)]
    pub nocturnal: bool,
    pub craft: Option<Spanned<String>>,
    pub becomes: Option<Spanned<String>>,
}
