//! Keeping clear of the ground and of what stands on it.

use updraft_math::{Magnitude, Vec2, Vec3, max, min};
use updraft_sim::gyro::Gyro;

use super::hands::Track;
use crate::flight::STEP_S;
use crate::terrain::Terrain;

/// The height kept over the ground, which clears trees and houses.
pub(super) const CLEARANCE_M: f32 = 35.0;
/// Near a goal the clearance is less, so that a low one can be reached. It widens at this slope.
const CLEARANCE_SLOPE: f32 = 0.06;
/// The path is sampled this often, for long enough to outclimb a mountain.
const SAMPLE_S: f32 = 0.4;
const SAMPLES: u8 = 30;
/// A turn takes this long to start or stop.
const TURN_DELAY_S: f32 = 0.7;
/// No climb is planned over less time than the craft needs to respond.
const LEAST_NOTICE_S: f32 = 1.0;
/// A climb is planned to be done in this share of the time that there is for it.
const HASTE: f32 = 0.75;
/// The slope that the craft can be trusted to climb after a low goal.
const ESCAPE_SLOPE: f32 = 0.5;

/// One point of the path is searched for obstacles in each step, this far apart in time.
const OBSTACLE_PROBE_S: f32 = 0.25;
const OBSTACLE_PROBES: u8 = 24;
/// The path is taken to go on bending for this long.
const OBSTACLE_TURN_S: f32 = 3.0;
const OBSTACLE_MARGIN_M: f32 = 10.0;

/// Where the craft means to go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub goal_m: Vec2,
    /// The clearance that will do at the goal.
    pub goal_clearance_m: f32,
    /// Where it turns for after the goal; `None` if it lands there.
    pub then_m: Option<Vec2>,
}

/// The least climb that clears the ground along the turns and straights of `route`.
///
/// Ground beyond the goal counts only as far as a hard climb from there would not clear it.
pub(super) fn least_climb_mps(track: &Track, route: Route, terrain: &Terrain) -> f32 {
    let stride_m = track.speed_mps * SAMPLE_S;
    let greatest_turn = stride_m / track.turn_radius_m;
    let (mut place_m, mut direction) = (track.place_m, track.direction);
    let (mut target_m, mut beyond_m) = (route.goal_m, 0.0);
    let mut climb_mps = f32::MIN;
    for sample in 0..SAMPLES {
        let ahead_s = f32::from(sample) * SAMPLE_S;
        let from_goal_m = (route.goal_m - place_m).magnitude();
        let clearance_m = min(route.goal_clearance_m + CLEARANCE_SLOPE * from_goal_m, CLEARANCE_M);
        let escape_m = ESCAPE_SLOPE * max(0.0, beyond_m - track.speed_mps * LEAST_NOTICE_S);
        let floor_m = terrain.height_m(place_m) + clearance_m - escape_m;
        let rise_m = floor_m - track.altitude_m;
        let notice_s = if rise_m > 0.0 { HASTE * ahead_s } else { ahead_s };
        climb_mps = max(climb_mps, rise_m / max(notice_s, LEAST_NOTICE_S));

        if beyond_m > 0.0 || from_goal_m < stride_m {
            let Some(then_m) = route.then_m else { break };
            (target_m, beyond_m) = (then_m, beyond_m + stride_m);
        }
        let turn = if ahead_s < TURN_DELAY_S {
            track.turning * greatest_turn
        } else {
            let bearing = (target_m - place_m).direction_or(direction);
            let left = direction.perp_dot(bearing);
            let turn = if direction.dot(bearing) > 0.0 { left.abs() } else { 1.0 };
            min(turn, greatest_turn).copysign(left)
        };
        direction = (direction + direction.perp() * turn).direction_or(direction);
        place_m += direction * stride_m;
    }
    climb_mps
}

/// The option with the least cost; the first, if there is a tie.
pub(super) fn cheapest<T: Copy, const COUNT: usize>(
    options: [T; COUNT],
    cost: impl Fn(T) -> f32,
) -> (T, f32) {
    let priced = options.map(|option| (option, cost(option)));
    priced.into_iter().fold(priced[0], |best, other| if other.1 < best.1 { other } else { best })
}

/// The steepest climb from `from_m` that the ground calls for along a straight `leg_m`.
pub(super) fn steepness(from_m: Vec3, leg_m: Vec2, terrain: &Terrain) -> f32 {
    let length_m = max(leg_m.magnitude(), 1.0);
    [0.15, 0.35, 0.65, 1.0].into_iter().fold(0.0, |steepest, share| {
        let floor_m = terrain.height_m(from_m.truncate() + leg_m * share) + CLEARANCE_M;
        max(steepest, (floor_m - from_m.z) / (length_m * share))
    })
}

/// Watches the path ahead for buildings and landmarks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ObstacleWatch {
    probe: u8,
    /// The altitude that clears the last obstacle seen, and how long until the craft is past it.
    floor_m: f32,
    past_in_s: f32,
}

impl ObstacleWatch {
    /// The least climb that the obstacles allow.
    pub fn least_climb_mps(&mut self, craft: &Gyro, track: &Track, terrain: &Terrain) -> f32 {
        self.past_in_s = max(0.0, self.past_in_s - STEP_S);
        self.probe = self.probe % OBSTACLE_PROBES + 1;
        let ahead_s = f32::from(self.probe) * OBSTACLE_PROBE_S;
        let turning_m = track.speed_mps * min(ahead_s, OBSTACLE_TURN_S);
        let aside_m = track.turning * turning_m * turning_m / (2.0 * track.turn_radius_m);
        let mut point_m = craft.position_m()
            + craft.velocity_mps() * ahead_s
            + (track.direction.perp() * aside_m).extend(0.0);
        while terrain.is_obstructed(point_m, OBSTACLE_MARGIN_M) {
            point_m.z += OBSTACLE_MARGIN_M;
            if self.past_in_s == 0.0 || point_m.z > self.floor_m {
                (self.floor_m, self.past_in_s) = (point_m.z, ahead_s + LEAST_NOTICE_S);
            }
        }
        if self.past_in_s == 0.0 {
            return f32::MIN;
        }
        let notice_s = HASTE * (self.past_in_s - 2.0 * LEAST_NOTICE_S);
        (self.floor_m - track.altitude_m) / max(notice_s, LEAST_NOTICE_S)
    }
}
