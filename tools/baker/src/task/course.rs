//! The start, the pads and the rings, checked against the island.

use std::f32::consts::TAU;

use miette::Result;
use updraft_craft::Spec;
use updraft_formats::task::{Deck, MOST_RINGS, PAD_SKIRT_M, Ring, Start, Task};
use updraft_math::{Magnitude, Vec2, Vec3, attitude, sin_cos, vec2};
use updraft_sim::ground::{Ground, GroundPoint, Surface};
use updraft_world::terrain::Terrain;

use super::fields::{each, or, place, point, tidy, underground};
use super::file::{self, File};
use crate::source::Source;

const DEFAULT_RADIUS_M: f32 = 25.0;
const DEFAULT_PAD_RADIUS_M: f32 = 30.0;
/// How far a pad on the sea stands above it.
const FREEBOARD_M: f32 = 1.0;
const LEAST_START_HEIGHT_M: f32 = 20.0;
/// The room that the craft needs at the middle of a ring, or where it is parked.
const LEAST_OPENING_M: f32 = 3.0;
/// How many points of a ring's rim are tested against the ground.
const RIM_POINTS: u8 = 32;
/// A pad's ground is tested on a grid of this many points each side of its middle.
const PAD_POINTS: i8 = 24;

/// `task` has its craft and its pads.
pub fn start(source: &Source, file: &File, task: &Task, terrain: &Terrain) -> Result<Start> {
    let start = match &file.start {
        Some(written) => written_start(source, written, &task.pads, terrain)?,
        None => Start::Runway,
    };
    let spec = Spec::of(task.craft);
    if !spec.gear.takes_off() && !matches!(start, Start::Air { .. }) {
        let word = file.start.as_ref().map(|start| &start.at).or(file.craft.as_ref());
        let message = format!("a {} needs a [start] with `at = \"air\"`", spec.word);
        return Err(source.error(word.map_or(0..0, |word| word.span()), message));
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
            let least_m = terrain.height_m(position_m.truncate()) + LEAST_START_HEIGHT_M;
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
            if surface.is_fatal() && !pads.iter().any(|pad| pad.contains(place_m)) {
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

/// The deck is level with the highest ground under it.
pub fn pad(source: &Source, written: &file::Deck, terrain: &Terrain) -> Result<Deck> {
    let place_m = place(source, "place_m", &written.place_m)?;
    let radius_m = or(written.radius_m, DEFAULT_PAD_RADIUS_M);
    let line = || (-PAD_POINTS..=PAD_POINTS).map(|step| f32::from(step) / f32::from(PAD_POINTS));
    let grid = line().flat_map(|east| line().map(move |north| vec2(east, north)));
    let under_m: Vec<_> =
        grid.filter(|at| at.magnitude() <= 1.0).map(|at| place_m + at * radius_m).collect();
    let heights_m = || under_m.iter().map(|&at_m| terrain.height_m(at_m));
    let deck_m = heights_m().fold(FREEBOARD_M, f32::max);
    let drop_m = deck_m - heights_m().fold(deck_m, f32::min);
    let complain = |message| Err(source.error(written.place_m.span(), message));
    if drop_m > PAD_SKIRT_M {
        complain(format!(
            "the ground under this pad rises by {drop_m:.1} m, and {PAD_SKIRT_M} m is the most: \
             move it or make it smaller"
        ))
    } else if under_m
        .iter()
        .any(|at_m| terrain.space().is_obstructed(at_m.extend(deck_m + 1.0), 1.0))
    {
        complain("a building or a landmark stands on this pad".into())
    } else {
        Ok(Deck { centre_m: place_m.extend(deck_m), radius_m })
    }
}

/// `task` has its craft, its start and its places to land.
pub fn rings(
    source: &Source,
    file: &File,
    task: &Task,
    terrain: &Terrain,
) -> Result<heapless::Vec<Ring, MOST_RINGS>> {
    let centres_m: heapless::Vec<_, MOST_RINGS> = each(source, "rings", &file.ring, |ring| {
        point(source, "centre_m", &ring.get_ref().centre_m)
    })?;
    let runway_m = terrain.airfield().centre_m.extend(0.0);
    let first_m = match task.start {
        Start::Air { position_m, .. } | Start::Thrown { position_m, .. } => position_m,
        Start::Ground { place_m, .. } => place_m.extend(0.0),
        Start::Runway | Start::RunwayReversed => runway_m,
    };
    let pad = task.pads.first().filter(|_| !task.lands_on_runway);
    let route_m =
        [&[first_m], &centres_m[..], &[pad.map_or(runway_m, |pad| pad.centre_m)]].concat();
    let ceiling_m = Spec::of(task.craft).ceiling_m;

    let place = |(written, legs): (&file::Ring, &[Vec3])| {
        let facing = match written.heading_deg {
            None => bisector(legs[1] - legs[0], legs[2] - legs[1]),
            heading_deg => attitude(or(heading_deg, 0.0).to_radians(), 0.0, 0.0).y_axis,
        };
        let radius_m = or(written.radius_m, DEFAULT_RADIUS_M);
        let ring = Ring { centre_m: legs[1], facing: facing.map(tidy), radius_m };
        let complain = |message| Err(source.error(written.centre_m.span(), message));
        let least_m = least_height_m(&ring, terrain);
        if ring.centre_m.z < least_m {
            complain(underground("ring", least_m))
        } else if terrain.space().is_obstructed(ring.centre_m, LEAST_OPENING_M) {
            complain("the middle of this ring is blocked by a building or a landmark".into())
        } else if ring.centre_m.z > ceiling_m {
            complain(format!("this ring is above the craft's ceiling of {ceiling_m} m"))
        } else {
            Ok(ring)
        }
    };
    file.ring.iter().map(|ring| ring.get_ref()).zip(route_m.windows(3)).map(place).collect()
}

/// The level direction halfway between two legs. A hairpin has none, and keeps the first.
fn bisector(arriving_m: Vec3, leaving_m: Vec3) -> Vec3 {
    let [arriving, leaving] =
        [arriving_m, leaving_m].map(|leg| leg.truncate().direction_or(Vec2::Y));
    let sum = arriving + leaving;
    if sum.magnitude() < 0.5 { arriving } else { sum.direction_or(arriving) }.extend(0.0)
}

/// The lowest that the ring's centre can be with its whole rim clear of the land and the sea.
fn least_height_m(ring: &Ring, terrain: &Terrain) -> f32 {
    let across = vec2(ring.facing.y, -ring.facing.x);
    let needed_m = |point: u8| {
        let (up, aside) = sin_cos(TAU * f32::from(point) / f32::from(RIM_POINTS));
        let place_m = ring.centre_m.truncate() + across * (aside * ring.radius_m);
        terrain.height_m(place_m) - up * ring.radius_m
    };
    (0..RIM_POINTS).map(needed_m).fold(0.0, f32::max)
}
