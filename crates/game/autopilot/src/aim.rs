//! Shooting and photographing: both point the nose, hold Z, and let go.

use updraft_craft::Action;
use updraft_flight::{Flight, peak};
use updraft_formats::task::{Subject, Target, TargetKind};
use updraft_math::{Magnitude, Vec2, Vec3, attitude, max, min};
use updraft_sim::missile;

use super::course::{Attempts, Gate};
use super::cruise::{self, Goal};
use super::lookout::{CLEARANCE_M, Route};
use super::track::{Track, Wish, angle_rad};
use crate::navigator::Sight;

/// The nose is pointed once the mark is within this of it.
const LINED_UP_RAD: f32 = 0.5;
const TURN_GAIN_PER_S: f32 = 1.1;
const GLIDER_TURN_GAIN_PER_S: f32 = 0.6;
/// Z stays up for this many thoughts after a shot, which is longer than anyone is late.
const RELOAD_THOUGHTS: u8 = 8;

/// The gyrocopter points from this far, and fires from this far for each metre of a target's radius.
const POINTING_M: f32 = 650.0;
const RANGE_PER_RADIUS: f32 = 45.0;
/// It fires when the missile would pass within this share of the radius.
const SURE_SHARE: f32 = 0.7;
/// It breaks off this long before a board, which is solid.
const BREAK_OFF_S: f32 = 2.0;
const ATTACK_MPS: f32 = 46.0;
/// The sight looks down, so the craft comes in this much above a target.
const ABOVE_M: f32 = 40.0;
/// A missile loses this much time in getting up to speed.
pub(super) const LAUNCH_LAG_S: f32 = 0.45;

/// The glider points from this far beyond the best distance.
const FRAMING_M: f32 = 110.0;
/// The slope at which the viewfinder looks down from a level wing.
const VIEWFINDER_SLOPE: f32 = 0.2;
/// A picture is good enough at this percentage, less one for each of these metres flown inside the
/// best distances.
const FUSSIEST_PERCENT: f32 = 99.0;
const PATIENCE_M: f32 = 9.0;
const FRAMING_MPS: f32 = 15.0;

/// The finger on Z.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trigger {
    held: bool,
    reloading: u8,
}

impl Trigger {
    /// Holds Z until `now`, and then lets go for a while.
    fn work(&mut self, now: bool) -> Action {
        self.reloading =
            if self.held && now { RELOAD_THOUGHTS } else { self.reloading.saturating_sub(1) };
        self.held = self.reloading == 0;
        if self.held { Action::Aim } else { Action::None }
    }

    /// Attacks a target, or returns nothing if it is too late to.
    pub fn shoot(
        &mut self,
        target: &Target,
        sight @ Sight { flight, terrain, track, .. }: Sight,
    ) -> Option<Wish> {
        let place_m = |after_s| target.centre_m(terrain.life(), flight.time_s() + after_s);
        let (mark_m, range_m) = lead_m(place_m, flight);
        let is_upon_it =
            target.kind == TargetKind::Board && range_m < BREAK_OFF_S * track.speed_mps;
        if is_upon_it && flight.missiles().next().is_none()
            || Gate::ball(mark_m, target.radius_m).is_out_of_reach(track)
        {
            return None;
        }
        if is_upon_it {
            return Some(Wish {
                climb_mps: track.best_climb_mps,
                ..cruise::along(track.direction, track)
            });
        }
        let goal = Goal { speed_mps: ATTACK_MPS, ..Goal::on_the_way(mark_m + Vec3::Z * ABOVE_M) };
        let wish = self.fire_at((mark_m, range_m), target.radius_m, true, sight);
        Some(wish.unwrap_or_else(|| cruise::towards(goal, track)))
    }

    /// Puts the sight on what [`lead_m`] gives, and fires if it may and would hit. It is nothing while
    /// the mark is too far off, or not yet ahead.
    pub fn fire_at(
        &mut self,
        (mark_m, range_m): (Vec3, f32),
        radius_m: f32,
        may_fire: bool,
        Sight { flight, track, .. }: Sight,
    ) -> Option<Wish> {
        let (wish, sight) = (point(mark_m, POINTING_M, ATTACK_MPS, flight, track)?, flight.sight());
        let miss_m = (mark_m - sight.position_m).cross(sight.rotation.y_axis).magnitude();
        let is_sure = miss_m < SURE_SHARE * radius_m && range_m < RANGE_PER_RADIUS * radius_m;
        Some(Wish { action: self.work(is_sure && may_fire && flight.can_fire()), ..wish })
    }

    /// Photographs a subject, or returns nothing if it is too late to.
    pub fn photograph(
        &mut self,
        subject: &Subject,
        Sight { flight, task, terrain, track, .. }: Sight,
        attempts: &mut Attempts,
    ) -> Option<Wish> {
        let [nearest_m, furthest_m] = best_distances_m(subject);
        let centre_m = subject.place_m(terrain.life(), flight.time_s());
        let (offset_m, distance_m) = (track.offset_m(centre_m), track.distance_m(centre_m));
        let viewpoint_m =
            |way: Vec2, back_m: f32| centre_m + (-way).extend(VIEWFINDER_SLOPE) * back_m;
        if let Some(bearing) = subject.bearing {
            let way = attitude(bearing.heading_rad, 0.0, 0.0).y_axis.truncate();
            if angle_rad(way, offset_m).abs() > 0.8 * bearing.tolerance_rad {
                let back_m = furthest_m + FRAMING_M + 2.0 * track.turn_radius_m;
                let entry_m =
                    viewpoint_m(way, back_m).with_z(viewpoint_m(way, furthest_m).z + 25.0);
                attempts.start_from(entry_m, terrain);
                return attempts.detour(track);
            }
        }
        if distance_m < 0.6 * nearest_m || Gate::ball(centre_m, 0.0).is_out_of_reach(track) {
            return None;
        }
        let Some(wish) = point(centre_m, furthest_m + FRAMING_M, FRAMING_MPS, flight, track) else {
            let stand_m =
                viewpoint_m(offset_m.direction_or(Vec2::Y), min(furthest_m, distance_m / 2.0));
            return Some(cruise::towards(Goal::on_the_way(stand_m), track));
        };
        let enough = FUSSIEST_PERCENT - (furthest_m - distance_m) / PATIENCE_M;
        let is_good = distance_m < furthest_m && {
            let photo = flight.framed(task, terrain);
            let least = if distance_m < nearest_m + track.speed_mps { 50.0 } else { enough };
            photo.subject.is_some_and(|index| task.subjects[index] == *subject)
                && f32::from(photo.percent) >= least
        };
        Some(Wish { action: self.work(is_good), ..wish })
    }
}

/// Where to aim a missile at something, given its place at any time from now, and how far off that is now.
pub(super) fn lead_m(place_m: impl Fn(f32) -> Vec3, flight: &Flight) -> (Vec3, f32) {
    let range_m = (place_m(0.0) - flight.sight().position_m).magnitude();
    let drift_m = flight.air().velocity_mps * (range_m * missile::DRIFT / missile::TOP_SPEED_MPS);
    (place_m(LAUNCH_LAG_S + range_m / missile::TOP_SPEED_MPS) - drift_m, range_m)
}

/// What puts the sight on `mark_m`, if that is within `range_m` and roughly ahead.
fn point(
    mark_m: Vec3,
    range_m: f32,
    speed_mps: f32,
    flight: &Flight,
    track: &Track,
) -> Option<Wish> {
    let sight = flight.sight();
    let offset_m = mark_m - sight.position_m;
    // The nose, and not the sight, which a bank swings to the outside of the turn.
    let left_rad = angle_rad(flight.craft().rotation().y_axis.truncate(), offset_m.truncate());
    let up_rad = offset_m.direction_or(Vec3::Z).z - sight.rotation.y_axis.z;
    let is_near = offset_m.truncate().magnitude() < range_m;
    let gain_per_s = if track.glides { GLIDER_TURN_GAIN_PER_S } else { TURN_GAIN_PER_S };
    (is_near && left_rad.abs() < LINED_UP_RAD).then(|| Wish {
        route: Some(Route::through(mark_m, CLEARANCE_M / 4.0)),
        ..Wish::plain(gain_per_s * left_rad, track.climb_mps + track.speed_mps * up_rad, speed_mps)
    })
}

/// The least and the greatest distance that earn all of a subject's points.
fn best_distances_m(subject: &Subject) -> [f32; 2] {
    let most = peak(&subject.distance);
    let best = subject.distance.iter().filter(|knot| knot.1 == most);
    best.fold([f32::MAX, 0.0], |[near_m, far_m], knot| [min(near_m, knot.0), max(far_m, knot.0)])
}
