//! A task file as it is written.

use serde::Deserialize;
use toml::Spanned;

use crate::value::{Coordinate, Degrees, Within};

/// A list of numbers whose length is checked later, where the error can say what they mean.
pub type Numbers<Number> = Spanned<Vec<Number>>;
/// `[[measure, points], ...]`.
pub type Knots = Spanned<Vec<Numbers<Within<0, 3600>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub title: Spanned<String>,
    pub briefing: Spanned<String>,
    pub island: Spanned<String>,
    pub fuel: Option<Within<0, 1>>,
    pub wind_mps: Option<Numbers<Within<-20, 20>>>,
    pub ceiling: Option<Spanned<String>>,
    pub time_limit_s: Option<Within<10, 3600>>,
    pub start: Option<Start>,
    #[serde(default, rename = "ring")]
    pub rings: Vec<Ring>,
    pub scoring: Spanned<Scoring>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Spanned<String>,
    pub position_m: Option<Numbers<Coordinate>>,
    pub heading_deg: Option<Degrees>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    pub centre_m: Numbers<Coordinate>,
    pub radius_m: Option<Within<5, 60>>,
    pub heading_deg: Option<Degrees>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub rings: Option<Spanned<Within<0, 100>>>,
    pub time_s: Option<Knots>,
    pub accuracy_m: Option<Knots>,
    pub impact_mps: Option<Knots>,
    pub knock: Option<Spanned<Within<0, 100>>>,
}
