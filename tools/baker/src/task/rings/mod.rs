//! Rings, checked against the island.

mod forks;
mod tricks;

use std::f32::consts::TAU;

use miette::Result;
use updraft_formats::task::{MOST_RINGS, Opening, Ring, Role, Start, Task};
use updraft_math::{Magnitude, Vec2, Vec3, attitude, sin_cos};
use updraft_world::terrain::Terrain;

use super::crafts::Crafts;
use super::fields::{LEAST_OPENING_M, each, or, point, tidy, underground};
use super::file::File;
use crate::source::Source;

const DEFAULT_RADIUS_M: f32 = 25.0;
/// How many points of a ring's rim are tested against the ground, and of its orbit.
const RIM_POINTS: u8 = 32;
const ORBIT_POINTS: u8 = 64;

/// Gives `task`, which has its craft, its start and its places to land, its rings.
pub fn read(
    source: &Source,
    file: &File,
    crafts: &Crafts,
    task: &mut Task,
    terrain: &Terrain,
) -> Result<()> {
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

    for (index, (table, legs)) in file.ring.iter().zip(route_m.windows(3)).enumerate() {
        let written = table.get_ref();
        let role = tricks::role(source, written, index + 1 == file.ring.len(), task)?;
        let arriving_m = legs[1] - legs[0];
        // Nothing comes after the goal.
        let leaving_m = if role == Role::Goal { arriving_m } else { legs[2] - legs[1] };
        let facing = match written.heading_deg {
            None => bisector(arriving_m, leaving_m),
            heading_deg => attitude(or(heading_deg, 0.0).to_radians(), 0.0, 0.0).y_axis,
        };
        let radius_m = or(written.radius_m, DEFAULT_RADIUS_M);
        let mut ring = Ring {
            role,
            becomes: crafts.changes[index],
            ..Ring::plain(legs[1], facing.map(tidy), radius_m)
        };
        tricks::teach(source, written, crafts.before(index), &mut ring)?;
        if let Some(message) = misfit(&ring, crafts.before(index).ceiling_m, terrain) {
            return Err(source.error(written.centre_m.span(), message));
        }
        task.rings.extend([ring]);
    }
    forks::link(source, file, task)
}

/// Why a ring cannot be where it is, if it cannot.
fn misfit(ring: &Ring, ceiling_m: f32, terrain: &Terrain) -> Option<String> {
    let rate_radps = ring.orbit.rate_radps.abs();
    let (stages, lap_s) =
        if rate_radps > 0.0 { (ORBIT_POINTS, TAU / rate_radps) } else { (1, 0.0) };
    let openings =
        || (0..stages).map(|stage| ring.opening(lap_s * f32::from(stage) / f32::from(stages)));
    let depth_m = openings().map(|it| depth_m(ring, it, terrain)).fold(0.0, f32::max);
    let whose = if stages > 1 { "this ring's orbit" } else { "this ring" };
    if depth_m > 0.0 {
        Some(underground("ring", ring.centre_m.z + depth_m))
    } else if openings().any(|it| terrain.space().is_obstructed(it.centre_m, LEAST_OPENING_M)) {
        Some(format!("the middle of {whose} is blocked by a building or a landmark, or by rock"))
    } else {
        let message = format!("{whose} is above the craft's ceiling of {ceiling_m} m");
        openings().any(|it| it.centre_m.z > ceiling_m).then_some(message)
    }
}

/// The level direction halfway between two legs. A hairpin has none, and keeps the first.
fn bisector(arriving_m: Vec3, leaving_m: Vec3) -> Vec3 {
    let [arriving, leaving] =
        [arriving_m, leaving_m].map(|leg| leg.truncate().direction_or(Vec2::Y));
    let sum = arriving + leaving;
    if sum.magnitude() < 0.5 { arriving } else { sum.direction_or(arriving) }.extend(0.0)
}

/// How far the deepest point of a ring's rim is under the land or the sea. One that moves is tried
/// both ways round.
fn depth_m(ring: &Ring, Opening { centre_m, facing }: Opening, terrain: &Terrain) -> f32 {
    let across = -facing.truncate().direction_or(Vec2::Y).perp();
    let ways = [Some(across), ring.moves().then_some(across.perp())];
    let depths_m = ways.into_iter().flatten().flat_map(|way| {
        (0..RIM_POINTS).map(move |point| {
            let (up, aside) = sin_cos(TAU * f32::from(point) / f32::from(RIM_POINTS));
            let place_m = centre_m.truncate() + way * (aside * ring.radius_m);
            terrain.ground_m(place_m.extend(centre_m.z)) - up * ring.radius_m - centre_m.z
        })
    });
    depths_m.fold(0.0, f32::max)
}
