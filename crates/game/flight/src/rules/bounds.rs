//! Flying too far out to sea.

use updraft_formats::task::Task;
use updraft_world::step::STEPS_PER_S;

use super::Flight;

/// A scored task ends when the craft has been out for this long, which is time for two slow turns.
const COUNTDOWN_STEPS: u32 = 30 * STEPS_PER_S;

impl Flight {
    /// Whether the craft is flying so far out that the air pushes it back.
    pub fn is_astray(&self) -> bool {
        self.senses.air.pushed_back && self.outcome.is_none() && self.crash().is_none()
    }

    /// While a scored task is astray, the whole seconds that are left in which to come back.
    pub fn countdown_s(&self, task: &Task) -> Option<u32> {
        let left_steps = COUNTDOWN_STEPS.saturating_sub(self.astray_steps.saturating_sub(1));
        (self.is_astray() && task.is_scored()).then(|| left_steps.div_ceil(STEPS_PER_S))
    }
}
