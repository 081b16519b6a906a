//! Which things are too far from the craft to need testing. None of it changes what happens.

use updraft_math::Vec3;

use crate::rules::is_within;

/// Each thing is looked at again after this many steps.
pub(crate) const ROUND_STEPS: u32 = 16;
/// No craft flies or reaches this far in that time.
const MARGIN_M: f32 = 64.0;

/// A bit for each of a list's things that is out of reach. The default knows of none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Far(pub u32);

impl Far {
    /// Looks at this step's share of things. `ball` gives the centre and the reach of one.
    pub fn survey<T>(
        &mut self,
        steps: u32,
        at_m: Vec3,
        things: &[T],
        ball: impl Fn(&T) -> (Vec3, f32),
    ) {
        let turn = (steps % ROUND_STEPS) as usize;
        for index in [turn, turn + ROUND_STEPS as usize] {
            let Some(thing) = things.get(index) else { return };
            let (centre_m, reach_m) = ball(thing);
            let is_far = !is_within(at_m, centre_m, reach_m + MARGIN_M);
            self.0 = self.0 & !(1 << index) | u32::from(is_far) << index;
        }
    }
}
