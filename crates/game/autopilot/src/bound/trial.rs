//! What one jump would cost, in seconds to the goal.

use updraft_flight::landing_on;
use updraft_math::{Magnitude, Vec2, Vec3, attitude, max, min, vec2, wrap_angle};
use updraft_sim::boots::{Arc, Boots, GETTING_UP_S, LEAST_FOOTING, Landing, stick_for_response};
use updraft_sim::craft::Controls;
use updraft_sim::ground::{Ground, Surface};
use updraft_world::floor::{Floor, Slab};
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;

use super::widest_turn_rad;
use crate::agenda::Errand;
use crate::navigator::Sight;
use crate::track::angle_rad;

/// A waypoint is reached by coming down this near to it.
const WAYPOINT_M: f32 = 70.0;
/// A goal counts as reached within this share of its radius, and its middle is worth this much more.
const SURE_SHARE: f32 = 0.75;
const BULLSEYE_S: f32 = 1.2;
/// What is left to go is covered at these speeds, after this long for one more jump.
const LEVEL_MPS: f32 = 55.0;
const RISING_MPS: f32 = 45.0;
const ANOTHER_JUMP_S: f32 = 2.5;
/// Something in the air is best jumped at from this far.
const RUN_UP_M: f32 = 100.0;
/// A key gives no jump shorter than this, but for straight up.
const SHORTEST_KEYED_M: f32 = 60.0;
/// The time that a turn of one radian adds to a crouch.
const TURNING_S_PER_RAD: f32 = 0.35;
/// A slope spoils the next jump by so much for each unit that its normal leans.
const SLOPE_S: f32 = 4.0;
/// A jump that goes less far and turns less than these changes nothing, and would be made for ever.
const IDLE_M: f32 = 15.0;
const IDLE_RAD: f32 = 0.5;
const SPLASH_S: f32 = 4.0;
const MISHAP_S: f32 = 2.0 * GETTING_UP_S;
/// A landing is risky if a mishap or water is this near, by the share of the jump's length.
const MARGIN_SHARE: f32 = 0.08;
const RISK_SHARE: f32 = 0.2;
/// The path is tested in so many straight pieces, with this much room.
const PIECES: u8 = 5;
const ROOM_M: f32 = 3.0;

/// What a jump is for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub slab: Slab,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// To come down on the slab.
    Deck,
    /// To come down on the land under it.
    Place,
    /// To pass within its radius.
    Ball,
}

impl Default for Goal {
    fn default() -> Self {
        Self { slab: Slab::SUNKEN, kind: Kind::Place }
    }
}

impl Goal {
    /// Nothing for an errand that is in no one place.
    pub fn of(errand: Errand, sight @ Sight { flight, task, .. }: Sight) -> Option<Self> {
        if let Some(slab) = sight.slab(errand) {
            return Some(Self { slab, kind: Kind::Deck });
        }
        let (radius_m, kind) = match errand {
            Errand::Do(kind, index) => {
                (flight.item(task, kind, index)?.marker.radius_m, Kind::Ball)
            }
            _ => (WAYPOINT_M, Kind::Place),
        };
        Some(Self { slab: Slab::still(errand.place_m(flight, task)?, radius_m), kind })
    }

    /// What it adds to the ground.
    pub fn ground(&self) -> Slab {
        if self.kind == Kind::Deck { self.slab } else { Slab::SUNKEN }
    }

    /// How far from its middle a jump goes.
    pub fn miss_m(&self, arc: &Arc, landing: &Landing) -> f32 {
        let centre_m = self.slab.centre_m;
        match self.kind {
            Kind::Deck if landing.point_m.z < centre_m.z - 1.0 => f32::MAX,
            Kind::Deck | Kind::Place => (landing.point_m - centre_m).truncate().magnitude(),
            Kind::Ball => pieces(arc, landing).fold(f32::MAX, |least_m, it| {
                min(least_m, (it.nearest_m(centre_m) - centre_m).magnitude())
            }),
        }
    }
}

/// Where a jump starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub point_m: Vec3,
    pub heading_rad: f32,
    /// The pad, perch or roof there.
    pub slab: Slab,
}

impl Default for Stand {
    fn default() -> Self {
        Self { point_m: Vec3::ZERO, heading_rad: 0.0, slab: Slab::SUNKEN }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jump {
    pub heading_rad: f32,
    /// The share of the full aim.
    pub aim: f32,
    pub boosts: bool,
}

impl Jump {
    /// Once it is sure to be more than `enough_s`, the slower tests are left out.
    pub fn cost_s(&self, stand: &Stand, goal: &Goal, enough_s: f32, sight: Sight) -> f32 {
        let Sight { flight, terrain, .. } = sight;
        let floor = Floor { terrain, pad: stand.slab, level_m: stand.point_m.z };
        let boots = Boots::standing(
            flight.craft().weight(),
            stand.point_m.truncate(),
            self.heading_rad,
            &floor,
        );
        let stick = stick_for_response(vec2(0.0, self.aim));
        let controls = Controls { stick, throttle_up: self.boosts, throttle_down: false };
        let arc = boots.predict_arc(controls, flight.air().velocity_mps, &floor, STEP_S);
        let Some((arc, landing)) =
            arc.and_then(|arc| Some((arc, landing_on(&arc, goal.ground(), floor)?)))
        else {
            return f32::MAX;
        };
        let turn_rad = wrap_angle(self.heading_rad - stand.heading_rad).abs();
        let is_idle = turn_rad < IDLE_RAD && (landing.point_m - stand.point_m).magnitude() < IDLE_M;
        let turn_s = TURNING_S_PER_RAD * turn_rad;
        let miss = min(goal.miss_m(&arc, &landing), 1e4) / max(goal.slab.radius_m, 1.0);
        let onward_s = if miss < SURE_SHARE {
            BULLSEYE_S * miss
        } else {
            self.onward_s(&landing, goal, sight)
        };
        let harm_s = match landing.ground.surface {
            _ if !landing.is_sound() || is_idle && miss >= SURE_SHARE => MISHAP_S,
            Surface::Water => SPLASH_S,
            _ => SLOPE_S * (1.0 - landing.ground.normal.z),
        };
        let cost_s = turn_s + landing.in_s + onward_s + harm_s;
        if cost_s >= enough_s {
            return cost_s;
        }
        let is_blocked = pieces(&arc, &landing).any(|it| {
            let piece =
                Sweep::ball(it.from_m + Vec3::Z * ROOM_M, it.to_m + Vec3::Z * ROOM_M, ROOM_M);
            terrain.space().sweep(&piece, Layers::SOLIDS).is_some()
        });
        let floor = Floor { pad: goal.ground(), ..floor };
        cost_s + MISHAP_S * f32::from(is_blocked) + risk_s(stand, &landing, &floor)
    }

    /// A guess at the time from a landing to the goal.
    fn onward_s(&self, landing: &Landing, goal: &Goal, sight: Sight) -> f32 {
        let offset_m = goal.slab.centre_m - landing.point_m;
        let least_m = match goal.kind {
            Kind::Ball => RUN_UP_M,
            Kind::Deck if sight.has_keys => SHORTEST_KEYED_M,
            Kind::Deck | Kind::Place => 0.0,
        };
        let distance_m = offset_m.truncate().magnitude();
        let way_m = distance_m + 2.0 * max(least_m - distance_m, 0.0);
        let facing = attitude(self.heading_rad, 0.0, 0.0).y_axis.truncate();
        let turn_rad = angle_rad(facing, offset_m.truncate()).abs();
        let hops = max(turn_rad / widest_turn_rad(sight) - 1.0, 0.0);
        ANOTHER_JUMP_S * (1.0 + 2.0 * hops)
            + TURNING_S_PER_RAD * turn_rad
            + way_m / LEVEL_MPS
            + max(offset_m.z, 0.0) / RISING_MPS
    }
}

/// What a jump that goes a little astray would meet, as a share of its cost.
fn risk_s(stand: &Stand, landing: &Landing, floor: &Floor) -> f32 {
    let margin_m = (landing.point_m - stand.point_m).truncate() * MARGIN_SHARE;
    let harm_s = |aside_m: Vec2| {
        let ground = floor.at(landing.point_m.truncate() + aside_m);
        match ground.surface {
            Surface::Water => SPLASH_S,
            Surface::Lava => MISHAP_S,
            Surface::Rough | Surface::Runway => {
                MISHAP_S * f32::from(ground.normal.z < LEAST_FOOTING)
            }
        }
    };
    RISK_SHARE
        * [margin_m, -margin_m, margin_m.perp(), -margin_m.perp()].map(harm_s).iter().sum::<f32>()
}

fn pieces(arc: &Arc, landing: &Landing) -> impl Iterator<Item = Sweep> {
    let (arc, piece_s) = (*arc, landing.in_s / f32::from(PIECES));
    let point_m = move |piece: u8| arc.point_m(f32::from(piece) * piece_s);
    (0..PIECES).map(move |piece| Sweep::point(point_m(piece), point_m(piece + 1)))
}
