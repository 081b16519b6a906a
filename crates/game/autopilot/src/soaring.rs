//! Finding lift, and staying in it.

use updraft_craft::height_for_m;
use updraft_flight::Flight;
use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min};
use updraft_sim::air::Thermal;

use super::cruise::{self, BEST_GLIDE_MPS};
use super::lookout::{CLEARANCE_M, Route};
use super::track::{Track, Wish};

/// The metres that the glider is trusted to fly for each that it sinks.
pub(super) const GLIDE_RATIO: f32 = 11.0;
/// A slow circle is small without a steep bank, which would spill the lift.
const CIRCLING_MPS: f32 = 19.0;
const CIRCLE_M: f32 = 75.0;
/// How firmly the craft steers back to its circle.
const CIRCLE_PULL: f32 = 1.2;
const TURN_GAIN_PER_S: f32 = 0.7;
/// A thermal is left where it has faded to this.
const WEAKEST_MPS: f32 = 7.0;
/// One that has let the glider sink this far is too weak for it.
const GREATEST_LOSS_M: f32 = 25.0;
/// A thermal is worth flying to if it offers this much.
const LEAST_GAIN_M: f32 = 40.0;

/// A beat along a ridge goes this far to each side.
const BEAT_M: f32 = 260.0;
const BEAT_AHEAD_M: f32 = 130.0;
/// A beat that gains less than this is the last.
const LEAST_BEAT_GAIN_M: f32 = 5.0;
/// Ridge lift that is worth staying in.
const USEFUL_RIDGE_MPS: f32 = 3.0;

/// A climb to some height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Climb {
    to_m: f32,
    centre_m: Vec2,
    /// Anticlockwise round a thermal or left of the wind along a ridge if 1, and otherwise −1.
    side: f32,
    lift: Lift,
}

#[derive(Clone, Copy, Debug)]
enum Lift {
    Thermal {
        radius_m: f32,
        /// The greatest potential altitude reached in it so far.
        best_m: f32,
    },
    Ridge {
        downwind: Vec2,
        /// The altitude at the last turn.
        turned_m: f32,
    },
}

impl Climb {
    /// A climb to the height of `point_m`, in the thermal or on the ridge that is there.
    pub fn at(point_m: Vec3, task: &Task, track: &Track) -> Option<Self> {
        let is_there = |thermal: &&Thermal| {
            (point_m - thermal.base_m).truncate().magnitude() < thermal.radius_m / 2.0
        };
        match task.weather.thermals.iter().find(is_there) {
            Some(thermal) => Some(Self::in_thermal(thermal, point_m.z, track)),
            None => Self::on_ridge(point_m, task, track),
        }
    }

    /// A climb from which `goal_m` can be reached, in the thermal that is least out of the way.
    pub fn for_goal(goal_m: Vec3, flight: &Flight, task: &Task, track: &Track) -> Option<Self> {
        let mut best = (None, f32::MAX);
        for thermal in task.weather.thermals.iter().filter(|_| flight.atmosphere().has_thermals()) {
            let there_m = track.distance_m(thermal.base_m);
            let onward_m = (goal_m - thermal.base_m).truncate().magnitude();
            let sink_m = max(0.0, there_m - thermal.radius_m / 2.0) / GLIDE_RATIO;
            let arrival_m = track.altitude_m - sink_m;
            let is_useful = arrival_m > thermal.base_m.z + CLEARANCE_M
                && ceiling_m(thermal)
                    > max(arrival_m, track.altitude_m - sink_m / 2.0) + LEAST_GAIN_M;
            if is_useful && there_m + onward_m < best.1 {
                let to_m = goal_m.z + onward_m / GLIDE_RATIO + LEAST_GAIN_M;
                best = (Some(Self::in_thermal(thermal, to_m, track)), there_m + onward_m);
            }
        }
        best.0
    }

    /// A climb to `to_m` on the ridge that the craft is at, if that lifts it.
    pub fn here(to_m: f32, flight: &Flight, task: &Task, track: &Track) -> Option<Self> {
        let lifts = flight.air().ridge_mps > USEFUL_RIDGE_MPS;
        Self::on_ridge(track.place_m.extend(to_m + LEAST_GAIN_M), task, track).filter(|_| lifts)
    }

    fn in_thermal(thermal: &Thermal, to_m: f32, track: &Track) -> Self {
        Self {
            to_m: min(to_m, ceiling_m(thermal)),
            centre_m: thermal.base_m.truncate(),
            side: 1f32.copysign(track.direction.perp_dot(track.offset_m(thermal.base_m))),
            lift: Lift::Thermal { radius_m: thermal.radius_m, best_m: 0.0 },
        }
    }

    fn on_ridge(point_m: Vec3, task: &Task, track: &Track) -> Option<Self> {
        let downwind = task.weather.wind.mean_mps().direction_or(Vec2::Y);
        (task.weather.ridge_lift > 0.0).then(|| Self {
            to_m: point_m.z,
            centre_m: point_m.truncate(),
            side: 1f32.copysign(downwind.perp_dot(track.direction)),
            lift: Lift::Ridge { downwind, turned_m: 0.0 },
        })
    }

    /// What keeps the craft climbing; nothing once it is high enough or the lift has given out.
    pub fn fly(&mut self, flight: &Flight, track: &Track) -> Option<Wish> {
        let inward_m = self.centre_m - track.place_m;
        let distance_m = inward_m.magnitude();
        match self.lift {
            Lift::Thermal { radius_m, mut best_m } => {
                let inside = distance_m < radius_m;
                if inside {
                    best_m = max(best_m, potential_m(track));
                    self.lift = Lift::Thermal { radius_m, best_m };
                }
                let is_failing = potential_m(track) < best_m - GREATEST_LOSS_M;
                let done = is_failing || inside && track.altitude_m >= self.to_m;
                (!done && flight.atmosphere().has_thermals()).then(|| self.circle(radius_m, track))
            }
            Lift::Ridge { downwind, turned_m } => {
                if distance_m < 2.0 * BEAT_M && potential_m(track) >= self.to_m {
                    return None;
                }
                let along = downwind.perp() * self.side;
                if -inward_m.dot(along) > BEAT_M {
                    if potential_m(track) < turned_m + LEAST_BEAT_GAIN_M {
                        return None;
                    }
                    self.side = -self.side;
                    self.lift = Lift::Ridge { downwind, turned_m: potential_m(track) };
                }
                let ahead_m = max(BEAT_AHEAD_M, inward_m.dot(along) - BEAT_M);
                let way = along * ahead_m + downwind * inward_m.dot(downwind);
                // Every turn is made away from the hill.
                let turning_back = distance_m < 2.0 * BEAT_M && track.direction.dot(along) < -0.3;
                Some(cruise::along(if turning_back { along - 2.0 * downwind } else { way }, track))
            }
        }
    }

    fn circle(&self, thermal_radius_m: f32, track: &Track) -> Wish {
        let inward_m = self.centre_m - track.place_m;
        let circle_m = min(CIRCLE_M, 0.6 * thermal_radius_m);
        let (inward, distance_m) = (inward_m.direction_or(Vec2::Y), inward_m.magnitude());
        let outside = distance_m / circle_m - 1.0;
        let way = inward * (CIRCLE_PULL * outside) - inward.perp() * self.side;
        let holding_radps = self.side * track.speed_mps / circle_m * clamp(1.0 - outside, 0.0, 1.0);
        let inside = distance_m < 0.8 * thermal_radius_m;
        let goal_m = self.centre_m.extend(track.altitude_m);
        Wish {
            route: (!inside).then(|| Route::ending(goal_m, CLEARANCE_M)),
            ..Wish::plain(
                holding_radps + TURN_GAIN_PER_S * track.turn_to_rad(way),
                track.speed_mps,
                if inside { CIRCLING_MPS } else { BEST_GLIDE_MPS },
            )
        }
    }
}

/// The altitude that the glider would have at its best speed.
pub(super) fn potential_m(track: &Track) -> f32 {
    track.altitude_m + height_for_m(track.speed_mps, BEST_GLIDE_MPS)
}

/// The altitude up to which a thermal is worth circling in.
fn ceiling_m(thermal: &Thermal) -> f32 {
    if thermal.updraft_mps < WEAKEST_MPS {
        return f32::MIN;
    }
    let fading_m = thermal.height_m - thermal.fade_out_start_m;
    let faded_m = fading_m * WEAKEST_MPS / max(thermal.updraft_mps, WEAKEST_MPS);
    // The wing's own lift fades from 1000 m.
    min(thermal.base_m.z + thermal.height_m - faded_m, 1020.0)
}
