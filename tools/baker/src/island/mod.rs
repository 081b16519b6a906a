//! Bakes an island from its recipe.

#![allow(dead_code)]

mod land;
mod line;
mod recipe;
mod relief;
mod triangulation;

use std::path::Path;

use miette::Result;
use updraft_formats::island::Header;

use self::land::Land;
use self::recipe::Recipe;
use self::relief::Relief;
use crate::blob::Blob;
use crate::source::Source;

/// Bakes only what a flight needs, with nothing to draw. This is quick.
pub fn bake_ground(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let recipe: Recipe = Source::read(path)?.parse()?;
    let land = Land::new(&Relief::new(&recipe));
    let it = recipe.airfield.get_ref().airfield();
    let mut blob = Blob::new();
    let header = Header {
        airfield: [
            it.centre_m.x,
            it.centre_m.y,
            it.height_m,
            it.heading_rad,
            it.length_m,
            it.width_m,
        ]
        .map(Into::into),
        heights: blob.add(&land.baked_heights()[..]),
        ..Header::default()
    };
    Ok(blob.finish(&header))
}
