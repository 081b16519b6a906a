//! Landing on a spot: a pad, or for the glider a point of the runway.

use updraft_math::{Magnitude, Vec3, max, min, sqrt};
use updraft_sim::{glider, gyro};

use super::course::{Attempts, Gate};
use super::cruise::{BEST_GLIDE_MPS, FAST_MPS};
use super::lookout::Route;
use super::track::{Action, Track, Wish};
use crate::terrain::Terrain;

/// How one craft comes down.
struct Manner {
    origin_height_m: f32,
    /// The last part of the path has this slope and this length.
    slope: f32,
    final_m: f32,
    /// Before that it may be this steep.
    steepest_slope: f32,
}

const GYRO: Manner = Manner {
    origin_height_m: gyro::geometry::ORIGIN_HEIGHT_M,
    slope: 0.15,
    final_m: 400.0,
    steepest_slope: 0.3,
};
const GLIDER: Manner = Manner {
    origin_height_m: glider::geometry::ORIGIN_HEIGHT_M,
    slope: 0.09,
    final_m: 130.0,
    steepest_slope: 0.33,
};

/// The craft aims for the point of the path this far ahead in time.
const PATH_AHEAD_S: f32 = 1.8;
const TURN_GAIN_PER_S: f32 = 0.9;
/// Within this distance the wings are held level and the ground is no longer avoided.
const LEVEL_M: f32 = 22.0;
const COMMITTED_M: f32 = 70.0;
/// The craft goes round if it is this far above its steepest path.
const TOO_HIGH_M: f32 = 12.0;
/// A glider that is lower than this cannot.
const LEAST_CIRCUIT_M: f32 = 45.0;

/// The gyrocopter slows at this rate to touch down at this speed, and at best at twice the rate.
const GYRO_SLOWING_MPS2: f32 = 1.2;
const GYRO_TOUCHDOWN_MPS: f32 = 15.0;
const GYRO_FASTEST_TOUCHDOWN_MPS: f32 = 27.0;

/// From trim the glider flares this far from the spot, and further for each (m/s)² above trim.
const FLARE_M: f32 = 47.0;
const FLARE_S2_PER_M: f32 = 0.13;
const LEAST_FLARE_S: f32 = 1.4;
/// It brakes above this speed, plus this much for each metre before the last part of the path.
const GLIDER_FINAL_MPS: f32 = 26.0;
const GLIDER_SLOWING_PER_S: f32 = 0.025;
const GLIDER_LEAST_MPS: f32 = 14.0;

/// An approach to a spot, from whichever side the craft is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    gate: Gate,
    attempts: Attempts,
    flaring: bool,
}

impl Spot {
    pub fn new(centre_m: Vec3, radius_m: f32) -> Self {
        Self { gate: Gate::ball(centre_m, radius_m), attempts: Attempts::default(), flaring: false }
    }

    /// `ground_is_near` asks a glider that falls short to flare wherever it is.
    pub fn fly(&mut self, ground_is_near: bool, track: &Track, terrain: &Terrain) -> Wish {
        let manner = if track.glides { &GLIDER } else { &GYRO };
        let offset_m = track.offset_m(self.gate.centre_m);
        let distance_m = offset_m.magnitude();
        let height_m = track.altitude_m - manner.origin_height_m - self.gate.centre_m.z;
        if !self.attempts.is_going_round() && self.must_go_round(manner, height_m, track) {
            self.attempts.go_round(&self.gate, 2.0 * manner.slope, track, terrain);
        }
        if let Some(detour) = self.attempts.detour(track) {
            return detour;
        }

        let near = distance_m < COMMITTED_M;
        let to_go_m = if near { offset_m.dot(track.direction) } else { distance_m };
        let aim_m = min(manner.final_m, to_go_m - PATH_AHEAD_S * track.speed_mps);
        let climb_mps = (manner.slope * aim_m - height_m) * track.speed_mps / (to_go_m - aim_m);
        let level = near && to_go_m < LEVEL_M;
        let turn_radps = if level { 0.0 } else { TURN_GAIN_PER_S * track.turn_to_rad(offset_m) };
        let route = (!near).then(|| Route::ending(self.gate.centre_m, 0.0));
        let wish = Wish { route, ..Wish::plain(turn_radps, climb_mps, 0.0) };
        if track.glides {
            self.flaring |= distance_m < flare_distance_m(track.speed_mps) && height_m < TOO_HIGH_M;
            glide_in(wish, self.flaring || ground_is_near && !near, to_go_m, track)
        } else {
            motor_in(wish, height_m, to_go_m, track)
        }
    }

    fn must_go_round(&self, manner: &Manner, height_m: f32, track: &Track) -> bool {
        let distance_m = track.distance_m(self.gate.centre_m);
        let final_m = min(distance_m, manner.final_m / 2.0);
        let highest_m = manner.slope * final_m + manner.steepest_slope * (distance_m - final_m);
        let askew = track.offset_m(self.gate.centre_m).dot(track.direction) < 0.5 * distance_m
            && distance_m < 3.0 * track.turn_radius_m;
        let too_high = height_m > highest_m + TOO_HIGH_M;
        if track.glides {
            return (too_high || askew) && height_m > LEAST_CIRCUIT_M;
        }
        let fastest_mps = slowing_mps(GYRO_FASTEST_TOUCHDOWN_MPS, 2.0 * distance_m);
        too_high || askew && distance_m > self.gate.radius_m || track.speed_mps > fastest_mps
    }
}

/// The speed from which the gyrocopter slows to `to_mps` in `distance_m`.
fn slowing_mps(to_mps: f32, distance_m: f32) -> f32 {
    sqrt(to_mps * to_mps + 2.0 * GYRO_SLOWING_MPS2 * max(0.0, distance_m))
}

fn motor_in(wish: Wish, height_m: f32, to_go_m: f32, track: &Track) -> Wish {
    let speed_mps = min(slowing_mps(GYRO_TOUCHDOWN_MPS, to_go_m), FAST_MPS);
    let action = if track.speed_mps > speed_mps + 2.0 { Action::Brake } else { Action::None };
    // However late it is, it does not dive at the deck.
    Wish { climb_mps: max(wish.climb_mps, -2.8 - 0.5 * height_m), speed_mps, action, ..wish }
}

fn flare_distance_m(speed_mps: f32) -> f32 {
    let faster = speed_mps * speed_mps - glider::TRIM_SPEED_MPS * glider::TRIM_SPEED_MPS;
    max(FLARE_M + FLARE_S2_PER_M * faster, LEAST_FLARE_S * speed_mps)
}

fn glide_in(wish: Wish, flaring: bool, to_go_m: f32, track: &Track) -> Wish {
    let before_m = to_go_m - GLIDER.final_m;
    let too_fast = track.speed_mps > GLIDER_FINAL_MPS + GLIDER_SLOWING_PER_S * before_m;
    let action = if flaring {
        Action::Flare
    } else if too_fast && before_m > 0.0 && wish.turn_radps.abs() < 0.1 {
        Action::Brake
    } else {
        Action::None
    };
    let speed_mps = min(GLIDER_LEAST_MPS + 0.04 * max(0.0, to_go_m), BEST_GLIDE_MPS);
    Wish { speed_mps, action, route: wish.route.filter(|_| !flaring), ..wish }
}
