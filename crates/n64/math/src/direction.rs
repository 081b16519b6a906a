//! A quick sine and cosine, for what is only seen.

use core::f32::consts::{PI, TAU};

use crate::{Vec2, nearest, vec2};

/// A unit vector at an angle, good to 1/400 for the first four million turns.
#[inline(never)]
pub fn cosmetic_direction(angle_rad: f32) -> Vec2 {
    let turns = angle_rad * (1.0 / TAU);
    // Half the angle is within a quarter turn, where three terms are enough.
    let half_rad = (turns - nearest::<i32>(turns) as f32) * PI;
    let square = half_rad * half_rad;
    let sine = half_rad * (1.0 + square * (0.00761 * square - 0.16605));
    let cosine = 1.0 + square * (0.03705 * square - 0.4967);
    vec2(1.0 - 2.0 * sine * sine, 2.0 * sine * cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cosmetic_direction_is_close_to_the_true_one() {
        for angle_rad in (-3000..3000_i16).map(|step| f32::from(step) * 0.013) {
            let (sine, cosine) = crate::sin_cos(angle_rad);
            assert!(cosmetic_direction(angle_rad).abs_diff_eq(vec2(cosine, sine), 1.0 / 400.0));
        }
    }
}
