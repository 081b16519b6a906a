//! Steering with keys.

use updraft_math::{Vec2, clamp};

/// Taps keys so that, over time, they give as much as a stick would.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fingers {
    /// The response that has been wanted and not given, in taps.
    owed: Vec2,
}

impl Fingers {
    /// The keys to hold until the next thought: −1, 0 or 1 on each axis.
    pub fn tap(&mut self, response: Vec2) -> Vec2 {
        self.owed = (self.owed + response).map(|owed| clamp(owed, -1.5, 1.5));
        // A key is never tapped against the way that is wanted now.
        let key = |owed: f32, wanted: f32| {
            if owed.abs() > 0.5 && owed * wanted > 0.0 { 1f32.copysign(owed) } else { 0.0 }
        };
        let keys = Vec2::new(key(self.owed.x, response.x), key(self.owed.y, response.y));
        self.owed -= keys;
        keys
    }
}
