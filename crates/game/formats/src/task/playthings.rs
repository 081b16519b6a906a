//! What only a craft that hovers can use: perches, balloons that split, and the great ball.

use updraft_math::Vec3;

/// How far a [`Perch`] or a raised pad reaches below its top.
pub const PERCH_DEPTH_M: f32 = 1.0;
/// How many small balloons a [`Splitter`] bursts into.
pub const PIECES: usize = 5;

/// A floating pad, which a gentle touch of the feet clears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perch {
    /// The middle of its top.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
    /// A bit for each earlier perch that opens it. With none, it is never locked.
    pub openers: u32,
    /// The share of a tank that clearing it adds.
    pub fuel: f32,
}

/// A balloon that bursts into [`PIECES`] small ones, which bounce away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Splitter {
    /// Where it hangs.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
}

impl Splitter {
    /// The size of its pieces.
    pub fn piece_radius_m(&self) -> f32 {
        0.6 * self.radius_m
    }
}

/// A great ball to push to a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Where it is dropped from.
    pub centre_m: Vec3,
    /// Its size.
    pub radius_m: f32,
    /// The foot of the goal, which is an upright cylinder.
    pub goal_m: Vec3,
    /// The ball's middle must come this near to the goal's axis.
    pub goal_radius_m: f32,
}
