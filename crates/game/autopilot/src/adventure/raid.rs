//! Attack runs at the giant's weak points, and keeping out of the way of its boulders.

use updraft_flight::WeakPoint;
use updraft_math::{Magnitude, Vec2, Vec3, clamp};
use updraft_sim::missile;

use crate::aim::{self, Trigger};
use crate::course::{Attempts, Gate};
use crate::cruise::{self, Goal};
use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

/// It turns away this far from the giant, until that is this far off its nose.
const BREAK_OFF_M: f32 = 150.0;
const CLEAR_RAD: f32 = 0.8;
/// The key is attacked from within this of straight behind, in a run that starts this far back.
const BEHIND_RAD: f32 = 1.2;
const RUN_IN_M: f32 = 440.0;
const ABOVE_M: f32 = 45.0;
const ATTACK_MPS: f32 = 40.0;
/// It dodges a boulder that would come this near within this long, by climbing at this rate.
const DODGING_M: f32 = 15.0;
const DODGING_S: f32 = 2.6;
const DODGING_MPS: f32 = 9.0;

pub fn run(
    point: &WeakPoint,
    radius_m: f32,
    trigger: &mut Trigger,
    attempts: &mut Attempts,
    sight @ Sight { flight, terrain, track, .. }: Sight,
) -> (Gate, Option<Wish>) {
    let gate = Gate::ball(point.place_m, radius_m);
    let (offset_m, range_m) = (track.offset_m(point.giant_m), track.distance_m(point.giant_m));
    let bearing_rad = track.turn_to_rad(offset_m);
    // It never gives up, so this does not count as a failed attempt.
    let mut come_round = |from: Vec2| {
        attempts.start_from(point.place_m + (from * RUN_IN_M).extend(ABOVE_M), terrain);
        attempts.detour(track)
    };
    if range_m < BREAK_OFF_M {
        let away = offset_m.perp() * -1f32.copysign(bearing_rad) - offset_m * 0.5;
        let wish = Wish {
            climb_mps: clamp(
                0.3 * (point.place_m.z + ABOVE_M - track.altitude_m),
                0.0,
                track.best_climb_mps,
            ),
            ..cruise::along(away, track)
        };
        if bearing_rad.abs() > CLEAR_RAD && flight.missiles().next().is_none() {
            return (gate, come_round(track.direction));
        }
        return (gate, Some(wish));
    }
    // Only the key is hidden by the body, and it faces straight back.
    let behind = point.outward.truncate();
    let is_key = behind.dot(point.velocity_mps.truncate().direction_or(Vec2::ZERO)) < -0.9;
    if is_key && angle_rad(behind, -offset_m).abs() > BEHIND_RAD {
        // The giant will have turned to its left by the time that the craft is there.
        let back = (behind + behind.perp() * 0.4).direction_or(behind);
        return (gate, come_round(back));
    }
    if gate.is_out_of_reach(track) {
        return (gate, come_round(track.direction));
    }
    let flight_s = aim::LAUNCH_LAG_S + range_m / missile::TOP_SPEED_MPS;
    let is_open = point.open_s > flight_s;
    let place_m = |after_s| point.place_m + point.velocity_mps * after_s;
    let goal =
        Goal { speed_mps: ATTACK_MPS, ..Goal::on_the_way(point.place_m + Vec3::Z * ABOVE_M) };
    let wish = trigger.fire_at(aim::lead_m(place_m, flight), radius_m, is_open, sight);
    (gate, Some(wish.unwrap_or_else(|| cruise::towards(goal, track))))
}

/// `wish`, but for a climb out of the way of a boulder that is about to hit.
pub fn dodge(wish: Wish, Sight { flight, track, .. }: Sight) -> Wish {
    match flight.threat_s(DODGING_M) {
        Some(..DODGING_S) => Wish { climb_mps: track.climb_mps + DODGING_MPS, ..wish },
        _ => wish,
    }
}
