//! Where a task starts its craft.

use core::f32::consts::PI;

use updraft_formats::task::{Start, Task};
use updraft_math::{Magnitude, Vec2, Vec3, attitude, clamp, vec2};
use updraft_world::floor::Floor;
use updraft_world::terrain::Terrain;

use crate::{Craft, Spec};

/// How far from the runway's end the craft is parked.
const PARKING_INSET_M: f32 = 30.0;

/// A craft that takes over in a relay starts no slower than this, and climbs or sinks no faster.
const LEAST_HANDOVER_MPS: f32 = 24.0;
const STEEPEST_HANDOVER_MPS: f32 = 4.0;
/// Nor does it start at more than this share of its own greatest speed.
const HANDOVER_SHARE: f32 = 0.75;

/// A task's [`Start`], with the runway's ends worked out as places.
pub(crate) enum Outset<'a> {
    Ground { place_m: Vec2, heading_rad: f32, floor: Floor<'a> },
    Air { position_m: Vec3, heading_rad: f32 },
    Thrown { position_m: Vec3, velocity_mps: Vec3 },
}

impl<'a> Outset<'a> {
    /// Where `craft` is and the way that it faces, at a speed that suits the one that takes over.
    pub fn handover(craft: &Craft, next: &Spec) -> Self {
        let (velocity_mps, heading_rad) =
            (craft.velocity_mps(), craft.rough_attitude().heading_rad);
        let fastest_mps = HANDOVER_SHARE * next.fastest_mps;
        let speed_mps = clamp(velocity_mps.truncate().magnitude(), LEAST_HANDOVER_MPS, fastest_mps);
        let climb_mps = clamp(velocity_mps.z, -STEEPEST_HANDOVER_MPS, STEEPEST_HANDOVER_MPS);
        let velocity_mps = (attitude(heading_rad, 0.0, 0.0).y_axis * speed_mps).with_z(climb_mps);
        Self::Thrown { position_m: craft.position_m(), velocity_mps }
    }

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
