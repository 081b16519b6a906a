//! Piecewise-linear curves.

use updraft_math::lerp;

/// The curve through `knots` at `x`: straight lines between them, and level beyond the ends.
///
/// The knots are (x, y) pairs in rising order of x. With none, the curve is 0.
///
/// ```
/// let knots = [(0.0, 10.0), (4.0, 2.0)];
/// assert_eq!([-1.0, 1.0, 9.0].map(|x| updraft_sim::curve::sample(&knots, x)), [10.0, 8.0, 2.0]);
/// ```
pub fn sample(knots: &[(f32, f32)], x: f32) -> f32 {
    let Some((&(mut left), rest)) = knots.split_first() else { return 0.0 };
    if x <= left.0 {
        return left.1;
    }
    for &right in rest {
        if x < right.0 {
            return lerp(left.1, right.1, (x - left.0) / (right.0 - left.0));
        }
        left = right;
    }
    left.1
}
