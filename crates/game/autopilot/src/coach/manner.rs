//! How each craft is coached.
//!
//! The figures were fitted to the [novice](crate::Novice) in the three Beginner tasks, on all three
//! sticks, with seeds from 1,000 on. The tests fly other seeds.

/// When a craft's coach speaks.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// It steers for the point of the path that is this long ahead.
    pub look_s: f32,
    /// It takes a turn to go on for this long.
    pub turning_s: f32,
    /// The error in the heading at which it says to turn.
    pub bear_rad: f32,
    /// The error at which it says to turn hard.
    pub hard_rad: f32,
    /// The turn that it expects of each cue that it has given.
    pub turn_cue_rad: f32,
    /// It means to reach the path's height in this long.
    pub rising_s: f32,
    /// The error in the climb at which it speaks.
    pub rise_mps: f32,
    /// The climb that it expects of each cue that it has given.
    pub rise_cue_mps: f32,
    /// The speed to come in at. For the glider, the speed below which it will not ask for a climb.
    pub approach_mps: f32,
    /// The flare is called this long before the ground, or a sink is eased over this long.
    pub flare_s: f32,
}

pub const GYROCOPTER: Manner = Manner {
    look_s: 2.18,
    turning_s: 1.24,
    bear_rad: 0.06,
    hard_rad: 0.79,
    turn_cue_rad: 0.04,
    rising_s: 3.83,
    rise_mps: 2.01,
    rise_cue_mps: 0.77,
    approach_mps: 38.2,
    flare_s: 2.36,
};

pub const GLIDER: Manner = Manner {
    look_s: 3.34,
    turning_s: 1.04,
    bear_rad: 0.29,
    hard_rad: 0.36,
    turn_cue_rad: 0.04,
    rising_s: 3.17,
    rise_mps: 1.02,
    rise_cue_mps: 0.53,
    approach_mps: 11.75,
    flare_s: 0.39,
};

pub const BELT: Manner = Manner {
    look_s: 3.01,
    turning_s: 0.37,
    bear_rad: 0.27,
    hard_rad: 1.56,
    turn_cue_rad: 0.04,
    rising_s: 2.34,
    rise_mps: 0.52,
    rise_cue_mps: 0.45,
    approach_mps: 10.71,
    flare_s: 2.5,
};

/// From this height, a gyrocopter has no more need of full power.
pub const CLIMBED_M: f32 = 12.0;

/// A glider's flare carries it this far.
pub const FLOAT_M: f32 = 30.0;
/// A glider that comes in faster than this is told to pull back.
pub const FASTEST_GLIDE_MPS: f32 = 23.2;

/// The belt closes on a place to land at this speed for each metre that is left.
pub const CLOSING_PER_S: f32 = 0.18;
/// The error in its speed at which it is told to lean, and what is expected of each such cue.
pub const LEAN_MPS: f32 = 1.85;
pub const LEAN_CUE_MPS: f32 = 1.6;
/// If its climb is this far short, all its thrust is needed for lift.
pub const FALLING_SHORT_MPS: f32 = 5.45;
/// The errors in its climb at which it is told to use more thrust than usual, and none.
pub const FULL_THRUST_MPS: f32 = 4.45;
pub const NO_THRUST_MPS: f32 = 3.2;
