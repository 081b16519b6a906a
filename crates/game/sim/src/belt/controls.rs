//! What the belt's pilot does, and how the stick is shaped.

use updraft_math::{Vec2, vec2};

use crate::craft::{shape, shape_by, stick_for};

/// The pilot's inputs for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The stick after its dead zone, from −1 to 1. Right turns right; forward thrusts forward.
    pub stick: Vec2,
    /// A: full thrust. It wins over `half`.
    pub full: bool,
    /// B: half thrust.
    pub half: bool,
    /// Z: brakes and hovers. It wins over both.
    pub brake: bool,
}

impl Controls {
    /// Whether the pilot asks for thrust.
    pub(super) fn thrusts(self) -> bool {
        (self.full || self.half) && !self.brake
    }
}

/// The turn by deflection, which is gentler than the usual square.
const TURN: [(f32, f32); 7] =
    [(0.2, 0.0), (0.4, 0.04), (0.6, 0.12), (0.7, 0.24), (0.8, 0.36), (0.9, 0.65), (1.0, 1.0)];

/// The shares of the full turn and of the nozzles' full swing, from −1 to 1, that a stick gives.
pub fn stick_response(stick: Vec2) -> Vec2 {
    vec2(shape_by(&TURN, stick.x), shape(stick.y))
}

/// The stick that gives `shares`: the inverse of [`stick_response`].
///
/// ```
/// use updraft_sim::belt::{stick_for_response, stick_response};
/// let shares = updraft_math::vec2(-0.3, 0.5);
/// assert!(stick_response(stick_for_response(shares)).distance(shares) < 1e-6);
/// ```
pub fn stick_for_response(shares: Vec2) -> Vec2 {
    let inverse = TURN.map(|(stick, share)| (share, stick));
    let turn = if shares.x == 0.0 { 0.0 } else { shape_by(&inverse, shares.x) };
    vec2(turn, stick_for(shares.y))
}
