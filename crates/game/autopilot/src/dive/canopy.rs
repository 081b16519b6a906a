//! Under the canopy, whose slope is fixed. Spare height is used up by flying wide of the mark.

use core::f32::consts::TAU;

use updraft_craft::Action;
use updraft_math::{Magnitude, Vec3, clamp, max, min, sin_cos, sqrt};
use updraft_sim::skydiver::Skydiver;
use updraft_world::floor::Slab;

use super::facing;
use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

/// The velocity follows the heading this late.
const LAG_S: f32 = 1.0;
/// A flare begins this long before the unflared canopy would land, and lasts this long. It carries
/// as far as so many seconds of the glide.
const FLARE_LEAD_S: f32 = 1.25;
const FLARE_S: f32 = 2.5;
const FLARE_CARRY_S: f32 = 0.31;
/// Rising air is not trusted to hold the sink under this.
const LEAST_SINK_MPS: f32 = 4.0;
/// It flares this much earlier for each metre that it would overshoot.
const FLARE_S_PER_M: f32 = 0.03;
/// With this little flying left, coasting does the rest, and it only faces the mark.
const COMMITTED_S: f32 = 0.6;
/// It keeps this much way in hand, flies one radian wide for this much more, and never wider than this.
const MARGIN_M: f32 = 2.0;
const WIDENING_M: f32 = 25.0;
const WIDEST_RAD: f32 = 1.9;
const TURN_GAIN_PER_S: f32 = 1.8;

/// Flies through a point.
pub(super) fn pass(point_m: Vec3, diver: &Skydiver, sight: Sight) -> Wish {
    let (_, drift_mps) = diver.canopy_trim_mps(sight.flight.air().velocity_mps);
    let left_s = (diver.position_m().z - point_m.z) / max(-drift_mps.z, LEAST_SINK_MPS);
    let (turn_radps, _) = steer(point_m, left_s, left_s - LAG_S, diver, sight);
    let action = if sight.flight.should_flare() { Action::Flare } else { Action::None };
    Wish { action, ..Wish::plain(turn_radps, 0.0, 0.0) }
}

/// Lands in the middle of a slab.
pub(super) fn land(
    slab: &Slab,
    diver: &Skydiver,
    sight @ Sight { flight, terrain, .. }: Sight,
) -> Wish {
    let (_, drift_mps) = diver.canopy_trim_mps(flight.air().velocity_mps);
    let sink_mps = max(-drift_mps.z, LEAST_SINK_MPS);
    let height_m = diver.position_m().z - flight.craft().origin_height_m() - slab.centre_m.z;
    let gliding_s = max(height_m / sink_mps - FLARE_LEAD_S, 0.0);
    let left_s = gliding_s + FLARE_S;
    let point_m = slab.centre_m + slab.velocity_mps * left_s;
    let (turn_radps, spare_m) = steer(point_m, left_s, gliding_s + FLARE_CARRY_S, diver, sight);
    // An earlier flare comes down sooner.
    let lead_s = FLARE_LEAD_S + clamp(FLARE_S_PER_M * spare_m, -0.2, 0.3);
    let is_due = diver.flare_s() > 0.0 || flight.height_above_ground_m(terrain) < lead_s * sink_mps;
    let is_low = flight.height_above_ground_m(terrain) < 2.0 * FLARE_LEAD_S * sink_mps;
    let action = if is_due && is_low { Action::Flare } else { Action::None };
    Wish { action, ..Wish::plain(turn_radps, 0.0, 0.0) }
}

/// The turn that gets to a point in `left_s`, with the way of `flying_s` at full speed, and how much
/// of that way there is to spare.
fn steer(point_m: Vec3, left_s: f32, flying_s: f32, diver: &Skydiver, sight: Sight) -> (f32, f32) {
    let (speed_mps, drift_mps) = diver.canopy_trim_mps(sight.flight.air().velocity_mps);
    let offset_m = (point_m - diver.position_m() - drift_mps * left_s).truncate();
    let coasting_m = (diver.velocity_mps() - drift_mps).truncate() * LAG_S;
    let is_far = flying_s > COMMITTED_S;
    let offset_m = if is_far { offset_m - coasting_m } else { offset_m };
    let (distance_m, left_rad) = (offset_m.magnitude(), angle_rad(facing(diver), offset_m));
    let (radius_m, (sine, _)) = (speed_mps / diver.full_turn_radps(), sin_cos(left_rad.abs()));
    let is_inside_turn = distance_m < 2.0 * radius_m * sine;
    let needed_m = distance_m + radius_m * (left_rad.abs() - sine);
    let spare_m = speed_mps * flying_s - needed_m;
    let wide_rad = match is_far {
        // It opens the circle out first, if there is height for a whole one.
        true if is_inside_turn && spare_m > 0.5 * TAU * radius_m => left_rad.abs(),
        true => min(sqrt(max(spare_m - MARGIN_M, 0.0) / WIDENING_M), WIDEST_RAD),
        false => 0.0,
    };
    let error_rad = left_rad - wide_rad.copysign(left_rad);
    (TURN_GAIN_PER_S * error_rad, if is_far { spare_m } else { spare_m + coasting_m.magnitude() })
}
