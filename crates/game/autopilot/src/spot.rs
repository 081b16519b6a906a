//! Landing on a spot: a pad, or for the glider a point of the runway.

use core::f32::consts::{PI, TAU};

use updraft_craft::{Action, Descent, Trim, height_for_m};
use updraft_island::Airfield;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, sqrt};
use updraft_world::terrain::Terrain;

use super::course::{Attempts, Gate};
use super::cruise::{BEST_GLIDE_MPS, FAST_MPS, must_brake};
use super::lookout::Route;
use super::track::{Track, Wish};

/// The craft aims for the point of the path this far ahead in time.
const PATH_AHEAD_S: f32 = 2.6;
const FLARE_AHEAD_S: f32 = 2.1;
const TURN_GAIN_PER_S: f32 = 0.7;
/// Turns get gentler towards the ground, to keep the rotor or the wing clear of it.
const TURN_PER_HEIGHT_RAD_PER_M_S: f32 = 0.025;
/// Within this distance the wings are held level and the ground is no longer avoided.
const LEVEL_M: f32 = 22.0;
const COMMITTED_M: f32 = 70.0;
/// The craft goes round if it is this far above its steepest path, which ends this far out.
const SETTLED_M: f32 = 200.0;
const TOO_HIGH_M: f32 = 12.0;
/// A glider's circuit, with all its turning, is planned at this ratio.
const CIRCUIT_GLIDE_RATIO: f32 = 8.0;

/// A powered craft slows at this rate to touch down at this speed, and at best at twice the rate.
const POWERED_SLOWING_MPS2: f32 = 1.2;
const POWERED_TOUCHDOWN_MPS: f32 = 15.0;
const POWERED_FASTEST_TOUCHDOWN_MPS: f32 = 27.0;

/// From trim the glider flares this far from the spot, and further for each (m/s)² above trim.
const FLARE_M: f32 = 48.5;
const FLARE_S2_PER_M: f32 = 0.13;
/// And further for each metre above the path, though never from higher than this.
const FLARE_PER_EXCESS: f32 = 1.5;
const HIGHEST_FLARE_M: f32 = 30.0;
const LEAST_FLARE_S: f32 = 1.4;
/// Until this far from the spot it brakes above this speed, plus this much for each metre more.
const GLIDER_BRAKED_M: f32 = 170.0;
const GLIDER_FINAL_MPS: f32 = 27.0;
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

    /// A spot on the runway's centre line, which is flown to along it if there is height to.
    pub fn on_runway(centre_m: Vec3, runway: &Airfield) -> Self {
        let gate =
            Gate { axis: Some(runway.forward), ..Gate::ball(centre_m, runway.width_m / 2.0) };
        Self { gate, attempts: Attempts::along_axis(), flaring: false }
    }

    /// Takes aim at where a pad will be.
    pub fn move_to(&mut self, centre_m: Vec3) {
        self.gate.centre_m = centre_m;
    }

    pub fn fly(&mut self, track: &Track, terrain: &Terrain) -> Wish {
        let descent = track.descent();
        let offset_m = track.offset_m(self.gate.centre_m);
        let distance_m = offset_m.magnitude();
        let height_m = track.altitude_m - track.spec().origin_height_m - self.gate.centre_m.z;
        if !self.attempts.is_going_round() && self.must_go_round(descent, height_m, track) {
            self.attempts.go_round(&self.gate, descent.circuit_slope, track, terrain);
        }
        if track.glides && !can_fly(distance_m + PI * track.turn_radius_m, height_m, track) {
            self.attempts.cut_short();
        }
        if let Some(detour) = self.attempts.detour(track) {
            return detour;
        }

        let near = distance_m < COMMITTED_M;
        let to_go_m = if near { offset_m.dot(track.direction) } else { distance_m };
        let ahead_s = if self.flaring { FLARE_AHEAD_S } else { PATH_AHEAD_S };
        let aim_m = min(descent.final_m, to_go_m - ahead_s * track.speed_mps);
        let climb_mps = (descent.slope * aim_m - height_m) * track.speed_mps / (to_go_m - aim_m);
        let turn_radps = if near && to_go_m < LEVEL_M {
            0.0
        } else {
            let greatest_radps = TURN_PER_HEIGHT_RAD_PER_M_S * max(height_m, 1.0);
            clamp(track.steer_radps(TURN_GAIN_PER_S, offset_m), -greatest_radps, greatest_radps)
        };
        let route = (!near).then(|| Route::ending(self.gate.centre_m, 0.0));
        let wish = Wish { route, ..Wish::plain(turn_radps, climb_mps, 0.0) };
        if let Some(trim) = track.spec().drive.trim() {
            let excess_m = max(0.0, height_m - descent.slope * distance_m);
            self.flaring |= distance_m
                < flare_distance_m(track.speed_mps, trim) + FLARE_PER_EXCESS * excess_m
                && height_m < HIGHEST_FLARE_M;
            let is_short = !near
                && height_m + height_for_m(track.speed_mps, GLIDER_LEAST_MPS)
                    < descent.slope * distance_m;
            glide_in(
                wish,
                self.flaring || is_short && is_about_to_land(track, terrain),
                to_go_m,
                track,
            )
        } else {
            motor_in(wish, height_m, to_go_m, track)
        }
    }

    fn must_go_round(&self, descent: &Descent, height_m: f32, track: &Track) -> bool {
        let distance_m = track.distance_m(self.gate.centre_m);
        let final_m = min(distance_m, SETTLED_M);
        let highest_m = descent.slope * final_m + descent.steepest_slope * (distance_m - final_m);
        let askew = track.offset_m(self.gate.centre_m).dot(track.direction) < 0.5 * distance_m
            && distance_m < 3.0 * track.turn_radius_m;
        let too_high = height_m > highest_m + TOO_HIGH_M;
        if track.glides {
            let aside_m = |axis: Vec2| axis.perp_dot(track.offset_m(self.gate.centre_m)).abs();
            let is_across = self.gate.axis.is_some_and(|axis| aside_m(axis) > 0.6 * distance_m);
            return (too_high || askew || is_across)
                && can_fly(distance_m + TAU * track.turn_radius_m, height_m, track);
        }
        let fastest_mps = slowing_mps(POWERED_FASTEST_TOUCHDOWN_MPS, 2.0 * distance_m);
        too_high || askew && distance_m > self.gate.radius_m || track.speed_mps > fastest_mps
    }
}

/// The speed from which a powered craft slows to `to_mps` in `distance_m`.
fn slowing_mps(to_mps: f32, distance_m: f32) -> f32 {
    sqrt(to_mps * to_mps + 2.0 * POWERED_SLOWING_MPS2 * max(0.0, distance_m))
}

fn motor_in(wish: Wish, height_m: f32, to_go_m: f32, track: &Track) -> Wish {
    let speed_mps = min(slowing_mps(POWERED_TOUCHDOWN_MPS, to_go_m), FAST_MPS);
    let action = if track.speed_mps > speed_mps + 2.0 { Action::Brake } else { Action::None };
    // However late it is, it does not dive at the deck.
    Wish { climb_mps: max(wish.climb_mps, -2.8 - 0.5 * height_m), speed_mps, action, ..wish }
}

/// Whether a glider at `height_m` can go this far.
fn can_fly(path_m: f32, height_m: f32, track: &Track) -> bool {
    height_m + height_for_m(track.speed_mps, BEST_GLIDE_MPS) > path_m / CIRCUIT_GLIDE_RATIO
}

/// Whether the glider is about to meet dry land, where a flare will at least save its pilot.
fn is_about_to_land(track: &Track, terrain: &Terrain) -> bool {
    let ground_m = terrain.height_m(track.place_m + track.direction * FLARE_M);
    let flare_m = track.spec().origin_height_m + track.descent().slope * FLARE_M;
    ground_m > 0.0 && track.altitude_m - ground_m < flare_m
}

fn flare_distance_m(speed_mps: f32, trim: &Trim) -> f32 {
    let faster = speed_mps * speed_mps - trim.speed_mps * trim.speed_mps;
    max(FLARE_M + FLARE_S2_PER_M * faster, LEAST_FLARE_S * speed_mps)
}

fn glide_in(wish: Wish, flaring: bool, to_go_m: f32, track: &Track) -> Wish {
    let before_m = to_go_m - GLIDER_BRAKED_M;
    let limit_mps = GLIDER_FINAL_MPS + GLIDER_SLOWING_PER_S * before_m;
    let action = if flaring {
        Action::Flare
    } else if before_m > 0.0 && must_brake(limit_mps, wish.turn_radps, track) {
        Action::Brake
    } else {
        Action::None
    };
    let speed_mps = min(GLIDER_LEAST_MPS + 0.04 * max(0.0, to_go_m), BEST_GLIDE_MPS);
    Wish { speed_mps, action, route: wish.route.filter(|_| !flaring), ..wish }
}
