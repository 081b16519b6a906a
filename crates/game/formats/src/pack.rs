//! What the game keeps in its asset pack.

/// The most tasks and cannon levels, together.
pub const MOST_COURSES: usize = 160;
/// The task that a new player meets first.
pub const FIRST_TASK: &str = "first-flight";

/// What an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Kind {
    /// Fonts, models and textures.
    Art = 1,
    /// One island.
    Island = 2,
    /// One task.
    Task = 3,
    /// The near land and the buildings of the island with the same name, read as they are seen.
    CloseUp = 4,
    /// One level of a cannon game.
    Cannon = 5,
    /// Instruments, effects and tunes.
    Sound = 6,
    /// The autopilot's flight of the task with the same name.
    Ghost = 7,
}

impl From<Kind> for u32 {
    fn from(kind: Kind) -> Self {
        kind as Self
    }
}
