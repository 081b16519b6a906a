//! Keeping clear of the ground and of what stands on it.
//!
//! The ground is scanned along the path that the craft means to fly, half of it in a step.

use core::f32::consts::FRAC_1_SQRT_2;

use updraft_craft::Action;
use updraft_math::{Magnitude, Vec2, Vec3, max, min};
use updraft_world::terrain::Terrain;

use super::THOUGHT_S;
use super::cruise::FAST_MPS;
use super::track::{Track, Wish};

/// The height kept over the ground, which clears trees and houses.
pub(super) const CLEARANCE_M: f32 = 35.0;
/// A glider cannot spare as much, and finds its ridge lift close in.
const GLIDER_CLEARANCE_M: f32 = 14.0;
/// How far a way out is searched.
pub(super) const ESCAPE_M: f32 = 400.0;
/// Near a goal the clearance is less, so that a low one can be reached. It widens at this slope.
const CLEARANCE_SLOPE: f32 = 0.06;
/// The path is sampled this often, for long enough to outclimb a mountain.
const SAMPLE_S: f32 = 0.5;
const SAMPLES_PER_STEP: u8 = 12;
/// A glider cannot outclimb anything, and looks only far enough ahead to turn away.
const GLIDER_SAMPLE_S: f32 = 0.35;
/// A turn takes this long to start or stop.
const TURN_DELAY_S: f32 = 0.7;
/// No climb is planned over less time than the craft needs to respond.
const LEAST_NOTICE_S: f32 = 1.0;
/// A climb is planned to be done in this share of the time that there is for it.
const HASTE: f32 = 0.75;
/// The slope that the gyrocopter can be trusted to climb after a low goal.
const ESCAPE_SLOPE: f32 = 0.5;
/// Favouring the turn already begun keeps an evasion from dithering between left and right.
const RESOLVE: f32 = 0.12;
/// The glider may slow to this to get clear.
const SCRAPING_MPS: f32 = 16.0;

/// One of these points of the path is searched for obstacles in each thought.
const OBSTACLE_PROBES_S: [f32; 4] = [5.5, 1.2, 4.0, 2.5];
/// The path is taken to go on bending for this long.
const OBSTACLE_TURN_S: f32 = 3.0;
const OBSTACLE_MARGIN_M: f32 = 10.0;
/// What stands this near a goal is taken for an arch or a bridge that it is meant to be under.
const OPENING_M: f32 = 45.0;

/// Where the craft means to go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    goal_m: Vec3,
    /// The clearance that will do at the goal.
    goal_clearance_m: f32,
    lands: bool,
}

impl Route {
    /// To a point, and on from there over the lowest ground.
    pub fn through(goal_m: Vec3, goal_clearance_m: f32) -> Self {
        Self { goal_m, goal_clearance_m, lands: false }
    }

    /// To a point and no further.
    pub fn ending(goal_m: Vec3, goal_clearance_m: f32) -> Self {
        Self { goal_m, goal_clearance_m, lands: true }
    }
}

/// A walk along the turns and straights of a route, in search of the least climb that clears it.
#[derive(Clone, Copy, Debug, Default)]
struct Scan {
    route: Route,
    place_m: Vec2,
    direction: Vec2,
    /// What the walk turns towards: the goal, and then the way out.
    target_m: Vec2,
    beyond_m: f32,
    samples: u8,
    arrived: bool,
    climb_mps: f32,
}

impl Scan {
    fn new(route: Route, track: &Track) -> Self {
        let (place_m, direction, target_m) =
            (track.place_m, track.direction, route.goal_m.truncate());
        Self { route, place_m, direction, target_m, climb_mps: f32::MIN, ..Self::default() }
    }

    /// Ground beyond the goal counts only as far as a hard climb from there would not clear it.
    fn advance(&mut self, track: &Track, terrain: &Terrain) {
        let (sample_s, most_clearance_m) = if track.glides {
            (GLIDER_SAMPLE_S, GLIDER_CLEARANCE_M)
        } else {
            (SAMPLE_S, CLEARANCE_M)
        };
        let stride_m = track.speed_mps * sample_s;
        let greatest_turn = stride_m / track.turn_radius_m;
        for _ in 0..SAMPLES_PER_STEP {
            if self.arrived {
                return;
            }
            let ahead_s = f32::from(self.samples) * sample_s;
            self.samples += 1;
            let from_goal_m = (self.route.goal_m.truncate() - self.place_m).magnitude();
            let clearance_m = self.route.goal_clearance_m + CLEARANCE_SLOPE * from_goal_m;
            let escape_m =
                ESCAPE_SLOPE * max(0.0, self.beyond_m - track.speed_mps * LEAST_NOTICE_S);
            let floor_m = terrain.height_m(self.place_m) + min(clearance_m, most_clearance_m);
            let rise_m = floor_m - escape_m - track.altitude_m;
            let notice_s = if rise_m > 0.0 { HASTE * ahead_s } else { ahead_s };
            self.climb_mps = max(self.climb_mps, rise_m / max(notice_s, LEAST_NOTICE_S));

            if self.beyond_m > 0.0 || from_goal_m < stride_m {
                if self.beyond_m == 0.0 && !self.route.lands {
                    self.target_m = way_out_m(self.route.goal_m, self.direction, terrain);
                }
                (self.beyond_m, self.arrived) = (self.beyond_m + stride_m, self.route.lands);
            }
            let turn = if ahead_s < TURN_DELAY_S {
                track.turning * greatest_turn
            } else {
                let bearing = (self.target_m - self.place_m).direction_or(self.direction);
                let left = self.direction.perp_dot(bearing);
                let turn = if self.direction.dot(bearing) > 0.0 { left.abs() } else { 1.0 };
                min(turn, greatest_turn).copysign(left)
            };
            self.direction = (self.direction + self.direction.perp() * turn).direction_or(Vec2::Y);
            self.place_m += self.direction * stride_m;
        }
    }
}

/// The ways to go, in the order in which they are scanned: as wished, left, right and straight on.
const WAYS: usize = 4;

fn evasion(way: usize, track: &Track) -> Vec2 {
    [track.direction.perp(), -track.direction.perp(), track.direction][way - 1]
}

/// Watches the way ahead, and overrules a wish that would hit something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookout {
    scan: Scan,
    /// The way being scanned. Any but the first is looked at only while the first is too steep.
    way: usize,
    /// The least climb that each way needed when it was last scanned.
    climbs_mps: [f32; WAYS],
    probe: usize,
    /// The altitude that clears the last obstacle seen, and how long until the craft is past it.
    obstacle_m: f32,
    past_in_s: f32,
}

impl Default for Lookout {
    fn default() -> Self {
        let (scan, climbs_mps) = (Scan::default(), Self::ALL_CLEAR);
        Self { scan, way: 0, climbs_mps, probe: 0, obstacle_m: 0.0, past_in_s: 0.0 }
    }
}

impl Lookout {
    const ALL_CLEAR: [f32; WAYS] = [f32::MIN, f32::MAX, f32::MAX, f32::MAX];

    /// Scans the near half of one way.
    pub fn look_near(&mut self, wish: &Wish, track: &Track, terrain: &Terrain) {
        let Some(mut route) = wish.route else { return };
        if self.way > 0 {
            let goal_m = track.place_m + evasion(self.way, track) * (2.0 * ESCAPE_M);
            route = Route::ending(goal_m.extend(0.0), CLEARANCE_M);
        }
        self.scan = Scan::new(route, track);
        self.scan.advance(track, terrain);
    }

    /// Scans the far half, and moves on to the next way if the wished one is too steep.
    pub fn look_far(&mut self, wish: &Wish, track: &Track, terrain: &Terrain) {
        if wish.route.is_none() {
            *self = Self::default();
            return;
        }
        self.scan.advance(track, terrain);
        let resolve = [0.0, RESOLVE, -RESOLVE, 0.0][self.way] * track.turning * track.speed_mps;
        self.climbs_mps[self.way] = self.scan.climb_mps - resolve;
        self.way = (self.way + 1) % WAYS;
        if self.climbs_mps[0] <= track.best_climb_mps {
            self.climbs_mps[1..].copy_from_slice(&Self::ALL_CLEAR[1..]);
            self.way = 0;
        }
    }

    /// `wish`, with the climb that its route needs, or a way round if that is too steep.
    pub fn amend(&mut self, mut wish: Wish, track: &Track, terrain: &Terrain) -> Wish {
        let Some(route) = wish.route else { return wish };
        let (way, _) = cheapest([0, 1, 2, 3], |way| self.climbs_mps[way]);
        if way > 0 {
            let speed_mps = if track.glides { SCRAPING_MPS } else { FAST_MPS };
            let action = if wish.action == Action::Aim { Action::Aim } else { Action::None };
            let turn_radps = track.turn_to_rad(evasion(way, track));
            wish = Wish { turn_radps, climb_mps: track.best_climb_mps, speed_mps, action, ..wish };
        }
        let floor_mps = max(self.climbs_mps[way], self.over_obstacles_mps(route, track, terrain));
        if floor_mps > wish.climb_mps {
            wish.climb_mps = floor_mps;
            if track.glides {
                wish.speed_mps = min(wish.speed_mps, SCRAPING_MPS);
            } else if wish.action == Action::Brake && floor_mps > 0.0 {
                wish.action = Action::None;
            }
        }
        wish
    }

    /// The least climb that buildings and landmarks allow.
    fn over_obstacles_mps(&mut self, route: Route, track: &Track, terrain: &Terrain) -> f32 {
        self.past_in_s = max(0.0, self.past_in_s - THOUGHT_S);
        self.probe = (self.probe + 1) % OBSTACLE_PROBES_S.len();
        let ahead_s = OBSTACLE_PROBES_S[self.probe];
        let turning_m = track.speed_mps * min(ahead_s, OBSTACLE_TURN_S);
        let aside_m = track.turning * turning_m * turning_m / (2.0 * track.turn_radius_m);
        let ahead_m = track.direction.rotate(Vec2::new(track.speed_mps * ahead_s, aside_m));
        let mut point_m =
            (track.place_m + ahead_m).extend(track.altitude_m + track.climb_mps * ahead_s);
        let is_at_goal = (route.goal_m - point_m).truncate().magnitude() < OPENING_M;
        while (route.lands || !is_at_goal)
            && terrain.space().is_obstructed(point_m, OBSTACLE_MARGIN_M)
        {
            point_m.z += OBSTACLE_MARGIN_M;
            if self.past_in_s == 0.0 || point_m.z > self.obstacle_m {
                (self.obstacle_m, self.past_in_s) = (point_m.z, ahead_s + LEAST_NOTICE_S);
            }
        }
        if self.past_in_s == 0.0 {
            return f32::MIN;
        }
        let notice_s = HASTE * (self.past_in_s - 2.0 * LEAST_NOTICE_S);
        (self.obstacle_m - track.altitude_m) / max(notice_s, LEAST_NOTICE_S)
    }
}

/// A point that the craft could turn for after `goal_m`, over the lowest ground.
fn way_out_m(goal_m: Vec3, ahead: Vec2, terrain: &Terrain) -> Vec2 {
    let left = ahead.perp();
    let fan = [ahead, (ahead + left) * FRAC_1_SQRT_2, (ahead - left) * FRAC_1_SQRT_2, left, -left];
    let (way, _) = cheapest(fan, |way| steepness(goal_m, way * ESCAPE_M, terrain));
    goal_m.truncate() + way * (2.0 * ESCAPE_M)
}

/// The option with the least cost; the first, if there is a tie.
pub(super) fn cheapest<T: Copy, const COUNT: usize>(
    options: [T; COUNT],
    cost: impl Fn(T) -> f32,
) -> (T, f32) {
    let mut best = (options[0], f32::MAX);
    for option in options {
        let cost = cost(option);
        if cost < best.1 {
            best = (option, cost);
        }
        // Nothing that is priced here costs less than level ground.
        if cost == 0.0 {
            break;
        }
    }
    best
}

/// The steepest climb from `from_m` that the ground calls for along a straight `leg_m`, or 0.
pub(super) fn steepness(from_m: Vec3, leg_m: Vec2, terrain: &Terrain) -> f32 {
    let length_m = max(leg_m.magnitude(), 1.0);
    [0.15, 0.35, 0.65, 1.0].into_iter().fold(0.0, |steepest, share| {
        let floor_m = terrain.height_m(from_m.truncate() + leg_m * share) + CLEARANCE_M;
        max(steepest, (floor_m - from_m.z) / (length_m * share))
    })
}
