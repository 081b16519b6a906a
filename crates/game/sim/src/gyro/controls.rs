//! How the gyrocopter answers its stick.

use updraft_math::Vec2;

use crate::craft::{shape, stick_for_squared};
use crate::decay::{approach, snap};

const SLEW_PER_S: f32 = 5.0;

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
    stick_for_squared(share)
}

/// Moves the shaped stick towards where the pilot holds it.
pub(super) fn slew(slewed: Vec2, stick: Vec2, dt_s: f32) -> Vec2 {
    let axis = |slewed, stick| snap(approach(slewed, shape(stick), SLEW_PER_S * dt_s));
    Vec2::new(axis(slewed.x, stick.x), axis(slewed.y, stick.y))
}

pub(super) fn signed_square(value: f32) -> f32 {
    value * value.abs()
}
