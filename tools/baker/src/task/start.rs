//! The start, checked against the island.

use miette::Result;
use updraft_craft::Spec;
use updraft_formats::task::{Deck, Start, Task};
use updraft_math::{Vec2, Vec3};
use updraft_sim::ground::{Ground, GroundPoint, Surface};
use updraft_world::floor::Slab;
use updraft_world::terrain::Terrain;

use super::fields::{LEAST_OPENING_M, or, place, point};
use super::file::{self, File};
use crate::source::Source;

const LEAST_START_HEIGHT_M: f32 = 20.0;

/// `task` has its craft and its pads.
pub fn read(source: &Source, file: &File, task: &Task, terrain: &Terrain) -> Result<Start> {
    let start = match &file.start {
        Some(written) => written_start(source, written, &task.pads, terrain)?,
        None => Start::Runway,
    };
    let spec = Spec::of(task.craft);
    if !spec.gear.takes_off() && !matches!(start, Start::Air { .. }) {
        let word = file.start.as_ref().map(|start| &start.at).or(file.craft.as_ref());
        let message = format!("{} needs a [start] with `at = \"air\"`", spec.noun);
        return Err(source.error(word.map_or(0..0, |word| word.span()), message));
    }
    if let (Start::Ground { place_m, .. }, Some(written)) = (start, &file.start)
        && spec.gear.rebounds()
        && task.is_scored()
        && task.pads.iter().any(|pad| Slab::of(pad, terrain, 0.0).contains(place_m))
    {
        return Err(source.error(
            written.at.span(),
            "the start is on the pad, so the first bound would end the race",
        ));
    }
    Ok(start)
}

fn written_start(
    source: &Source,
    start: &file::Start,
    pads: &[Deck],
    terrain: &Terrain,
) -> Result<Start> {
    let heading_rad = or(start.heading_deg, 0.0).to_radians();
    let choices = [
        ("runway", Start::Runway),
        ("runway-reversed", Start::RunwayReversed),
        ("ground", Start::Ground { place_m: Vec2::ZERO, heading_rad }),
        ("air", Start::Air { position_m: Vec3::ZERO, heading_rad }),
    ];
    let complain = |message| Err(source.error(start.at.span(), message));
    match (source.choice("at", &start.at, &choices)?, &start.position_m, &start.place_m) {
        (Start::Air { .. }, Some(written), None) => {
            let position_m = point(source, "position_m", written)?;
            let least_m = terrain.ground_m(position_m) + LEAST_START_HEIGHT_M;
            if position_m.z < least_m {
                let message =
                    format!("the start is too low: raise it to at least {} m", least_m.ceil());
                return Err(source.error(written.span(), message));
            }
            Ok(Start::Air { position_m, heading_rad })
        }
        (Start::Air { .. }, ..) => {
            complain("a start at \"air\" needs `position_m`, and takes no `place_m`")
        }
        (Start::Ground { .. }, None, Some(written)) => {
            let place_m = place(source, "place_m", written)?;
            let GroundPoint { height_m, surface, .. } = terrain.at(place_m);
            let is_on = |pad: &&Deck| Slab::of(pad, terrain, 0.0).contains(place_m);
            if pads.iter().filter(is_on).any(Deck::moves) {
                return Err(source.error(written.span(), "the start is on a pad that moves"));
            }
            if surface.is_fatal() && !pads.iter().any(|pad| is_on(&pad)) {
                let stuff = if surface == Surface::Lava { "lava" } else { "the sea" };
                return Err(source.error(written.span(), format!("the start is in {stuff}")));
            }
            if terrain.space().is_obstructed(place_m.extend(height_m), LEAST_OPENING_M) {
                return Err(source.error(written.span(), "a building stands on the start"));
            }
            Ok(Start::Ground { place_m, heading_rad })
        }
        (Start::Ground { .. }, ..) => {
            complain("a start at \"ground\" needs `place_m`, and takes no `position_m`")
        }
        (parked, None, None) if start.heading_deg.is_none() => Ok(parked),
        _ => complain("only a start at \"air\" or \"ground\" takes a place and a heading"),
    }
}
