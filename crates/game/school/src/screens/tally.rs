//! When each part of the score sheet appears, in steps since it opened.

/// From one line to the next.
pub const LINE_STEPS: u32 = 6;
/// The score starts to count up.
pub const COUNT_START_STEPS: u32 = 42;
/// The medal drops in.
pub const MEDAL_STEPS: u32 = 66;
/// The score and the medal have been seen, and the sheet can be dismissed.
pub const READ_STEPS: u32 = MEDAL_STEPS + 30;
/// Nothing more is to come.
pub const SETTLED_STEPS: u32 = 120;
