//! A level file as it is written.

use serde::Deserialize;
use toml::Spanned;

use crate::task::file::{Giant, Numbers, Tables, Words};
use crate::value::{Coordinate, Whole, Within};

pub type Wind = Numbers<Within<-20, 20>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub title: Words,
    pub briefing: Words,
    pub island: Words,
    pub game: Words,
    pub order: Option<Whole<1, 255>>,
    pub wind_mps: Option<Wind>,
    pub powder_kj: Option<Spanned<Within<1, 100_000>>>,
    pub magazine: Option<Spanned<Vec<Whole<0, 9>>>>,
    pub spare_bags: Option<Spanned<Whole<0, 30>>>,
    pub task: Option<Words>,
    pub shells: Option<Spanned<Whole<1, 9>>>,
    pub launch_mps: Option<Spanned<Within<30, 120>>>,
    pub giant: Option<Spanned<Giant>>,
    pub silvers: Option<Spanned<Whole<1, 255>>>,
    #[serde(default)]
    pub gun: Tables<Gun>,
    #[serde(default)]
    pub target: Tables<Target>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub place_m: Numbers<Coordinate>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub name: Words,
    pub place_m: Numbers<Coordinate>,
    pub armour_kj: Option<Spanned<Within<1, 2000>>>,
    pub blast_m: Option<Spanned<Within<30, 500>>>,
    pub circle_m: Option<Spanned<Within<30, 1000>>>,
    pub speed_mps: Option<Spanned<Within<-15, 15>>>,
    pub radius_m: Option<Spanned<Within<15, 60>>>,
    pub wind_mps: Option<Wind>,
    pub lift_m: Option<Spanned<Within<100, 900>>>,
}
