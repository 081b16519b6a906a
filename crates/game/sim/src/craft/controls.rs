//! What the pilot does, and how the stick is shaped.

use updraft_math::{Vec2, sqrt};

use crate::curve;
use crate::decay::snap;

/// The pilot's inputs for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The stick after its dead zone, from −1 to 1. Right banks right; forward lowers the nose.
    pub stick: Vec2,
    /// A: starts the engine and raises the power. It wins over `throttle_down`.
    pub throttle_up: bool,
    /// B: lowers the power, which also brakes on the ground.
    pub throttle_down: bool,
}

/// Straight lines through the square of the deflection.
const SHAPE: [(f32, f32); 8] = [
    (0.0, 0.0),
    (0.2, 0.04),
    (0.4, 0.16),
    (0.6, 0.36),
    (0.7, 0.49),
    (0.8, 0.64),
    (0.9, 0.81),
    (1.0, 1.0),
];
const INVERSE_SHAPE: [(f32, f32); 8] = {
    let mut knots = SHAPE;
    let mut index = 0;
    while index < knots.len() {
        knots[index] = (SHAPE[index].1, SHAPE[index].0);
        index += 1;
    }
    knots
};

pub(crate) fn shape(stick: f32) -> f32 {
    shape_by(&SHAPE, stick)
}

/// The curve through `knots` at the stick's deflection, with the stick's sign.
pub(crate) fn shape_by(knots: &[(f32, f32)], stick: f32) -> f32 {
    snap(curve::sample(knots, snap(stick).abs()).copysign(stick))
}

/// The stick whose [`shape`] is `share`.
pub(crate) fn stick_for(share: f32) -> f32 {
    shape_by(&INVERSE_SHAPE, share)
}

/// The stick whose [`shape`], squared with its sign kept, is `share`.
pub(crate) fn stick_for_squared(share: f32) -> f32 {
    snap(curve::sample(&INVERSE_SHAPE, sqrt(share.abs())).copysign(share))
}
