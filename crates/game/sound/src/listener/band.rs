//! What the band plays in a flight, and how fully.

use updraft_flight::{Flight, Objective};
use updraft_formats::sound::Tune;
use updraft_formats::task::Task;
use updraft_math::{clamp, to_integer};
use updraft_mixer::FULL;
use updraft_world::content::Content;

/// The accompaniment thins out from this height down, to this share.
const APPROACH_M: f32 = 70.0;
const THINNEST: f32 = 0.15;
/// In a climb at this rate it has swollen to this share.
const SWELLING_MPS: f32 = 8.0;
const FULLEST: f32 = 1.35;

/// A player's own island has Halcyon's tune.
pub fn tune(flight: &Flight, task: &Task) -> Tune {
    match task.island.as_bytes() {
        _ if !task.giants.is_empty() => Tune::Giant,
        _ if task.is_scored() => flight.craft().spec().sounds.tune,
        b"sirocco" => Tune::Sirocco,
        b"frostholm" => Tune::Frostholm,
        b"cinder" => Tune::Cinder,
        _ => Tune::Halcyon,
    }
}

/// How loud the accompaniment should be, where [`FULL`] is as written.
#[inline(never)]
pub fn fullness(flight: &Flight, content: &Content) -> i32 {
    let share = match flight.objective() {
        Some(Objective::Land | Objective::Stop) => {
            clamp(flight.height_above_ground_m(&content.terrain) / APPROACH_M, THINNEST, 1.0)
        }
        _ => clamp(
            1.0 + (FULLEST - 1.0) * flight.craft().velocity_mps().z / SWELLING_MPS,
            1.0,
            FULLEST,
        ),
    };
    to_integer(share * FULL as f32)
}
