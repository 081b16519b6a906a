//! Flying to a point: a ring, or the start of an approach.

use updraft_math::{Magnitude, Vec3, clamp, max, min};

use super::hands::{Track, Wish};
use super::lookout;
use crate::terrain::Terrain;

/// The height kept over the ground, which clears trees and houses.
pub(super) const CLEARANCE_M: f32 = 35.0;
const LEAST_CLEARANCE_M: f32 = 4.0;
pub(super) const CRUISE_POWER: f32 = 0.7;
/// Power rises to full between these climbs, and falls in a dive to keep the speed down.
const POWER_PER_CLIMB_S_PER_M: f32 = 0.025;
const STEEPEST_SINK_MPS: f32 = 22.0;
/// How quickly an error in the track is taken out, far from the point and close to it.
pub(super) const TURN_GAIN_PER_S: f32 = 0.7;
const CLOSE_TURN_GAIN_PER_S: f32 = 1.6;

/// Steers for points, and opens the distance first when one is too near to turn to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cruise {
    opening: bool,
}

impl Cruise {
    /// What takes the craft to within `slack_m` of `point_m`.
    pub fn towards(
        &mut self,
        point_m: Vec3,
        slack_m: f32,
        track: &Track,
        terrain: &Terrain,
    ) -> Wish {
        let offset_m = point_m.truncate() - track.place_m;
        let (distance_m, bearing) = (offset_m.magnitude(), offset_m.direction_or(track.direction));
        let error_rad = track.turn_to_rad(bearing);
        let arrival_s = max(distance_m / track.speed_mps, 1.0);

        let turn_centre_m = track.direction.perp() * track.turn_radius_m.copysign(error_rad);
        let outside_turn_m = (offset_m - turn_centre_m).magnitude() - track.turn_radius_m;
        let behind = offset_m.dot(track.direction) < 0.0;
        if self.opening {
            self.opening = distance_m < 2.5 * track.turn_radius_m;
        } else {
            self.opening = outside_turn_m < -2.0 * slack_m || (behind && distance_m < 60.0);
        }

        // Gains rise as the point nears, so that the path is straight before it gets there.
        let gain_per_s = clamp(4.0 / arrival_s, TURN_GAIN_PER_S, CLOSE_TURN_GAIN_PER_S);
        let turn_radps = if self.opening { 0.0 } else { gain_per_s * error_rad };
        let climb_mps = (point_m.z - track.altitude_m) / max(0.6 * arrival_s, 1.0);

        // The clearance narrows to whatever a low point leaves, but only on the way in to it.
        let point_height_m = point_m.z - terrain.height_m(point_m.truncate());
        let clearance_m = point_height_m - slack_m + 0.05 * distance_m;
        let clearance_m = clamp(clearance_m, LEAST_CLEARANCE_M, CLEARANCE_M);
        let least_mps = |direction, clearance_m, committed_m| {
            lookout::least_climb_mps(track, direction, clearance_m, committed_m, terrain)
        };
        let floor_mps = if error_rad.abs() < 0.15 && !self.opening {
            least_mps(track.direction, clearance_m, distance_m)
        } else {
            let inside =
                (track.direction + bearing).direction_or(turn_centre_m / track.turn_radius_m);
            let turning_m = if self.opening { f32::MAX } else { 2.0 * track.turn_radius_m };
            let clearance_m = min(CLEARANCE_M, clearance_m + 20.0 * error_rad.abs());
            let ahead = least_mps(track.direction, clearance_m, turning_m);
            let within = least_mps(inside, clearance_m, turning_m);
            max(max(ahead, within), least_mps(bearing, clearance_m, distance_m))
        };
        let climb_mps = max(max(climb_mps, -STEEPEST_SINK_MPS), floor_mps);
        let power =
            CRUISE_POWER + POWER_PER_CLIMB_S_PER_M * climb_mps - 0.15 * min(error_rad.abs(), 1.0);
        Wish { turn_radps, climb_mps, power: clamp(power, 0.2, 1.0) }
    }
}
