//! Scooping water, and dropping it or a parcel when the mark on the ground crosses the target.

use updraft_craft::Action;
use updraft_flight::DOUSING_M;
use updraft_math::{Magnitude, Vec3};

use crate::THOUGHT_S;
use crate::course::Gate;
use crate::cruise::{self, Goal, SLOW_MPS};
use crate::navigator::Sight;
use crate::track::Wish;

/// It drops from this high above the target, and may come this near to the ground for that.
const DROPPING_M: f32 = 42.0;
const CLEARANCE_M: f32 = 22.0;
const SKIMMING_CLEARANCE_M: f32 = 5.0;
/// It drops when the mark is within this share of the radius to the side.
const SURE_SHARE: f32 = 0.6;

/// Makes a run at a target, given its place at any time. The wish is nothing once that has gone by.
pub fn run(place_m: &dyn Fn(f32) -> Vec3, radius_m: f32, sight: Sight) -> (Gate, Option<Wish>) {
    let Sight { flight, task, track, .. } = sight;
    let arrival_s = crate::navigator::arrival_s(flight, track, place_m);
    let gate = Gate::ball(place_m(arrival_s) + Vec3::Z * DROPPING_M, radius_m);
    let Some(bay) = flight.bay(task) else { return (gate, None) };
    let drift_m = track.direction.perp() * track.direction.perp_dot(track.offset_m(bay.mark_m));
    let goal = Goal {
        point_m: gate.centre_m,
        aim_m: gate.centre_m.truncate() - drift_m,
        clearance_m: CLEARANCE_M,
        speed_mps: SLOW_MPS,
    };
    if bay.falling_m().next().is_some() {
        return (gate, Some(cruise::along(track.direction, track)));
    }
    let miss_m = (place_m(flight.time_s() + bay.fall_s) - bay.mark_m).truncate();
    let (ahead_m, aside_m) = (track.direction.dot(miss_m), track.direction.perp_dot(miss_m));
    let is_time = (-SURE_SHARE * radius_m..1.5 * THOUGHT_S * track.speed_mps).contains(&ahead_m);
    let is_sure = is_time && aside_m.abs() < SURE_SHARE * radius_m;
    let action = if is_sure { Action::Aim } else { Action::None };
    (
        gate,
        (is_sure || !gate.is_out_of_reach(track))
            .then(|| Wish { action, ..cruise::towards(goal, track) }),
    )
}

/// The middle of the fires that one drop near this one can put out.
pub fn among_fires_m(fire_m: Vec3, Sight { flight, .. }: Sight) -> Vec3 {
    let near = flight.fires().filter(|it| (it.place_m - fire_m).magnitude() < 1.5 * DOUSING_M);
    let (sum_m, count) =
        near.fold((Vec3::ZERO, 0.0), |(sum_m, count), it| (sum_m + it.place_m, count + 1.0));
    if count > 0.0 { sum_m / count } else { fire_m }
}

/// Flies low over the water at a point, and on if the tank has begun to fill.
pub fn skim(water_m: Vec3, Sight { flight, track, .. }: Sight) -> Option<Wish> {
    let is_filling = flight.effort().is_some();
    let onward_m = (track.place_m + track.direction * 100.0).extend(water_m.z);
    let point_m = if is_filling { onward_m } else { water_m };
    let goal = Goal { clearance_m: SKIMMING_CLEARANCE_M, ..Goal::on_the_way(point_m) };
    (is_filling || !Gate::ball(water_m, 60.0).is_out_of_reach(track))
        .then(|| cruise::towards(goal, track))
}
