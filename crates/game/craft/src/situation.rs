//! What a craft's look and voice are told of its flight.

use updraft_sim::air::Sample;

/// What the physics alone does not know.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// The flight's clock.
    pub time_s: f32,
    /// The air at the craft.
    pub air: Sample,
    /// Whether it has taken off and not touched the ground since.
    pub is_aloft: bool,
    /// Whether it is in a stall or near one, other than in a landing flare.
    pub is_stalling: bool,
    /// Whether the flight is finished. The craft then stands still, with whatever speed it had.
    pub is_over: bool,
    /// While the engine runs on low fuel, the steps since it coughed: 0 on a cough.
    pub steps_since_cough: Option<u32>,
}
