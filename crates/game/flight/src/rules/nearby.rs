//! What is too far from the craft to need testing. None of it changes what happens.

use updraft_formats::task::Task;
use updraft_math::Vec3;

use super::is_within;
use super::rings::NEAR_MISS_M;

/// Each thing is looked at again after this many steps.
pub(super) const ROUND_STEPS: u32 = 16;
/// Neither craft flies or reaches this far in that time.
const MARGIN_M: f32 = 64.0;

/// The default knows of nothing that is far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Nearby {
    /// A bit for each ring that is out of reach.
    pub far_rings: u32,
    /// Likewise for targets.
    pub far_targets: u32,
}

impl Nearby {
    /// Looks at this step's share of things.
    pub fn step(&mut self, steps: u32, at_m: Vec3, task: &Task) {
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
    }
}
