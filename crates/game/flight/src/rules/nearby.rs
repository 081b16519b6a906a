//! What is too far from the craft to need testing. None of it changes what happens.

use updraft_formats::task::Task;
use updraft_math::Vec3;
use updraft_world::terrain::Terrain;

use super::rings::NEAR_MISS_M;
use super::{Flight, is_within};

/// Each thing is looked at again after this many steps.
const ROUND_STEPS: u32 = 16;
/// Neither craft flies or reaches this far in that time.
const MARGIN_M: f32 = 64.0;
/// Holds a round's flying at the gyrocopter's top speed, and the camera behind it.
const CLEARING_M: f32 = 44.0;

/// The default knows of nothing that is far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Nearby {
    /// A bit for each ring that is out of reach.
    pub far_rings: u32,
    /// Likewise for targets.
    pub far_targets: u32,
    /// The middle of a ball of [`CLEARING_M`] that was last tested for buildings.
    pub clearing_m: Vec3,
    /// Whether it holds none.
    pub is_clear: bool,
}

impl Nearby {
    /// Looks at this step's share of things.
    pub fn step(&mut self, steps: u32, at_m: Vec3, task: &Task, terrain: &Terrain) {
        let turn = (steps % ROUND_STEPS) as usize;
        for index in [turn, turn + ROUND_STEPS as usize] {
            let mark = |bits: &mut u32, centre_m, reach_m| {
                let is_far = !is_within(at_m, centre_m, reach_m + MARGIN_M);
                *bits = *bits & !(1 << index) | u32::from(is_far) << index;
            };
            if let Some(ring) = task.rings.get(index) {
                mark(&mut self.far_rings, ring.centre_m, ring.radius_m + NEAR_MISS_M);
            }
            if let Some(target) = task.targets.get(index) {
                mark(&mut self.far_targets, target.home_m, target.reach_m());
            }
        }
        // Half a round from when the goal is thought over, so that no step does both.
        if steps % ROUND_STEPS == ROUND_STEPS / 2 {
            (self.clearing_m, self.is_clear) = (at_m, !terrain.is_obstructed(at_m, CLEARING_M));
        }
    }
}

impl Flight {
    /// The same as [`Terrain::is_obstructed`], and mostly much quicker near the craft.
    #[inline(never)]
    pub fn is_obstructed(&self, centre_m: Vec3, radius_m: f32, terrain: &Terrain) -> bool {
        let Nearby { clearing_m, is_clear, .. } = self.nearby;
        let is_inside =
            radius_m < CLEARING_M && is_within(centre_m, clearing_m, CLEARING_M - radius_m);
        !(is_clear && is_inside) && terrain.is_obstructed(centre_m, radius_m)
    }
}
