//! The tables that shape the land.

use serde::Deserialize;
use toml::Spanned;
use updraft_island::Airfield;

use super::{Line, usual};
use crate::value::{Degrees, Place, Within};

type Height = Within<2, 1500>;
type Wall = Within<40, 600>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Runway {
    pub centre_m: Place,
    /// Without it, the mean height of the land under it.
    pub height_m: Option<Within<2, 600>>,
    #[serde(default)]
    pub heading_deg: Degrees,
    #[serde(default = "usual::<720, _, _>")]
    pub length_m: Within<300, 1500>,
    #[serde(default = "usual::<40, _, _>")]
    pub width_m: Within<20, 80>,
}

impl Runway {
    pub fn airfield(&self, land_m: f32) -> Airfield {
        // A whole number of metres is a baked height exactly.
        let centre_m =
            self.centre_m.get().extend(self.height_m.map_or(land_m.min(600.0), |it| it.0).round());
        Airfield::new(centre_m, self.heading_deg.0.to_radians(), self.length_m.0, self.width_m.0)
    }
}

/// Land that is drawn as a greyscale picture.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heights {
    pub picture: Spanned<String>,
    /// The height of white.
    pub top_m: Within<5, 1500>,
    /// What its longer side spans.
    #[serde(default = "usual::<4800, _, _>")]
    pub width_m: Within<500, 4800>,
    /// Anything darker is sea.
    #[serde(default = "usual::<1, _, _>")]
    pub sea_percent: Within<0, 90>,
}

/// Land around a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub spine_m: Line,
    #[serde(default)]
    pub cliff_m: Within<0, 200>,
}

/// Sea cut through the land along a line of `[east, north, radius]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    pub course_m: Line,
}

/// High ground along a line of `[east, north, height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    pub crest_m: Line,
    pub reach_m: Within<50, 2000>,
    /// At 0 the crest is as straight as it is drawn, and the flanks have no spurs.
    #[serde(default = "usual::<1, _, _>")]
    pub roughness: Within<0, 2>,
}

/// Low ground along a line of `[east, north, height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    pub floor_m: Line,
    pub reach_m: Within<50, 1000>,
}

/// A level top round a line of `[east, north, radius]`, with cliffs and then scree below it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesa {
    pub spine_m: Line,
    pub top_m: Height,
    #[serde(default = "usual::<110, _, _>")]
    pub wall_m: Wall,
}

/// A cone with a hollow top.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crater {
    pub centre_m: Place,
    pub radius_m: Within<60, 1000>,
    pub rim_m: Height,
    pub floor_m: Height,
    pub reach_m: Within<50, 2000>,
}

/// A level floor between cliffs, along a line of `[east, north, height]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Canyon {
    pub floor_m: Line,
    pub width_m: Within<20, 800>,
    #[serde(default = "usual::<110, _, _>")]
    pub wall_m: Wall,
    /// The width of the water down its middle, which is at the sea's level.
    #[serde(default)]
    pub water_m: Within<0, 800>,
}

/// Level ground with no trees.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flat {
    pub centre_m: Place,
    pub radius_m: Within<10, 200>,
    /// Without it, the height of the land at the middle.
    pub height_m: Option<Height>,
}
