//! The air in a cave.

use updraft_math::Vec3;
use updraft_sim::air::{Sample, Weather};
use updraft_world::terrain::Terrain;

/// A smaller share of the open air than this is none, which keeps its products from being denormals.
const LEAST_SHARE: f32 = 0.01;

/// The air at a point, given what it would be in the open. A cave keeps out the wind, its ridge
/// lift and the thermals, and leaves a task's local winds to be its draughts.
#[inline]
pub(super) fn sheltered(open: Sample, at_m: Vec3, weather: &Weather, terrain: &Terrain) -> Sample {
    if terrain.is_near_cave(at_m, 0.0) { near_cave(open, at_m, weather, terrain) } else { open }
}

#[cold]
fn near_cave(open: Sample, at_m: Vec3, weather: &Weather, terrain: &Terrain) -> Sample {
    let Some(vault) = terrain.vault(at_m) else { return open };
    let share = 1.0 - vault.shelter(at_m.truncate());
    let share = if share < LEAST_SHARE { 0.0 } else { share };
    let draught_mps: Vec3 = weather.local_winds.iter().map(|it| it.velocity_at(at_m)).sum();
    Sample {
        velocity_mps: draught_mps + (open.velocity_mps - draught_mps) * share,
        thermal_mps: open.thermal_mps * share,
        ridge_mps: open.ridge_mps * share,
        ..open
    }
}
