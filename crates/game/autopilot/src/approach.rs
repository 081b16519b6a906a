//! Lining a powered craft up with the runway and touching down.

use core::f32::consts::PI;

use updraft_island::Airfield;
use updraft_math::{Magnitude, Vec2, max, min, vec2};
use updraft_world::terrain::Terrain;

use super::cruise::{self, FAST_MPS, Goal};
use super::lookout::{CLEARANCE_M, Route};
use super::track::{Track, Wish, angle_rad};

/// How far past the threshold the wheels aim to touch, and the least runway to leave ahead.
const AIM_INSET_M: f32 = 50.0;
const ROLL_OUT_M: f32 = 130.0;
/// The approach starts this far before the threshold.
const GATE_M: f32 = 450.0;
const GLIDE_SLOPE: f32 = 0.1;
const STEEPEST_SLOPE: f32 = 0.25;
/// The craft steers for the point of the centre line this far ahead in time.
const LINE_AHEAD_S: f32 = 3.6;
/// The sink at touchdown, and how much more is allowed for each metre of height.
const TOUCHDOWN_SINK_MPS: f32 = 1.3;
const FLARE_PER_S: f32 = 0.45;
const THRESHOLD_CLEARANCE_M: f32 = 3.0;
/// The distance that the craft covers for each metre that it closes on the centre line.
const JOINING_RATIO: f32 = 4.0;
/// The least distance for lining up, and for levelling off after a steep descent.
const LINING_UP_M: f32 = 450.0;
const LEVELLING_M: f32 = 200.0;
/// The detour that is worth making to avoid a metre of hill under the glide path.
const DETOUR_PER_HILL: f32 = 20.0;
/// Within these the craft is lined up. Beyond them it keeps some height in hand.
const LINED_UP_M: f32 = 3.0;
const LINED_UP_RAD: f32 = 0.05;
const HEIGHT_PER_OFFSET: f32 = 0.4;
const HEIGHT_PER_SKEW_M_PER_RAD: f32 = 60.0;
const FINAL_TURN_GAIN_PER_S: f32 = 1.05;
/// The speed at touchdown, and how much more is allowed for each metre still to go.
const LANDING_SPEED_MPS: f32 = 35.0;
const SLOWING_PER_S: f32 = 0.02;

/// The plan for one end of the runway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    /// The runway, facing the way that the craft will land.
    runway: Airfield,
    on_final: bool,
}

impl Approach {
    /// Plans for whichever end is quicker to reach and has the lower ground before it.
    pub fn choose(track: &Track, terrain: &Terrain) -> Self {
        let runway = terrain.airfield();
        let reversed =
            Airfield { forward: -runway.forward, heading_rad: runway.heading_rad + PI, ..runway };
        let [one, other] = [runway, reversed].map(|runway| Self { runway, on_final: false });
        if one.cost_m(track, terrain) <= other.cost_m(track, terrain) { one } else { other }
    }

    fn cost_m(&self, track: &Track, terrain: &Terrain) -> f32 {
        let hills_m = [100.0, 250.0, GATE_M].into_iter().fold(0.0, |hills_m, before_m| {
            let place_m = self.runway.to_world(vec2(0.0, -self.half_length_m() - before_m));
            let slope_m = self.runway.height_m + before_m * GLIDE_SLOPE;
            max(hills_m, terrain.height_m(place_m) - slope_m)
        });
        let detour_m = if self.room_m(track) > 0.0 {
            0.0
        } else {
            let leg_m = self.gate_m(track) - track.place_m;
            let turns_rad =
                track.turn_to_rad(leg_m).abs() + angle_rad(leg_m, self.runway.forward).abs();
            leg_m.magnitude() + turns_rad * track.turn_radius_m + GATE_M
        };
        detour_m + DETOUR_PER_HILL * hills_m
    }

    fn half_length_m(&self) -> f32 {
        self.runway.length_m / 2.0
    }

    fn height_m(&self, track: &Track) -> f32 {
        track.altitude_m - track.spec().origin_height_m - self.runway.height_m
    }

    /// The runway that would be left over after lining up and descending from here.
    fn room_m(&self, track: &Track) -> f32 {
        let local_m = self.runway.to_local(track.place_m);
        let turn_rad = track.turn_to_rad(self.runway.forward).abs();
        let lining_up_m =
            0.8 * local_m.x.abs() + turn_rad * track.turn_radius_m * 0.5 + LINING_UP_M;
        let descending_m = self.height_m(track) / STEEPEST_SLOPE + LEVELLING_M;
        self.half_length_m() - ROLL_OUT_M - local_m.y - max(lining_up_m, descending_m)
    }

    /// Where to turn in from: beside the centre line, and further out for a craft that is high.
    fn gate_m(&self, track: &Track) -> Vec2 {
        let side = self.runway.to_local(track.place_m).x;
        let before_m = 2.0 * GATE_M + max(0.0, self.height_m(track)) / STEEPEST_SLOPE;
        let aside_m = (2.0 * track.turn_radius_m).copysign(side);
        self.runway.to_world(vec2(aside_m, -self.half_length_m() - before_m))
    }

    pub fn fly(&mut self, track: &Track, terrain: &Terrain) -> Wish {
        let local_m = self.runway.to_local(track.place_m);
        let too_late = local_m.y > self.half_length_m() - ROLL_OUT_M && self.height_m(track) > 1.0;
        self.on_final = if self.on_final { !too_late } else { self.room_m(track) > 0.0 };
        if self.on_final {
            return self.fly_final(local_m, track);
        }
        let gate_m = self.gate_m(track);
        let altitude_m = max(terrain.height_m(gate_m), self.runway.height_m) + 2.0 * CLEARANCE_M;
        let goal = Goal::on_the_way(gate_m.extend(altitude_m));
        cruise::towards(goal, track)
    }

    fn fly_final(&self, local_m: Vec2, track: &Track) -> Wish {
        let to_aim_m = AIM_INSET_M - self.half_length_m() - local_m.y;
        let ahead_m = max(LINE_AHEAD_S * track.speed_mps, to_aim_m - GATE_M);
        let steer_m = self.runway.to_world(vec2(0.0, local_m.y + ahead_m)) - track.place_m;
        let error_rad = track.turn_to_rad(steer_m);
        let turn_radps = FINAL_TURN_GAIN_PER_S * error_rad;

        // The craft comes down only as far as it is lined up.
        let askew_rad = track.turn_to_rad(self.runway.forward).abs();
        let askew_m = HEIGHT_PER_OFFSET * max(0.0, local_m.x.abs() - LINED_UP_M)
            + HEIGHT_PER_SKEW_M_PER_RAD * max(0.0, askew_rad - LINED_UP_RAD);
        let askew_m = min(askew_m, CLEARANCE_M);
        let height_m = self.height_m(track);
        let slope_m = to_aim_m * GLIDE_SLOPE;
        let slope_sink_mps = GLIDE_SLOPE * track.speed_mps + FLARE_PER_S * (height_m - slope_m);
        let flare_sink_mps = TOUCHDOWN_SINK_MPS + FLARE_PER_S * (height_m - askew_m);
        let sink_mps =
            min(min(slope_sink_mps, flare_sink_mps), 1.3 * STEEPEST_SLOPE * track.speed_mps);
        let climb_mps = -max(sink_mps, if to_aim_m > GATE_M { 0.0 } else { -10.0 });

        let speed_mps = min(LANDING_SPEED_MPS + SLOWING_PER_S * max(0.0, to_aim_m), FAST_MPS);
        let wish = Wish::plain(turn_radps, climb_mps, speed_mps);
        // Nothing stands on the runway.
        if self.runway.contains(track.place_m) {
            return wish;
        }
        let along_m = max(local_m.y + JOINING_RATIO * local_m.x.abs(), -self.half_length_m());
        let goal_m = self.runway.to_world(vec2(0.0, along_m));
        Wish { route: Some(Route::ending(goal_m.extend(0.0), THRESHOLD_CLEARANCE_M)), ..wish }
    }
}
