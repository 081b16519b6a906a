//! Transitions, as functions of the game's steps, so that a state always looks the same.

/// Opacity that rises from nothing over an eighth of a second.
pub fn fade(steps: u32) -> u8 {
    u8::try_from(steps.saturating_mul(32)).unwrap_or(u8::MAX)
}

/// What is left of a distance that is covered in `length` steps, slowing down.
pub fn settle(distance: i32, steps: u32, length: u8) -> i32 {
    let left = length.saturating_sub(u8::try_from(steps).unwrap_or(u8::MAX));
    distance * i32::from(left).pow(2) / i32::from(length).pow(2)
}

/// Goes from 0 to 2 and back about twice a second.
pub fn sway(steps: u32) -> i32 {
    [0, 0, 1, 2, 2, 2, 1, 0][steps as usize / 4 % 8]
}

/// On and off about twice a second.
pub fn blink(steps: u32) -> bool {
    steps % 32 < 20
}
