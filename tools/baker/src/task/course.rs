//! The start and the rings, checked against the island.

use std::f32::consts::TAU;

use miette::Result;
use updraft_formats::task::{MOST_RINGS, Ring, Start};
use updraft_game::terrain::Terrain;
use updraft_math::{Magnitude, Vec2, Vec3, attitude, sin_cos, vec2};

use super::file::{self, Numbers};
use super::{numbers, tidy};
use crate::source::Source;
use crate::value::{Coordinate, Degrees};

const DEFAULT_RADIUS_M: f32 = 25.0;
/// The engine gives nothing above this.
const CEILING_M: f32 = 800.0;
const LEAST_START_HEIGHT_M: f32 = 20.0;
/// The room that the craft needs at the middle of a ring.
const LEAST_OPENING_M: f32 = 3.0;
/// How many points of a ring's rim are tested against the ground.
const RIM_POINTS: u8 = 32;

pub fn start(source: &Source, start: Option<&file::Start>, terrain: &Terrain) -> Result<Start> {
    let Some(start) = start else { return Ok(Start::Runway) };
    let choices = [
        ("runway", Some(Start::Runway)),
        ("runway-reversed", Some(Start::RunwayReversed)),
        ("air", None),
    ];
    let complain = |message| Err(source.error(start.at.span(), message));
    match (source.choice("at", &start.at, &choices)?, &start.position_m, start.heading_deg) {
        (Some(parked), None, None) => Ok(parked),
        (Some(_), ..) => complain("only a start at \"air\" takes `position_m` and `heading_deg`"),
        (None, None, _) => complain("a start at \"air\" needs `position_m`"),
        (None, Some(written), heading_deg) => {
            let position_m = point(source, "position_m", written)?;
            let least_m = terrain.height_m(position_m.truncate()) + LEAST_START_HEIGHT_M;
            if position_m.z < least_m {
                let message =
                    format!("the start is too low: raise it to at least {} m", least_m.ceil());
                return Err(source.error(written.span(), message));
            }
            Ok(Start::Air { position_m, heading_rad: heading_deg.map_or(0.0, radians) })
        }
    }
}

pub fn rings(
    source: &Source,
    rings: &[file::Ring],
    start: Start,
    terrain: &Terrain,
) -> Result<heapless::Vec<Ring, MOST_RINGS>> {
    if let Some(extra) = rings.get(MOST_RINGS) {
        let message = format!("a task has at most {MOST_RINGS} rings, not {}", rings.len());
        return Err(source.error(extra.centre_m.span(), message));
    }
    let runway_m = terrain.airfield().centre_m;
    let mut route_m = vec![match start {
        Start::Air { position_m, .. } => position_m,
        Start::Runway | Start::RunwayReversed => runway_m.extend(0.0),
    }];
    for ring in rings {
        route_m.push(point(source, "centre_m", &ring.centre_m)?);
    }
    route_m.push(runway_m.extend(0.0));

    let place = |(written, legs): (&file::Ring, &[Vec3])| {
        let facing = written.heading_deg.map_or_else(
            || bisector(legs[1] - legs[0], legs[2] - legs[1]),
            |heading_deg| attitude(radians(heading_deg), 0.0, 0.0).y_axis,
        );
        let radius_m = written.radius_m.map_or(DEFAULT_RADIUS_M, |radius| radius.0);
        let ring = Ring { centre_m: legs[1], facing: facing.map(tidy), radius_m };
        let complain = |message| Err(source.error(written.centre_m.span(), message));
        let least_m = least_height_m(&ring, terrain);
        if ring.centre_m.z < least_m {
            let least_m = least_m.ceil();
            complain(format!("this ring is underground: raise it to at least {least_m} m"))
        } else if terrain.is_obstructed(ring.centre_m, LEAST_OPENING_M) {
            complain("the middle of this ring is blocked by a building or a landmark".into())
        } else if ring.centre_m.z > CEILING_M {
            complain(format!("this ring is above the craft's ceiling of {CEILING_M} m"))
        } else {
            Ok(ring)
        }
    };
    rings.iter().zip(route_m.windows(3)).map(place).collect()
}

fn point(source: &Source, key: &str, written: &Numbers<Coordinate>) -> Result<Vec3> {
    numbers(source, key, "[east, north, height]", written).map(Vec3::from_array)
}

fn radians(degrees: Degrees) -> f32 {
    tidy(degrees.0).to_radians()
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
