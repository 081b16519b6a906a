//! Flying to a point.

use updraft_craft::Action;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min};

use super::lookout::{self, Route};
use super::track::{Track, Wish};

/// The gyrocopter's speed on open legs, and its speed for sharp turns and small rings.
pub(super) const FAST_MPS: f32 = 64.0;
pub(super) const SLOW_MPS: f32 = 38.0;
/// The speed at a goal may be exceeded by this much for each metre still to go.
const SLOWING_PER_S: f32 = 0.04;
const STEEPEST_SINK_MPS: f32 = 25.0;
/// The gyrocopter aims for the goal's height in this share of the time to it.
const HEIGHT_HASTE: f32 = 0.6;
/// No height is aimed for in less time than this.
const LEAST_NOTICE_S: f32 = 1.5;
/// How quickly an error in the track is taken out, far from the goal and close to it.
const TURN_GAIN_PER_S: f32 = 0.6;
const CLOSE_TURN_GAIN_PER_S: f32 = 1.2;
/// Between those, the error is taken out this many times over before the goal.
const CORRECTIONS: f32 = 4.5;

/// The glider goes furthest at this speed.
pub(super) const BEST_GLIDE_MPS: f32 = 23.5;
/// Near a goal it may slow this much, to reach up for it; less so for each second still to go.
const REACHING_MPS: f32 = 13.0;
const REACHING_MPS2: f32 = 1.5;
/// It brakes above this share of the speed that would suit the gyrocopter.
const GLIDER_SPEED_SHARE: f32 = 0.8;
/// The flare takes most of the roll away, so braking waits for a turn gentler than this.
const BRAKING_TURN_RADPS: f32 = 0.08;
/// It always brakes above the first of these on a straight, and above the second in a turn too.
const FASTEST_GLIDE_MPS: [f32; 2] = [37.0, 43.0];

/// In a turn sharper than this it sinks no faster than this.
const SHARP_TURN_RADPS: f32 = 0.35;
const TURNING_SINK_MPS: f32 = 4.0;

/// A point to fly through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub point_m: Vec3,
    /// What to steer for, which may be a little to one side of it.
    pub aim_m: Vec2,
    /// The height over the ground that will do there.
    pub clearance_m: f32,
    /// The speed for the gyrocopter to arrive at.
    pub speed_mps: f32,
}

impl Goal {
    /// A point that need not be hit exactly.
    pub fn on_the_way(point_m: Vec3) -> Self {
        let (aim_m, clearance_m) = (point_m.truncate(), lookout::CLEARANCE_M);
        Self { point_m, aim_m, clearance_m, speed_mps: SLOW_MPS }
    }
}

/// What takes the craft to `goal`.
pub(super) fn towards(goal: Goal, track: &Track) -> Wish {
    let distance_m = track.distance_m(goal.point_m);
    let arrival_s = max(distance_m / track.speed_mps, 1.0);
    let gain_per_s = clamp(CORRECTIONS / arrival_s, TURN_GAIN_PER_S, CLOSE_TURN_GAIN_PER_S);
    let turn_radps = track.steer_radps(gain_per_s, goal.aim_m - track.place_m);
    let rise_m = goal.point_m.z - track.altitude_m;
    let speed_mps = max(goal.speed_mps + SLOWING_PER_S * distance_m, SLOW_MPS);
    let wish = if track.glides {
        let least_mps = min(REACHING_MPS + REACHING_MPS2 * arrival_s, BEST_GLIDE_MPS);
        let limit_mps = GLIDER_SPEED_SHARE * speed_mps;
        let braking = rise_m < 0.0 && arrival_s > 2.5 && must_brake(limit_mps, turn_radps, track);
        // A dive in a sharp turn would win speed that widens the turn.
        let steepest_mps =
            if turn_radps.abs() > SHARP_TURN_RADPS { TURNING_SINK_MPS } else { f32::MAX };
        let climb_mps = max(rise_m / max(arrival_s, LEAST_NOTICE_S), -steepest_mps);
        Wish {
            action: if braking { Action::Brake } else { Action::None },
            ..Wish::plain(turn_radps, climb_mps, least_mps)
        }
    } else {
        let climb_mps = rise_m / max(HEIGHT_HASTE * arrival_s, LEAST_NOTICE_S);
        let speed_mps = min(speed_mps, max(FAST_MPS, goal.speed_mps));
        Wish::plain(turn_radps, max(climb_mps, -STEEPEST_SINK_MPS), speed_mps)
    };
    Wish { route: Some(Route::through(goal.point_m, goal.clearance_m)), ..wish }
}

/// What takes the glider along `way` with the most height left, or the gyrocopter level.
pub(super) fn along(way: Vec2, track: &Track) -> Wish {
    let turn_radps = TURN_GAIN_PER_S * track.turn_to_rad(way);
    let ahead_m = track.place_m + way.direction_or(track.direction) * lookout::ESCAPE_M;
    let route = Some(Route::through(ahead_m.extend(track.altitude_m), lookout::CLEARANCE_M));
    let (climb_mps, speed_mps) =
        if track.glides { (track.speed_mps, BEST_GLIDE_MPS) } else { (0.0, FAST_MPS) };
    Wish { route, ..Wish::plain(turn_radps, climb_mps, speed_mps) }
}

/// Whether the glider should brake, given the speed that suits its goal and the turn that it wants.
pub(super) fn must_brake(limit_mps: f32, turn_radps: f32, track: &Track) -> bool {
    let [straight_mps, turning_mps] = FASTEST_GLIDE_MPS;
    let is_straight = turn_radps.abs() < BRAKING_TURN_RADPS;
    track.speed_mps > if is_straight { min(limit_mps, straight_mps) } else { turning_mps }
}
