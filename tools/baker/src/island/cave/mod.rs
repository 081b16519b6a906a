//! Caves. Each is a tube under the land, whose ends come out through a few cells that are left out.
//! A crag round each mouth hides that gap.

mod checks;
mod crag;
mod curve;
mod furniture;
mod lining;
mod mouth;
mod style;
mod tunnel;
mod waterfall;

use miette::Result;
use updraft_island::{Cave, Header};

pub use self::checks::check;
pub use self::crag::crags;
pub use self::tunnel::Tunnel;
use super::design::Design;
use super::land::Land;
use super::relief::Relief;
use crate::blob::Blob;

const MOST_CAVES: usize = 4;

/// Lays out a recipe's caves, in land that has not been shaped for them yet.
pub fn dig(Design { source, recipe, .. }: &Design, relief: &Relief) -> Result<Vec<Tunnel>> {
    if let Some(extra) = recipe.cave.0.get(MOST_CAVES) {
        return Err(source.error(extra.span(), format!("an island has at most {MOST_CAVES} caves")));
    }
    let tunnels = recipe.cave.0.iter().zip(0..).map(|(table, number)| {
        let course = checks::read(source, table.get_ref(), relief)?;
        let tunnel = Tunnel::new(&course, i32::from(recipe.seed) + 70 + 10 * number);
        checks::check_course(&tunnel, relief)
            .map_err(|why| source.error(table.get_ref().through_m.span(), why))?;
        Ok(tunnel)
    });
    tunnels.collect()
}

/// Gives baked caves all that is drawn of them.
pub fn dress(
    caves: &mut [Cave],
    tunnels: &[Tunnel],
    land: &Land,
    resident: &mut Blob<Header>,
    close_up: &mut Blob<()>,
) {
    for (cave, tunnel) in caves.iter_mut().zip(tunnels) {
        let linings: Vec<_> = tunnel.bays().map(|it| lining::add(tunnel, it, close_up)).collect();
        cave.linings = resident.add(&linings[..]);
        let [walls, stream] = tunnel.style.pictures(tunnel.seed);
        cave.pictures = [walls, stream, waterfall::picture()].map(|it| close_up.add(&it[..]));
        cave.shades = lining::shades(tunnel).map(|it| close_up.add(&it[..]));
        if tunnel.has_waterfall {
            cave.waterfall = close_up.add(&waterfall::bake(tunnel, land)[..]);
        }
    }
}
