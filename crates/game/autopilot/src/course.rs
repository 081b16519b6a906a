//! Flying through things, and coming round again for one that was missed.

use updraft_craft::{Action, Drive};
use updraft_formats::task::Ring;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, vec2};
use updraft_world::terrain::Terrain;

use super::cruise::{self, FAST_MPS, Goal, SLOW_MPS};
use super::lookout::{self, CLEARANCE_M};
use super::track::{Track, Wish};

/// The craft aims this share of the distance short of a ring, on its axis, up to this share of its
/// turning radius. That bends the path round to meet the ring more squarely.
const AIM_SHORT_SHARE: f32 = 0.2;
const GREATEST_AIM_SHORT_SHARE: f32 = 0.65;
/// A gate is taken slowly enough to leave this long before the next.
const LEG_S: f32 = 9.0;
/// A gate of this radius may be taken at [`FAST_MPS`], and none faster than this.
const EASY_RADIUS_M: f32 = 20.0;
const FASTEST_MPS: f32 = 80.0;
const LEAST_CLEARANCE_M: f32 = 5.0;

/// A speed that a ring asks for is met with this much to spare, from this long before it.
const SPARE_MPS: f32 = 3.0;
const PACING_S: f32 = 12.0;

/// A new attempt starts this far away, by gyrocopter, by glider and on wings.
const RUN_IN_M: f32 = 650.0;
const GLIDER_RUN_IN_M: f32 = 300.0;
const WINGS_RUN_IN_M: f32 = 220.0;
/// A craft that is high starts further out, so that it need not get there any steeper than this.
const DIVE_SLOPE: f32 = 0.35;
const RUN_OUT_M: f32 = 250.0;
/// The directions that it may start in, as turns from the gate's axis: every 60°.
const RUN_IN_TURNS: [Vec2; 6] = [
    Vec2::NEG_X,
    vec2(-0.5, 0.866),
    vec2(-0.5, -0.866),
    Vec2::X,
    vec2(0.5, 0.866),
    vec2(0.5, -0.866),
];
/// Ground this steep is as bad as a turn of one radian to reach the start.
const STEEPNESS_PER_RAD: f32 = 0.03;

/// Something to fly through or at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub centre_m: Vec3,
    pub radius_m: f32,
    /// A ring's axis. A ball has none.
    pub axis: Option<Vec2>,
    /// How far it is to whatever comes next.
    pub onward_m: f32,
}

impl Gate {
    pub fn ball(centre_m: Vec3, radius_m: f32) -> Self {
        Self { centre_m, radius_m, axis: None, onward_m: FAST_MPS * LEG_S }
    }

    /// Whether it has just gone by, or lies so deep inside the tightest turn that it will.
    pub fn is_out_of_reach(&self, track: &Track) -> bool {
        let offset_m = track.offset_m(self.centre_m);
        let (ahead_m, aside_m) =
            (track.direction.dot(offset_m), track.direction.perp_dot(offset_m));
        let from_turn_centre_m = vec2(ahead_m, aside_m.abs() - track.turn_radius_m).magnitude();
        let behind = ahead_m < -self.radius_m && offset_m.magnitude() < 2.0 * track.turn_radius_m;
        // A second attempt costs a glider so much that it always tries the first.
        behind || !track.glides && from_turn_centre_m < track.turn_radius_m - 2.0 * self.radius_m
    }

    /// What takes the craft through it.
    pub fn fly(&self, track: &Track, terrain: &Terrain) -> Wish {
        let (centre_m, offset_m) = (self.centre_m.truncate(), track.offset_m(self.centre_m));
        let axis = self.axis.map_or(Vec2::ZERO, |axis| axis * 1f32.copysign(offset_m.dot(axis)));
        let short_m = min(
            AIM_SHORT_SHARE * offset_m.magnitude(),
            GREATEST_AIM_SHORT_SHARE * track.turn_radius_m,
        );
        let speed_mps = min(self.onward_m / LEG_S, FAST_MPS * self.radius_m / EASY_RADIUS_M);
        let height_m = self.centre_m.z - terrain.height_m(centre_m);
        let goal = Goal {
            point_m: self.centre_m,
            aim_m: centre_m - axis * short_m,
            clearance_m: clamp(height_m / 3.0, LEAST_CLEARANCE_M, CLEARANCE_M / 2.0),
            speed_mps: clamp(speed_mps, SLOW_MPS, FASTEST_MPS),
        };
        cruise::towards(goal, track)
    }
}

/// `wish`, at a speed that the ring accepts.
pub(super) fn pace(mut wish: Wish, ring: &Ring, track: &Track) -> Wish {
    if track.distance_m(ring.centre_m) < PACING_S * track.speed_mps {
        let spare_mps = min(SPARE_MPS, 0.5 * (ring.most_mps - ring.least_mps));
        let (least_mps, most_mps) = (ring.least_mps + spare_mps, ring.most_mps - spare_mps);
        wish.speed_mps = min(max(wish.speed_mps, least_mps), most_mps);
        if track.speed_mps > most_mps {
            wish.action = Action::Brake;
        } else if track.speed_mps < least_mps {
            wish.action = Action::None;
        }
    }
    wish
}

/// The attempts at one errand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attempts {
    /// How many have failed.
    pub failed: u8,
    /// Which directions have been chosen for new ones.
    tried: [bool; RUN_IN_TURNS.len()],
    /// Where the next starts, while on the way there.
    restart_m: Option<Vec3>,
}

impl Attempts {
    /// Attempts that keep to the gate's axis, unless both ways along it fail.
    pub fn along_axis() -> Self {
        Self { tried: RUN_IN_TURNS.map(|turn| turn.y != 0.0), ..Self::default() }
    }

    pub fn is_going_round(&self) -> bool {
        self.restart_m.is_some()
    }

    /// Plans another attempt, from the untried start with the flattest way in and out. It begins
    /// high enough to come down at `slope`.
    pub fn go_round(&mut self, gate: &Gate, slope: f32, track: &Track, terrain: &Terrain) {
        let excess_m =
            track.altitude_m - gate.centre_m.z - track.distance_m(gate.centre_m) * DIVE_SLOPE;
        let least_m = match track.spec().drive {
            Drive::Soaring(_) => GLIDER_RUN_IN_M,
            Drive::Flapping => WINGS_RUN_IN_M,
            Drive::Engine | Drive::Jets | Drive::Falling | Drive::Bounding => RUN_IN_M,
        };
        let run_in_m = max(least_m, excess_m / (DIVE_SLOPE + slope));
        let way = |index: usize| RUN_IN_TURNS[index].rotate(gate.axis.unwrap_or(track.direction));
        let (index, _) = lookout::cheapest([0, 1, 2, 3, 4, 5], |index| {
            let steepness =
                |length_m: f32| lookout::steepness(gate.centre_m, way(index) * length_m, terrain);
            let turn_cost = STEEPNESS_PER_RAD * (2.0 - way(index).dot(track.direction));
            let repeat_cost = f32::from(self.tried[index]);
            steepness(run_in_m) + steepness(-RUN_OUT_M) + turn_cost + repeat_cost
        });
        self.tried[index] = true;
        self.failed = self.failed.saturating_add(1);
        let place_m = gate.centre_m.truncate() + way(index) * run_in_m;
        self.start_from(place_m.extend(gate.centre_m.z + slope * run_in_m), terrain);
    }

    /// Turns in for the next attempt at once.
    pub fn cut_short(&mut self) {
        self.restart_m = None;
    }

    /// Plans to begin from a point.
    pub fn start_from(&mut self, point_m: Vec3, terrain: &Terrain) {
        let least_m = terrain.height_m(point_m.truncate()) + CLEARANCE_M;
        self.restart_m = Some(point_m.with_z(max(point_m.z, least_m)));
    }

    /// What takes the craft to the start of the next attempt, until it is there.
    pub fn detour(&mut self, track: &Track) -> Option<Wish> {
        self.restart_m.take_if(|restart_m| has_reached(*restart_m, track));
        Some(cruise::towards(Goal::on_the_way(self.restart_m?), track))
    }
}

/// Whether the craft has come as near to a point on its way as it needs to, or is going to.
pub(super) fn has_reached(point_m: Vec3, track: &Track) -> bool {
    let offset_m = track.offset_m(point_m);
    let passed = offset_m.dot(track.direction) < 0.0;
    offset_m.magnitude() < track.turn_radius_m * if passed { 1.5 } else { 0.8 }
}
