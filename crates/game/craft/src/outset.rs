//! Where a task starts its craft.

use core::f32::consts::PI;

use updraft_formats::task::{Start, Task};
use updraft_math::{Vec2, Vec3, vec2};
use updraft_world::floor::Floor;
use updraft_world::terrain::Terrain;

/// How far from the runway's end the craft is parked.
const PARKING_INSET_M: f32 = 30.0;

/// A task's [`Start`], with the runway's ends worked out as places.
pub(crate) enum Outset<'a> {
    Ground { place_m: Vec2, heading_rad: f32, floor: Floor<'a> },
    Air { position_m: Vec3, heading_rad: f32 },
    Thrown { position_m: Vec3, velocity_mps: Vec3 },
}

impl<'a> Outset<'a> {
    pub fn of(task: &Task, terrain: &'a Terrain<'a>) -> Self {
        let airfield = terrain.airfield();
        let runway_end = |end: f32, turn_rad: f32| {
            let along_m = end * (airfield.length_m / 2.0 - PARKING_INSET_M);
            (airfield.to_world(vec2(0.0, along_m)), airfield.heading_rad + turn_rad)
        };
        let (place_m, heading_rad) = match task.start {
            Start::Runway => runway_end(-1.0, 0.0),
            Start::RunwayReversed => runway_end(1.0, PI),
            Start::Ground { place_m, heading_rad } => (place_m, heading_rad),
            Start::Air { position_m, heading_rad } => return Self::Air { position_m, heading_rad },
            Start::Thrown { position_m, velocity_mps } => {
                return Self::Thrown { position_m, velocity_mps };
            }
        };
        // From the sky, so that it is parked on a roof and not under it.
        let floor = Floor::near(place_m.extend(f32::MAX), 0.0, task, terrain);
        Self::Ground { place_m, heading_rad, floor }
    }
}
