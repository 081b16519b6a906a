//! What the pilot does, and how the stick is shaped.

use updraft_math::{Vec2, sqrt};

use crate::curve;
use crate::decay::{approach, snap};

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
const SLEW_PER_S: f32 = 5.0;

pub(crate) fn shape(stick: f32) -> f32 {
    snap(curve::sample(&SHAPE, snap(stick).abs()).copysign(stick))
}

/// The share of full bank or pitch, from −1 to 1, at which a held stick settles.
///
/// It is about the fourth power of the deflection.
pub fn stick_response(stick: f32) -> f32 {
    signed_square(shape(stick))
}

/// The stick that settles at `share` of full bank or pitch: the inverse of [`stick_response`].
///
/// ```
/// use updraft_sim::gyro::{stick_for_response, stick_response};
/// assert!((stick_response(stick_for_response(-0.5)) + 0.5).abs() < 1e-6);
/// ```
pub fn stick_for_response(share: f32) -> f32 {
    snap(curve::sample(&INVERSE_SHAPE, sqrt(share.abs())).copysign(share))
}

/// Moves the shaped stick towards where the pilot holds it.
pub(super) fn slew(slewed: Vec2, stick: Vec2, dt_s: f32) -> Vec2 {
    let axis = |slewed, stick| snap(approach(slewed, shape(stick), SLEW_PER_S * dt_s));
    Vec2::new(axis(slewed.x, stick.x), axis(slewed.y, stick.y))
}

pub(super) fn signed_square(value: f32) -> f32 {
    value * value.abs()
}
