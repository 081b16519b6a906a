//! Lining up with the runway and touching down.

use core::f32::consts::PI;

use updraft_formats::island::Airfield;
use updraft_math::{Magnitude, Vec2, clamp, max, min, vec2};
use updraft_sim::gyro::geometry::ORIGIN_HEIGHT_M;

use super::cruise::{CLEARANCE_M, Cruise, TURN_GAIN_PER_S};
use super::hands::{Track, Wish, angle_rad};
use super::lookout;
use crate::terrain::Terrain;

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
const APPROACH_POWER: f32 = 0.25;
const APPROACH_SPEED_MPS: f32 = 42.0;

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
        detour_m + 20.0 * hills_m
    }

    fn half_length_m(&self) -> f32 {
        self.runway.length_m / 2.0
    }

    fn height_m(&self, track: &Track) -> f32 {
        track.altitude_m - ORIGIN_HEIGHT_M - self.runway.height_m
    }

    /// The runway that would be left over after lining up and descending from here.
    fn room_m(&self, track: &Track) -> f32 {
        let local_m = self.runway.to_local(track.place_m);
        let turn_rad = track.turn_to_rad(self.runway.forward).abs();
        let lining_up_m = 0.8 * local_m.x.abs() + turn_rad * track.turn_radius_m * 0.5 + 450.0;
        let descending_m = self.height_m(track) / STEEPEST_SLOPE + 200.0;
        self.half_length_m() - ROLL_OUT_M - local_m.y - max(lining_up_m, descending_m)
    }

    /// Where to turn in from: beside the centre line, and further out for a craft that is high.
    fn gate_m(&self, track: &Track) -> Vec2 {
        let side = self.runway.to_local(track.place_m).x;
        let before_m = 2.0 * GATE_M + max(0.0, self.height_m(track)) / STEEPEST_SLOPE;
        let aside_m = (2.0 * track.turn_radius_m).copysign(side);
        self.runway.to_world(vec2(aside_m, -self.half_length_m() - before_m))
    }

    /// Whether the craft is over the runway, where nothing stands.
    pub fn is_over_runway(&self, track: &Track) -> bool {
        self.on_final && self.runway.contains(track.place_m)
    }

    pub fn fly(&mut self, cruise: &mut Cruise, track: &Track, terrain: &Terrain) -> Wish {
        let local_m = self.runway.to_local(track.place_m);
        let too_late = local_m.y > self.half_length_m() - ROLL_OUT_M && self.height_m(track) > 1.0;
        self.on_final = if self.on_final { !too_late } else { self.room_m(track) > 0.0 };
        if self.on_final {
            return self.fly_final(local_m, track, terrain);
        }
        let gate_m = self.gate_m(track);
        let altitude_m = max(terrain.height_m(gate_m), self.runway.height_m) + 2.0 * CLEARANCE_M;
        cruise.towards(gate_m.extend(altitude_m), track.turn_radius_m, track, terrain)
    }

    fn fly_final(&self, local_m: Vec2, track: &Track, terrain: &Terrain) -> Wish {
        let to_aim_m = AIM_INSET_M - self.half_length_m() - local_m.y;
        let ahead_m = max(LINE_AHEAD_S * track.speed_mps, to_aim_m - GATE_M);
        let steer_m = self.runway.to_world(vec2(0.0, local_m.y + ahead_m)) - track.place_m;
        let error_rad = track.turn_to_rad(steer_m);
        let turn_radps = 1.5 * TURN_GAIN_PER_S * error_rad;

        // The craft comes down only as far as it is lined up.
        let askew_rad = track.turn_to_rad(self.runway.forward).abs();
        let askew_m = 0.4 * max(0.0, local_m.x.abs() - 3.0) + 60.0 * max(0.0, askew_rad - 0.05);
        let askew_m = min(askew_m, CLEARANCE_M);
        let height_m = self.height_m(track);
        let slope_m = to_aim_m * GLIDE_SLOPE;
        let slope_sink_mps = GLIDE_SLOPE * track.speed_mps + FLARE_PER_S * (height_m - slope_m);
        let flare_sink_mps = TOUCHDOWN_SINK_MPS + FLARE_PER_S * (height_m - askew_m);
        let sink_mps =
            min(min(slope_sink_mps, flare_sink_mps), 1.3 * STEEPEST_SLOPE * track.speed_mps);
        let mut climb_mps = -max(sink_mps, if to_aim_m > GATE_M { 0.0 } else { -10.0 });

        let outside_m = (local_m.abs() - vec2(self.runway.width_m, self.runway.length_m) / 2.0)
            .max(Vec2::ZERO)
            .magnitude();
        if outside_m > 0.0 {
            let clearance_m = min(CLEARANCE_M, 0.04 * outside_m + 1.0);
            for direction in [track.direction, steer_m.direction_or(track.direction)] {
                let least_mps =
                    lookout::least_climb_mps(track, direction, clearance_m, outside_m, terrain);
                climb_mps = max(climb_mps, least_mps);
            }
        }
        let slow_mps = APPROACH_SPEED_MPS + 0.02 * max(0.0, to_aim_m) - track.speed_mps;
        let power = APPROACH_POWER + 0.02 * slow_mps + 0.05 * max(0.0, climb_mps);
        Wish { turn_radps, climb_mps, power: clamp(power, 0.1, 1.0) }
    }
}
