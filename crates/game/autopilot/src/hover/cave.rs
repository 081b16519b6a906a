//! Taking a craft that hovers to a mark that is in a cave, or out of one.

use updraft_math::{Magnitude, Vec2, lerp, max, min, smoothstep, sqrt};

use super::steering::{Mark, steer};
use crate::cave::{self, Way};
use crate::navigator::Sight;
use crate::track::Wish;

const FASTEST_MPS: f32 = 24.0;
const SLOWING_MPS2: f32 = 4.0;
const CLOSING_PER_S: f32 = 0.42;
const PORCH_MPS: f32 = 10.0;
const FUNNEL_M: f32 = 130.0;
/// It follows the middle line by a point this far ahead, and further by this long at its speed.
const LEAD_M: f32 = 12.0;
const LEAD_S: f32 = 0.9;
/// It aims for a point's height in this share of the time to it, and in no less than this time.
const HEIGHT_HASTE: f32 = 0.8;
const LEAST_NOTICE_S: f32 = 0.9;
/// With a mark this far off, it keeps at least this far above the floor.
const FAR_M: f32 = 10.0;
const CLEARANCE_M: f32 = 3.0;

/// What takes the craft to a mark, wherever the two are.
#[inline(never)]
pub(super) fn wish(mark: &Mark, sight: Sight) -> Wish {
    let Sight { flight, terrain, track, .. } = sight;
    let lead_m = LEAD_M + LEAD_S * track.speed_mps;
    let (point_m, drift_mps) = match cave::way(mark.point_m, lead_m, FUNNEL_M, sight) {
        (Way::Open, _) => return mark.wish(sight),
        (Way::Porch, porch_m) => return Mark::still(porch_m, PORCH_MPS).wish(sight),
        (Way::Along, point_m) => (point_m, 0.0),
        (Way::Direct, point_m) => (point_m, 1.0),
    };
    let (offset_m, to_go_m) = (track.offset_m(point_m), track.distance_m(mark.point_m));
    let slowing_mps = sqrt(mark.arrival_mps * mark.arrival_mps + 2.0 * SLOWING_MPS2 * to_go_m);
    let speed_mps = min(min(slowing_mps, mark.arrival_mps + CLOSING_PER_S * to_go_m), FASTEST_MPS);
    // At speed it would circle a near mark that it is not heading for.
    let squareness = smoothstep(0.3, 0.9, track.direction.dot(offset_m.direction_or(Vec2::Y)));
    let speed_mps = min(speed_mps, lerp(CLOSING_PER_S * to_go_m, FASTEST_MPS, squareness));
    let arrival_s = offset_m.magnitude() / max(min(speed_mps, track.speed_mps + 3.0), 3.0);
    let mut climb_mps =
        (point_m.z - track.altitude_m) / max(HEIGHT_HASTE * arrival_s, LEAST_NOTICE_S);
    let height_m = flight.height_above_ground_m(terrain);
    if to_go_m > FAR_M && height_m < CLEARANCE_M {
        climb_mps = max(climb_mps, CLEARANCE_M - height_m);
    }
    let velocity_mps = (offset_m.direction_or(Vec2::Y) * speed_mps).extend(climb_mps);
    steer(velocity_mps + mark.velocity_mps * drift_mps, sight)
}
