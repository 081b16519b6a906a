//! The sounds that a menu or a panel asks for.

/// What a menu did with a press, for the ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// The selection moved.
    Move,
    /// A setting changed.
    Adjust,
    /// Something was chosen.
    Choose,
    /// A screen was left.
    Back,
    /// What was chosen is locked.
    Refuse,
    /// A line of the score sheet appeared.
    Tally,
}
