//! Lift where the wind climbs a slope, and sink behind it.

use updraft_math::{Magnitude, Vec2, Vec3, max, smoothstep, sqrt};

use crate::decay::snap;
use crate::ground::Ground;

/// The slope is taken between points this far downwind and upwind. That smooths over gullies, and
/// makes the band at a cliff wide enough for a glider to turn in.
const DOWNWIND_M: f32 = 110.0;
const UPWIND_M: f32 = 70.0;
/// The lift is whole up to this height above the higher point, and gone at the next.
const FULL_HEIGHT_M: f32 = 50.0;
const TOP_HEIGHT_M: f32 = 220.0;
/// The sink behind a hill is gentler than the lift in front, so that a mistake can be flown out of.
const LEE_SHARE: f32 = 0.6;

/// The upward speed that the land gives a wind at a point: negative in the lee.
pub fn ridge_lift_mps(wind_mps: Vec2, position_m: Vec3, ground: &impl Ground) -> f32 {
    let way = wind_mps.direction_or(Vec2::ZERO);
    let height_m = |along_m: f32| ground.height_m(position_m.truncate() + way * along_m);
    let (behind_m, ahead_m) = (height_m(-UPWIND_M), height_m(DOWNWIND_M));
    let slope = snap((ahead_m - behind_m) / (UPWIND_M + DOWNWIND_M));
    let sine = slope / sqrt(1.0 + slope * slope);
    let above_m = position_m.z - max(behind_m, ahead_m);
    let strength = snap(1.0 - smoothstep(FULL_HEIGHT_M, TOP_HEIGHT_M, above_m));
    snap(wind_mps.magnitude() * sine * strength * if slope < 0.0 { LEE_SHARE } else { 1.0 })
}
