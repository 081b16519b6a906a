//! Flying the rings, and coming round again for one that was missed.

use updraft_formats::task::{Ring, Task};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, vec2};

use super::cruise::{self, FAST_MPS, Goal, SLOW_MPS};
use super::hands::{Track, Wish};
use super::lookout::{self, CLEARANCE_M};
use crate::terrain::Terrain;

/// The craft aims this share of the distance short of a ring, on its axis, up to a limit.
/// That bends the path round to meet the ring more squarely.
const AIM_SHORT_SHARE: f32 = 0.2;
const GREATEST_AIM_SHORT_M: f32 = 80.0;
/// A ring is taken slowly enough to leave this long before the next.
const LEG_S: f32 = 9.0;
/// A ring of this radius may be taken at full speed.
const EASY_RADIUS_M: f32 = 20.0;
const LEAST_CLEARANCE_M: f32 = 5.0;

/// A new attempt starts this far from the ring.
const RUN_IN_M: f32 = 650.0;
const RUN_OUT_M: f32 = 250.0;
/// The directions that it may start in, as turns from the ring's axis: every 60°.
const RUN_IN_TURNS: [Vec2; 6] = [
    Vec2::NEG_X,
    vec2(-0.5, 0.866),
    vec2(-0.5, -0.866),
    Vec2::X,
    vec2(0.5, 0.866),
    vec2(0.5, -0.866),
];
/// A ring that takes more attempts than this cannot be reached.
const MOST_ATTEMPTS: usize = 4;

/// The attempts at one ring.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    ring: usize,
    /// Which directions have been chosen for new attempts.
    tried: [bool; RUN_IN_TURNS.len()],
    /// Where the next attempt starts, while on the way there.
    restart_m: Option<Vec3>,
}

impl Course {
    pub fn is_hopeless(&self) -> bool {
        self.tried.iter().filter(|&&tried| tried).count() >= MOST_ATTEMPTS
    }

    pub fn fly(&mut self, index: usize, task: &Task, track: &Track, terrain: &Terrain) -> Wish {
        if index != self.ring {
            *self = Self { ring: index, ..Self::default() };
        }
        let ring = &task.rings[index];
        let centre_m = ring.centre_m.truncate();
        let offset_m = centre_m - track.place_m;
        if self.restart_m.is_none() && out_of_reach(offset_m, ring.radius_m, track) {
            self.restart_m = Some(self.choose_restart_m(ring, terrain));
        }
        self.restart_m.take_if(|restart_m| {
            (restart_m.truncate() - track.place_m).magnitude() < track.turn_radius_m
        });
        if let Some(restart_m) = self.restart_m {
            return cruise::towards(Goal::on_the_way(restart_m), track, terrain);
        }

        let axis = ring.facing.truncate() * 1f32.copysign(offset_m.dot(ring.facing.truncate()));
        let short_m = min(AIM_SHORT_SHARE * offset_m.magnitude(), GREATEST_AIM_SHORT_M);
        let next = task.rings.get(index + 1);
        let then_m = next.map_or(terrain.airfield().centre_m, |next| next.centre_m.truncate());
        let leg_mps = (then_m - centre_m).magnitude() / LEG_S;
        let speed_mps = min(leg_mps, FAST_MPS * ring.radius_m / EASY_RADIUS_M);
        let height_m = ring.centre_m.z - terrain.height_m(centre_m);
        let goal = Goal {
            point_m: ring.centre_m,
            aim_m: centre_m - axis * short_m,
            clearance_m: clamp(height_m / 3.0, LEAST_CLEARANCE_M, CLEARANCE_M / 2.0),
            speed_mps: max(speed_mps, SLOW_MPS),
        };
        cruise::towards(goal, track, terrain)
    }

    /// The start with the flattest way in and out, of those not yet tried.
    fn choose_restart_m(&mut self, ring: &Ring, terrain: &Terrain) -> Vec3 {
        let centre_m = ring.centre_m.truncate();
        let way = |index: usize| RUN_IN_TURNS[index].rotate(ring.facing.truncate());
        let (index, _) = lookout::cheapest([0, 1, 2, 3, 4, 5], |index| {
            let steepness =
                |length_m: f32| lookout::steepness(ring.centre_m, way(index) * length_m, terrain);
            if self.tried[index] { f32::MAX } else { steepness(RUN_IN_M) + steepness(-RUN_OUT_M) }
        });
        self.tried[index] = true;
        let way = way(index);
        let place_m = centre_m + way * RUN_IN_M;
        place_m.extend(max(ring.centre_m.z, terrain.height_m(place_m) + CLEARANCE_M))
    }
}

/// Whether a ring has just gone by, or lies so deep inside the tightest turn that it will.
fn out_of_reach(offset_m: Vec2, radius_m: f32, track: &Track) -> bool {
    let (ahead_m, aside_m) = (track.direction.dot(offset_m), track.direction.perp_dot(offset_m));
    let from_turn_centre_m = vec2(ahead_m, aside_m.abs() - track.turn_radius_m).magnitude();
    let behind = ahead_m < -radius_m && offset_m.magnitude() < 2.0 * track.turn_radius_m;
    behind || from_turn_centre_m < track.turn_radius_m - 2.0 * radius_m
}
