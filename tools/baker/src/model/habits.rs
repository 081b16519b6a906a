//! The `[habits]` of an actor's model: how it moves, and how it answers a craft or a shot.

use serde::Deserialize;
use toml::Spanned;

use crate::value::{Whole, Within};

/// `docs/courses/life.md` describes the keys.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Habits {
    pub element: Option<Spanned<String>>,
    pub speed_mps: Option<Within<0, 60>>,
    pub gait: Option<Spanned<String>>,
    pub sight_m: Option<Within<50, 2600>>,
    pub solid: bool,
    pub upright: bool,
    pub wake: bool,
    pub one_way: bool,
    pub glows: bool,
    pub call: Option<Spanned<String>>,
    pub noisy: bool,
    pub shy_m: Option<Within<5, 80>>,
    pub heeds_shots: bool,
    pub every_s: Option<Whole<1, 240>>,
    pub reaction: Option<Spanned<String>>,
    pub reaction_s: Option<Whole<1, 120>>,
    pub plume: Option<Spanned<String>>,
    pub plume_m: Option<Within<5, 500>>,
    pub lift_mps: Option<Within<1, 20>>,
    pub news: Option<Spanned<String>>,
}
