//! Flying to a point.

use core::f32::consts::FRAC_1_SQRT_2;

use updraft_math::{Magnitude, Vec2, Vec3, clamp, max};

use super::hands::{Track, Wish};
use super::lookout::{self, CLEARANCE_M, Route};
use crate::terrain::Terrain;

/// The speed on open legs, and the speed for sharp turns and small rings.
pub(super) const FAST_MPS: f32 = 64.0;
pub(super) const SLOW_MPS: f32 = 38.0;
/// The speed at a goal may be exceeded by this much for each metre still to go.
const SLOWING_PER_S: f32 = 0.04;
const STEEPEST_SINK_MPS: f32 = 25.0;
/// The goal's height is aimed for in this share of the time to it.
const HEIGHT_HASTE: f32 = 0.6;
/// How quickly an error in the track is taken out, far from the goal and close to it.
const TURN_GAIN_PER_S: f32 = 0.7;
const CLOSE_TURN_GAIN_PER_S: f32 = 1.8;
/// Between those, the error is taken out this many times over before the goal.
const CORRECTIONS: f32 = 5.0;

/// Ground that calls for a steeper climb than this is flown round.
const HARD_CLIMB_SLOPE: f32 = 0.55;
const RESOLVE_MPS: f32 = 8.0;
/// How far a way out is searched.
const ESCAPE_M: f32 = 400.0;

/// A point to fly through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub point_m: Vec3,
    /// What to steer for, which may be a little to one side of it.
    pub aim_m: Vec2,
    /// The height over the ground that will do there.
    pub clearance_m: f32,
    /// The speed to arrive at.
    pub speed_mps: f32,
}

impl Goal {
    /// A point that need not be hit exactly.
    pub fn on_the_way(point_m: Vec3) -> Self {
        let (aim_m, clearance_m) = (point_m.truncate(), CLEARANCE_M);
        Self { point_m, aim_m, clearance_m, speed_mps: SLOW_MPS }
    }
}

/// What takes the craft to `goal`, clear of the ground.
pub(super) fn towards(goal: Goal, track: &Track, terrain: &Terrain) -> Wish {
    let goal_m = goal.point_m.truncate();
    let distance_m = (goal_m - track.place_m).magnitude();
    let route = Route {
        goal_m,
        goal_clearance_m: goal.clearance_m,
        then_m: Some(way_out_m(goal, track, terrain)),
    };
    let arrival_s = max(distance_m / track.speed_mps, 1.0);
    let gain_per_s = clamp(CORRECTIONS / arrival_s, TURN_GAIN_PER_S, CLOSE_TURN_GAIN_PER_S);
    let climb_mps = (goal.point_m.z - track.altitude_m) / max(HEIGHT_HASTE * arrival_s, 1.0);
    let wish = Wish {
        turn_radps: gain_per_s * track.turn_to_rad(goal.aim_m - track.place_m),
        climb_mps: max(climb_mps, -STEEPEST_SINK_MPS),
        speed_mps: clamp(goal.speed_mps + SLOWING_PER_S * distance_m, SLOW_MPS, FAST_MPS),
    };
    keep_clear(wish, route, track, terrain)
}

/// `wish`, with the climb that `route` needs, or a way round if that is too steep.
pub(super) fn keep_clear(wish: Wish, route: Route, track: &Track, terrain: &Terrain) -> Wish {
    let floor_mps = lookout::least_climb_mps(track, route, terrain);
    let too_steep = floor_mps > HARD_CLIMB_SLOPE * track.speed_mps;
    let evasion = if too_steep { evade(floor_mps, track, terrain) } else { None };
    evasion.unwrap_or(Wish { climb_mps: max(wish.climb_mps, floor_mps), ..wish })
}

/// Straight on, and half a right angle and a right angle to each side.
fn fan(ahead: Vec2) -> [Vec2; 5] {
    let left = ahead.perp();
    [ahead, (ahead + left) * FRAC_1_SQRT_2, (ahead - left) * FRAC_1_SQRT_2, left, -left]
}

/// Somewhere to head for after the goal, whichever way the ground is lowest.
fn way_out_m(goal: Goal, track: &Track, terrain: &Terrain) -> Vec2 {
    let goal_m = goal.point_m.truncate();
    let arriving = (goal_m - track.place_m).direction_or(track.direction);
    let steepness = |way: Vec2| lookout::steepness(goal.point_m, way * ESCAPE_M, terrain);
    goal_m + lookout::cheapest(fan(arriving), steepness).0 * (2.0 * ESCAPE_M)
}

/// A climb away from high ground, if any needs less than `direct_mps`.
fn evade(direct_mps: f32, track: &Track, terrain: &Terrain) -> Option<Wish> {
    let [ahead, .., left, right] = fan(track.direction);
    let (way, least_mps) = lookout::cheapest([ahead, left, right], |way| {
        let goal_m = track.place_m + way * (2.0 * ESCAPE_M);
        let route = Route { goal_m, goal_clearance_m: CLEARANCE_M, then_m: None };
        // Favouring the turn already begun keeps it from dithering between the two.
        lookout::least_climb_mps(track, route, terrain)
            - RESOLVE_MPS * track.turning * left.dot(way)
    });
    (least_mps < direct_mps).then(|| Wish {
        turn_radps: track.turn_to_rad(way),
        climb_mps: HARD_CLIMB_SLOPE * track.speed_mps,
        speed_mps: FAST_MPS,
    })
}
