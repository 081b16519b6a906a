//! What a pilot's weight changes. Lift, drag, thrust and fuel are the same for everyone.

use crate::craft::Weight;

impl Weight {
    /// Scales the radius of every turn.
    pub(super) fn turn_constant_m(self) -> f32 {
        self.pick([110.0, 93.5, 126.5])
    }

    /// How fast bank spins the craft in a vertical descent.
    pub(super) fn spin_rate_radps(self) -> f32 {
        self.pick([20.0, 23.0, 17.0]).to_radians()
    }

    /// How fast a held button moves the power.
    pub(super) fn throttle_rate_per_s(self) -> f32 {
        self.pick([0.25, 0.2, 0.325])
    }

    /// The spare lift, summed over time, that takes the last load off the wheels.
    /// Fitted to the reference take-off runs.
    pub(super) fn unloading_impulse_mps(self) -> f32 {
        self.pick([3.22, 3.02, 2.08])
    }
}
