//! Following a rival's own line, which is known to be safe, and closing up on them.

use updraft_formats::task::Rival;
use updraft_math::{Magnitude, clamp, max};

use crate::lookout::{Route, cheapest};
use crate::navigator::Sight;
use crate::track::Wish;

/// It steers for the point of the line that is this long ahead of itself.
const LEAD_S: f32 = 2.2;
const TURN_GAIN_PER_S: f32 = 1.2;
/// It means to be this far behind, and closes at this for each metre that it is not, within limits.
const BEHIND_M: f32 = 10.0;
const CLOSING_PER_S: f32 = 0.22;
const CLOSING_MPS: [f32; 2] = [-10.0, 16.0];
const CLEARANCE_M: f32 = 12.0;

pub fn wish(rival: &Rival, Sight { flight, track, .. }: Sight) -> Wish {
    let (quarry, at_m) = (flight.quarry(), flight.craft().position_m());
    // A lap on, so that it can look back from the start.
    let rivals = quarry.bends + rival.points_m.len() as f32;
    let near = [0.5, 0.0, -0.5, -1.0, -1.5, -2.0].map(|by| rivals + by);
    let (mut ours, _) = cheapest(near, |bends| rival.way_m(bends)[0].distance_squared(at_m));
    let mut leg_m = 1.0;
    for _ in 0..2 {
        let [place_m, way_m, _] = rival.way_m(ours);
        leg_m = max(way_m.magnitude(), 1.0);
        ours += clamp((at_m - place_m).dot(way_m) / (leg_m * leg_m), -0.4, 0.4);
    }
    let [lead_m, ..] = rival.way_m(ours + LEAD_S * track.speed_mps / leg_m);
    let closing_mps = CLOSING_PER_S * ((rivals - ours) * leg_m - BEHIND_M);
    let speed_mps = quarry.speed_mps + clamp(closing_mps, CLOSING_MPS[0], CLOSING_MPS[1]);
    let turn_radps = track.steer_radps(TURN_GAIN_PER_S, track.offset_m(lead_m));
    let climb_mps = (lead_m.z - track.altitude_m) / LEAD_S;
    Wish {
        route: Some(Route::ending(lead_m, CLEARANCE_M)),
        ..Wish::plain(turn_radps, climb_mps, speed_mps)
    }
}
