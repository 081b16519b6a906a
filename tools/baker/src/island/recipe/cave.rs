//! The table that digs a cave.

use serde::Deserialize;
use toml::Spanned;

use crate::value::{Coordinate, Several};

/// A passage from one mouth to another.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cave {
    pub style: Spanned<String>,
    /// Each is `[east, north, the floor's height, width]`.
    pub through_m: Spanned<Several<Spanned<Vec<Coordinate>>>>,
    /// Whether water falls before the first mouth.
    #[serde(default)]
    pub waterfall: bool,
}
