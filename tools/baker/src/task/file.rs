//! A task file as it is written.

use serde::Deserialize;
use toml::Spanned;

use crate::value::{Coordinate, Degrees, Whole, Within};

/// A list of numbers whose length is checked later, where the error can say what they mean.
pub type Numbers<Number> = Spanned<Vec<Number>>;
/// `[[measure, points], ...]`.
pub type Knots = Spanned<Vec<Numbers<Within<0, 3600>>>>;
/// Text, or one of a few named values.
pub type Words = Spanned<String>;
/// Every `[[table]]` of one name.
pub type Tables<Table> = Vec<Spanned<Table>>;
/// Later tables of the same name, by their numbers from 1.
pub type Links = Spanned<Vec<Whole<1, 255>>>;
type Point = Numbers<Coordinate>;
type Points = Spanned<Whole<0, 100>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub title: Words,
    pub briefing: Words,
    pub island: Words,
    pub craft: Option<Words>,
    pub class: Option<Words>,
    pub order: Option<Whole<0, 255>>,
    pub silvers: Option<Spanned<Whole<1, 255>>>,
    pub light: Option<Words>,
    pub weather: Option<Words>,
    pub fuel: Option<Spanned<Within<0, 1>>>,
    pub wind_mps: Option<Numbers<Within<-20, 20>>>,
    pub ceiling: Option<Words>,
    pub time_limit_s: Option<Spanned<Within<10, 3600>>>,
    pub landing: Option<Words>,
    pub ring_order: Option<Words>,
    pub ring_quota: Option<Spanned<Whole<1, 255>>>,
    pub target_quota: Option<Spanned<Whole<1, 255>>>,
    pub formations: Option<Spanned<Vec<Words>>>,
    pub start: Option<Start>,
    #[serde(default)]
    pub air: Air,
    #[serde(default)]
    pub thermal: Tables<Thermal>,
    #[serde(default)]
    pub wind: Tables<Wind>,
    #[serde(default)]
    pub ring: Tables<Ring>,
    #[serde(default)]
    pub target: Tables<Target>,
    #[serde(default)]
    pub photo: Tables<Photo>,
    #[serde(default)]
    pub perch: Tables<Perch>,
    #[serde(default)]
    pub splitter: Tables<Splitter>,
    pub ball: Option<Spanned<Ball>>,
    pub giant: Option<Spanned<Giant>>,
    pub wildfire: Option<Spanned<Wildfire>>,
    pub rescue: Option<Spanned<Rescue>>,
    #[serde(default)]
    pub delivery: Tables<Delivery>,
    pub rival: Option<Spanned<Rival>>,
    #[serde(default)]
    pub pad: Tables<Deck>,
    #[serde(default)]
    pub fuel_zone: Tables<FuelZone>,
    #[serde(default)]
    pub secret: Tables<Secret>,
    #[serde(default)]
    pub hint: Tables<Hint>,
    #[serde(default)]
    pub waypoint: Tables<Waypoint>,
    pub scoring: Option<Spanned<Scoring>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Words,
    pub position_m: Option<Point>,
    pub place_m: Option<Point>,
    pub heading_deg: Option<Degrees>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    pub gust_mps: Option<Within<0, 10>>,
    pub gust_rate_mps2: Option<Within<0, 100>>,
    pub veer_deg: Option<Within<0, 180>>,
    pub veer_rate_degps: Option<Within<0, 3600>>,
    pub ridge_lift: Option<Spanned<Within<0, 4>>>,
    pub sheltered: Option<Spanned<bool>>,
    pub thermals_end_s: Option<Spanned<Within<1, 3600>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thermal {
    pub place_m: Point,
    pub top_m: Spanned<Within<0, 2000>>,
    pub base_m: Option<Within<0, 2000>>,
    pub radius_m: Option<Within<20, 500>>,
    pub updraft_mps: Option<Within<-20, 20>>,
    pub swirl_per_s: Option<Within<-1, 1>>,
    pub fade_in_m: Option<Within<0, 2000>>,
    pub fade_out_m: Option<Within<0, 2000>>,
    pub visible: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wind {
    pub centre_m: Point,
    pub velocity_mps: Numbers<Within<-30, 30>>,
    pub radius_m: Option<Within<5, 2560>>,
    pub to_m: Option<Point>,
    pub size_m: Option<Numbers<Within<10, 5120>>>,
    pub heading_deg: Option<Degrees>,
    pub profile: Option<Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    pub centre_m: Point,
    pub radius_m: Option<Within<5, 60>>,
    pub heading_deg: Option<Degrees>,
    pub kind: Option<Words>,
    pub craft: Option<Words>,
    pub opens: Option<Links>,
    pub branches: Option<Links>,
    pub time_s: Option<Within<2, 600>>,
    pub least_mps: Option<Spanned<Within<5, 100>>>,
    pub most_mps: Option<Spanned<Within<5, 100>>>,
    pub spin_degps: Option<Spanned<Within<-180, 180>>>,
    pub spin_axis: Option<Words>,
    pub orbit_m: Option<Spanned<Within<5, 500>>>,
    pub orbit_degps: Option<Spanned<Within<-90, 90>>>,
    pub orbit_axis: Option<Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub centre_m: Option<Point>,
    pub on: Option<Words>,
    pub kind: Option<Words>,
    pub radius_m: Option<Within<2, 40>>,
    pub to_m: Option<Point>,
    pub circle_m: Option<Within<5, 1000>>,
    pub period_s: Option<Within<2, 600>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Photo {
    pub name: Words,
    pub centre_m: Option<Point>,
    pub on: Option<Words>,
    pub points: Option<Points>,
    pub figure: Option<Words>,
    pub distance_m: Option<Knots>,
    pub heading_deg: Option<Degrees>,
    pub tolerance_deg: Option<Spanned<Within<5, 180>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub place_m: Option<Point>,
    pub on: Option<Words>,
    pub radius_m: Option<Spanned<Within<3, 80>>>,
    pub height_m: Option<Spanned<Within<2, 900>>>,
    pub to_m: Option<Point>,
    pub circle_m: Option<Within<5, 1000>>,
    pub period_s: Option<Within<2, 600>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perch {
    pub centre_m: Point,
    pub radius_m: Option<Within<2, 20>>,
    pub opens: Option<Links>,
    pub fuel: Option<Within<0, 1>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splitter {
    pub centre_m: Point,
    pub radius_m: Option<Within<3, 12>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ball {
    pub centre_m: Point,
    pub radius_m: Option<Within<3, 15>>,
    pub goal_m: Point,
    pub goal_radius_m: Option<Within<10, 150>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Giant {
    pub centre_m: Point,
    pub circle_m: Option<Within<50, 600>>,
    pub speed_mps: Option<Within<1, 10>>,
    pub pause_s: Option<Within<1, 60>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wildfire {
    pub fires_m: Spanned<Vec<Point>>,
    pub water_m: Point,
    pub spread_s: Option<Within<10, 600>>,
    pub loads: Option<Whole<1, 4>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rescue {
    pub climbers_m: Spanned<Vec<Point>>,
    pub refuge_m: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    pub name: Words,
    pub place_m: Option<Point>,
    pub on: Option<Words>,
    pub radius_m: Option<Within<5, 40>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub through_m: Spanned<Vec<Point>>,
    pub speed_mps: Option<Within<30, 55>>,
    pub ribbons: Option<Whole<1, 8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FuelZone {
    pub centre_m: Point,
    pub radius_m: Option<Within<10, 200>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secret {
    pub name: Words,
    pub riddle: Option<Words>,
    pub centre_m: Point,
    pub radius_m: Option<Within<5, 100>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub text: Words,
    pub time_s: Option<Within<0, 3600>>,
    pub near_m: Option<Point>,
    pub radius_m: Option<Within<10, 2560>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    pub position_m: Point,
    pub action: Option<Words>,
    pub after: Option<Spanned<Whole<0, 255>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub rings: Option<Points>,
    pub targets: Option<Points>,
    pub perches: Option<Points>,
    pub splitters: Option<Points>,
    pub ball: Option<Points>,
    pub formations: Option<Points>,
    pub giant: Option<Points>,
    pub fires: Option<Points>,
    pub climbers: Option<Points>,
    pub deliveries: Option<Points>,
    pub ribbons: Option<Points>,
    pub height_m: Option<Knots>,
    pub time_s: Option<Knots>,
    pub accuracy_m: Option<Knots>,
    pub impact_mps: Option<Knots>,
    pub knock: Option<Points>,
}
