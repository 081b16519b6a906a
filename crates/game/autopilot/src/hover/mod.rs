//! The manner of a craft that hovers: it makes straight for each thing, and can stop and turn on
//! the spot, so a miss needs no circuit.

mod cave;
mod steering;

use updraft_flight::{Bouncer, Deed, Item, Marker, ObjectiveKind, WeakPoint};
use updraft_formats::task::{Action, Ball, Ring};
use updraft_math::{
    Magnitude, Vec2, Vec3, clamp, cosmetic_direction, lerp, max, min, smoothstep, vec2,
};
use updraft_world::floor::Slab;

use self::steering::Mark;
use crate::THOUGHT_S;
use crate::agenda::Errand;
use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

/// An errand that takes longer than this, and this much for each metre to it, cannot be done. The
/// ball, a climber and the giant take several times as long.
const PATIENCE_S: f32 = 50.0;
const PATIENCE_S_PER_M: f32 = 0.06;
const LONG_PATIENCE: f32 = 5.0;
const WAYPOINT_MPS: f32 = 24.0;
const TOUCHING_MPS: f32 = 9.0;

/// A ring is taken at this speed for each metre of its radius, within these speeds, and at this
/// share of that before a hairpin.
const RING_PER_S: f32 = 2.8;
const RING_MPS: [f32; 2] = [13.0, 38.0];
const HAIRPIN_SHARE: f32 = 0.4;
/// A speed that a ring asks for is met with this much to spare.
const SPARE_MPS: f32 = 4.5;
/// From beside a ring it first goes up to this far out in front.
const LINING_UP_M: f32 = 25.0;
/// A ring that is about to be taken too slowly is flown again from this far.
const RUN_UP_M: f32 = 130.0;

/// It comes down to a slab along a cone of this slope, from no higher than this.
const CONE_SLOPE: f32 = 0.4;
const CONE_M: f32 = 14.0;
/// It touches down within this share of the radius, and within this of the middle on a pad.
const SURE_SHARE: f32 = 0.45;
const BULLSEYE_M: f32 = 1.6;
/// It aims this far below a perch and a pad, which sets how firmly it arrives.
const PERCH_PRESS_M: f32 = 3.2;
const PAD_PRESS_M: f32 = 1.6;

/// It charges the ball from this far behind it, at up to this speed.
const CHARGE_M: f32 = 26.0;
const CHARGE_MPS: [f32; 2] = [8.0, 20.0];

/// It goes round the giant at this distance, making for a point this much further round.
const ROUND_M: f32 = 42.0;
const ROUNDING_RAD: f32 = 0.9;
/// It waits this far from a weak point that is shut, and comes in at this speed.
const WAITING_M: f32 = 17.0;
const STRIKING_MPS: f32 = 6.0;

/// How far a hovering craft has come with its errand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hover {
    spent_s: f32,
    /// The furthest that the errand has been.
    furthest_m: f32,
    /// Which way along a ring's axis it is backing off for a run-up: 1, −1, or 0 if it is not.
    backing: f32,
}

impl Hover {
    /// Nothing if the errand is over, whether or not it is done.
    pub fn wish(&mut self, errand: Errand, summit_m: f32, sight: Sight) -> Option<Wish> {
        let Sight { flight, task, track, .. } = sight;
        let at_m = flight.craft().position_m();
        let place_m = errand.place_m(flight, task).unwrap_or(at_m.with_z(summit_m + 10.0));
        self.spent_s += THOUGHT_S;
        self.furthest_m = max(self.furthest_m, (place_m - at_m).magnitude());
        let is_long = matches!(
            errand,
            Errand::Do(ObjectiveKind::Ball | ObjectiveKind::Climber | ObjectiveKind::WeakPoint, _)
        );
        let share = if is_long { LONG_PATIENCE } else { 1.0 };
        let mark = match errand {
            Errand::Land => landing(sight),
            _ if self.spent_s > share * (PATIENCE_S + PATIENCE_S_PER_M * self.furthest_m) => {
                return None;
            }
            Errand::Waypoint(index) if task.route[index].action == Action::Climb => {
                (track.altitude_m < place_m.z - 5.0).then(|| Mark::still(place_m, TOUCHING_MPS))?
            }
            Errand::Waypoint(_) | Errand::Refuel(_) => Mark::still(place_m, WAYPOINT_MPS),
            Errand::Height => Mark::still(place_m, 0.0),
            Errand::Do(kind, index) => {
                let Item { marker, deed, .. } = flight.item(task, kind, index)?;
                let mut later = (index + 1..).map_while(|index| flight.item(task, kind, index));
                let next = later.find(|item| !item.marker.is_done);
                self.mark(&marker, deed, next.map_or(place_m, |it| it.marker.place_m), sight)?
            }
        };
        Some(cave::wish(&mark, sight))
    }

    fn mark(&mut self, marker: &Marker, deed: Deed, next_m: Vec3, sight: Sight) -> Option<Mark> {
        let now_s = sight.flight.time_s();
        Some(match deed {
            Deed::Touch => Mark::still(marker.place_m, TOUCHING_MPS + 0.5 * marker.radius_m),
            Deed::Thread(ring) => self.thread(ring, next_m, sight),
            Deed::Burst(target) => chase(
                |time_s| target.centre_m(sight.terrain.life(), time_s),
                now_s,
                TOUCHING_MPS + marker.radius_m,
            ),
            Deed::Catch(piece) => catch(piece, marker.radius_m, sight),
            Deed::Alight => {
                let slab = Slab::still(marker.place_m, marker.radius_m);
                alight(&slab, SURE_SHARE * slab.radius_m, PERCH_PRESS_M, sight)
            }
            Deed::Push(body, ball) => push(body, ball, sight),
            Deed::Hover => Mark::still(marker.place_m, 0.0),
            Deed::Strike(point) => strike(point, sight),
            Deed::Photograph(_)
            | Deed::Join
            | Deed::Skim
            | Deed::Douse
            | Deed::Deliver(_)
            | Deed::Pursue(_) => return None,
        })
    }

    fn thread(&mut self, ring: &Ring, next_m: Vec3, Sight { flight, .. }: Sight) -> Mark {
        let offset_m = ring.centre_m - flight.craft().position_m();
        let way = offset_m.direction_or(ring.facing);
        let straightness = way.dot((next_m - ring.centre_m).direction_or(way));
        let speed_mps = clamp(RING_PER_S * ring.radius_m, RING_MPS[0], RING_MPS[1])
            * lerp(HAIRPIN_SHARE, 1.0, smoothstep(0.0, 0.95, straightness));
        let spare_mps = min(SPARE_MPS, 0.5 * (ring.most_mps - ring.least_mps));
        // It arrives a little faster than it means to.
        let speed_mps =
            min(max(speed_mps, ring.least_mps + spare_mps), ring.most_mps - 1.6 * spare_mps);
        if ring.moves() {
            let speed_mps = max(min(speed_mps, RING_MPS[0]), ring.least_mps + spare_mps);
            return chase(|time_s| ring.opening(time_s).centre_m, flight.time_s(), speed_mps);
        }
        let side = 1f32.copysign(offset_m.dot(ring.facing));
        let axis = ring.facing * side;
        let along_m = offset_m.dot(axis);
        let aside_m = (offset_m - axis * along_m).magnitude();
        if along_m > 0.8 * RUN_UP_M {
            self.backing = 0.0;
        } else if self.backing == 0.0
            && offset_m.magnitude() < ring.radius_m
            && flight.craft().velocity_mps().magnitude() < ring.least_mps - 1.0
        {
            self.backing = side;
        }
        if self.backing != 0.0 {
            return Mark::still(
                ring.centre_m + ring.facing * (self.backing * RUN_UP_M),
                TOUCHING_MPS,
            );
        }
        let is_sure = aside_m < 0.6 * ring.radius_m;
        let short_m = if is_sure { -3.0 } else { clamp(1.3 * aside_m - along_m, 0.0, LINING_UP_M) };
        let speed_mps = if short_m > 0.0 { min(speed_mps, RING_MPS[0]) } else { speed_mps };
        Mark::still(ring.centre_m - axis * short_m, max(speed_mps, 2.0))
    }
}

/// Something that moves, given its place at any time.
fn chase(place_m: impl Fn(f32) -> Vec3, now_s: f32, arrival_mps: f32) -> Mark {
    let point_m = place_m(now_s);
    Mark { velocity_mps: place_m(now_s + 1.0) - point_m, ..Mark::still(point_m, arrival_mps) }
}

/// Something that bounces is met a little above the bottom of its bounce.
fn catch(body: &Bouncer, radius_m: f32, Sight { terrain, .. }: Sight) -> Mark {
    let lowest_m = terrain.height_m(body.centre_m.truncate()) + radius_m + 3.0;
    let point_m = body.centre_m.with_z(max(body.centre_m.z + 0.9 * body.velocity_mps.z, lowest_m));
    Mark { velocity_mps: body.velocity_mps.with_z(0.0), ..Mark::still(point_m, 6.0) }
}

/// Gets behind the ball, going round it if need be, and then charges.
fn push(body: &Bouncer, ball: &Ball, sight: Sight) -> Mark {
    let mark = catch(body, ball.radius_m, sight);
    let to_go_m = (ball.goal_m - body.centre_m - body.velocity_mps * 4.0).truncate();
    let way = to_go_m.direction_or(Vec2::Y);
    let offset_m = (body.centre_m - sight.flight.craft().position_m()).truncate();
    let (behind_m, aside_m) = (offset_m.dot(way), way.perp_dot(offset_m));
    if behind_m > 0.5 * ball.radius_m && aside_m.abs() < 0.35 * behind_m {
        let arrival_mps = clamp(0.1 * to_go_m.magnitude(), CHARGE_MPS[0], CHARGE_MPS[1]);
        return Mark { arrival_mps, ..mark };
    }
    let wide_m =
        if behind_m < ball.radius_m { (2.5 * ball.radius_m).copysign(-aside_m) } else { 0.0 };
    let stand_m = way.rotate(vec2(-ball.radius_m - CHARGE_M, wide_m));
    Mark { point_m: mark.point_m + stand_m.extend(0.0), arrival_mps: 3.0, ..mark }
}

/// Goes round the giant to the side that a weak point is on, waits there until it is open, and dives in.
fn strike(point: &WeakPoint, Sight { flight, .. }: Sight) -> Mark {
    let at_m = flight.craft().position_m();
    let (offset_m, out_m) = (at_m - point.place_m, (at_m - point.giant_m).truncate());
    let (along_m, out) = (offset_m.dot(point.outward), out_m.direction_or(Vec2::X));
    let is_lined_up = along_m > 0.6 * offset_m.magnitude();
    let point_m = if is_lined_up {
        point.place_m + point.outward * if point.open_s > 0.0 { 3.0 } else { WAITING_M }
    } else if point.outward.z > 0.0 {
        // It rises well clear of the shoulders before it comes over the head.
        let aside_m = if along_m > 0.0 { 0.0 } else { ROUND_M };
        point.place_m + (out * aside_m).extend(WAITING_M)
    } else {
        let turn_rad = clamp(angle_rad(out, point.outward.truncate()), -ROUNDING_RAD, ROUNDING_RAD);
        (point.giant_m.truncate() + out.rotate(cosmetic_direction(turn_rad)) * ROUND_M)
            .extend(point.place_m.z)
    };
    let arrival_mps = if is_lined_up && point.open_s <= 0.0 { 0.0 } else { STRIKING_MPS };
    Mark { velocity_mps: point.velocity_mps, ..Mark::still(point_m, arrival_mps) }
}

fn landing(sight: Sight) -> Mark {
    let slab = sight.landing_slab();
    alight(&slab, min(BULLSEYE_M, SURE_SHARE * slab.radius_m), PAD_PRESS_M, sight)
}

/// Comes down within `sure_m` of a slab's middle, as if that were `press_m` lower.
fn alight(slab: &Slab, sure_m: f32, press_m: f32, Sight { flight, track, .. }: Sight) -> Mark {
    let craft = flight.craft();
    let standing_m = slab.centre_m + Vec3::Z * craft.origin_height_m();
    let (offset_m, height_m) = (track.offset_m(standing_m), track.altitude_m - standing_m.z);
    let drift_mps = (craft.velocity_mps() - slab.velocity_mps).truncate();
    let point_m = if height_m < -0.3 {
        // From below, it rises beside the slab.
        let out_m = offset_m.direction_or(Vec2::Y) * -(slab.radius_m + 4.0);
        standing_m + out_m.extend(5.0)
    } else {
        let off_m = max((offset_m - drift_mps * 0.5).magnitude() - sure_m, 0.0)
            + max(drift_mps.magnitude() - 4.0, 0.0);
        let cone_m = 2.5 * smoothstep(0.0, sure_m, off_m) + min(CONE_SLOPE * off_m, CONE_M);
        standing_m + Vec3::Z * (cone_m - press_m * (1.0 - smoothstep(0.0, sure_m, off_m)))
    };
    Mark { point_m, velocity_mps: slab.velocity_mps, arrival_mps: 0.0, clearance_m: -press_m }
}
