//! An island file, as `docs/courses/islands.md` describes it.

mod cave;
mod life;
mod look;
mod shapes;
mod things;

use serde::Deserialize;
use toml::Spanned;
use updraft_math::Vec3;

pub use self::cave::*;
pub use self::life::*;
pub use self::look::*;
pub use self::shapes::*;
pub use self::things::*;
use crate::value::{Several, Station, Within};

/// The actors that `[[boat]]`, `[[birds]]`, `[[cableway]]` and a landmark's `sails` stand for.
pub const BOAT: &str = "boat";
pub const BIRDS: &str = "gulls";
pub const CABLE_CAR: &str = "cable-car";
pub const SAILS: &str = "sails";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(default)]
    pub seed: u16,
    hills_m: Option<Within<0, 60>>,
    #[serde(default = "usual::<100, _, _>")]
    pub detail_percent: Within<50, 115>,
    #[serde(default)]
    pub climate: Climate,
    #[serde(default)]
    pub palette: Palette,
    #[serde(default)]
    pub trees: Trees,
    pub strata: Option<Strata>,
    pub snow: Option<Snow>,
    pub airfield: Spanned<Runway>,
    pub heights: Option<Heights>,
    #[serde(default)]
    pub land: Several<Land>,
    #[serde(default)]
    pub channel: Several<Channel>,
    #[serde(default)]
    pub ridge: Several<Ridge>,
    #[serde(default)]
    pub valley: Several<Valley>,
    #[serde(default)]
    pub mesa: Several<Mesa>,
    #[serde(default)]
    pub crater: Several<Spanned<Crater>>,
    #[serde(default)]
    pub canyon: Several<Spanned<Canyon>>,
    #[serde(default)]
    pub flat: Several<Flat>,
    #[serde(default)]
    pub cave: Several<Spanned<Cave>>,
    #[serde(default)]
    pub patch: Several<Patch>,
    #[serde(default)]
    pub farm: Several<Farm>,
    #[serde(default)]
    pub road: Several<Road>,
    #[serde(default)]
    pub railway: Several<Road>,
    #[serde(default)]
    pub village: Several<Spanned<Village>>,
    #[serde(default)]
    pub bridge: Several<Spanned<Bridge>>,
    #[serde(default)]
    pub arch: Several<Spanned<Arch>>,
    #[serde(default)]
    pub cableway: Several<Spanned<Cableway>>,
    #[serde(default)]
    pub landmark: Several<Landmark>,
    #[serde(default)]
    pub scatter: Several<Spanned<Scatter>>,
    #[serde(default)]
    pub boat: Several<Spanned<Circuit>>,
    #[serde(default)]
    pub birds: Several<Spanned<Circuit>>,
    #[serde(default)]
    pub smoke: Several<Smoke>,
    #[serde(default)]
    pub cloud: Several<Cloud>,
    #[serde(default)]
    pub actor: Several<Spanned<Actor>>,
    #[serde(default)]
    pub place: Several<Spanned<NamedPlace>>,
    #[serde(default)]
    pub discovery: Several<Spanned<Discovery>>,
}

impl Recipe {
    /// How much the lowland rolls. A picture has its own hills.
    pub fn hills_m(&self) -> f32 {
        self.hills_m.map_or(if self.heights.is_some() { 0.0 } else { 22.0 }, |it| it.0)
    }

    /// Every landmark's file that it names.
    pub fn models(&self) -> Vec<ModelName> {
        let landmarks = self.landmark.0.iter().map(|it| it.model.clone());
        let scattered = self.scatter.0.iter().map(|it| it.get_ref().model.clone());
        landmarks.chain(self.village.0.iter().flat_map(Village::houses)).chain(scattered).collect()
    }

    /// Every actor's file that it names, or that one of its other tables may need.
    pub fn actors(&self) -> Vec<ModelName> {
        let tables = self.actor.0.iter().map(Spanned::get_ref);
        let named = tables.flat_map(|it| [Some(it.model.0.clone()), it.follower.clone()]).flatten();
        let implied = [
            (self.boat.0.is_empty(), BOAT),
            (self.birds.0.is_empty(), BIRDS),
            (self.cableway.0.is_empty(), CABLE_CAR),
            (self.landmark.0.is_empty(), SAILS),
        ];
        named.chain(implied.iter().filter(|it| !it.0).map(|it| Model::named(it.1).0)).collect()
    }

    /// Every tree's file that it names.
    pub fn plants(&self) -> Vec<Spanned<String>> {
        let Trees { lowland, upland, shore, undergrowth, .. } = &self.trees;
        [lowland, upland, shore, undergrowth].map(Clone::clone).into()
    }
}

/// A line of `[east, north, metres]`.
pub type Line = Several<Station>;

impl Line {
    pub fn points_m(&self) -> Vec<Vec3> {
        self.0.iter().map(|point| point.get()).collect()
    }
}

/// The number that a key has when it is left out.
fn usual<const VALUE: i32, const LEAST: i32, const GREATEST: i32>() -> Within<LEAST, GREATEST> {
    Within(VALUE as f32)
}
