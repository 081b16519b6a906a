//! What the pilot does once the flight is over: cheering, sulking, or floating down from a wreck.
//!
//! It is all for show, and nobody is hurt.

use updraft_math::{Magnitude, Vec2, Vec3, max};
use updraft_sim::craft::State;
use updraft_sim::ground::{Ground, Surface};
use updraft_world::pose::Pose;
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use crate::{Flight, Medal};

/// A pilot is thrown up at this speed, with this share of the craft's own, up to a limit.
const THROWN_MPS: f32 = 11.0;
const CARRIED_SHARE: f32 = 0.2;
const FASTEST_CARRIED_MPS: f32 = 7.0;
const GRAVITY_MPS2: f32 = 14.0;
/// Under an umbrella, they come down at this speed. Over lava, the heat holds them this high.
const FLOATING_MPS: f32 = 2.2;
const SIMMERING_M: f32 = 5.0;
/// They stand this far from a craft that they have climbed out of.
const ASIDE_M: f32 = 3.2;

/// What the pilot is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Standing, with this to show for the flight.
    Standing(Option<Medal>),
    /// Going up, head over heels.
    Thrown,
    /// Coming down under an umbrella.
    Floating,
    /// Sitting up, sooty.
    Sitting,
    /// Treading water.
    Swimming,
}

/// The pilot, out of the craft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skit {
    /// What they are doing.
    pub act: Act,
    /// Where their feet are.
    pub place_m: Vec3,
    /// The unit vector along which they face, which is towards the camera.
    pub facing: Vec2,
    /// The time since it began.
    pub age_s: f32,
    /// Where the craft was then, and the velocity that its parts fly off with.
    pub origin_m: Vec3,
    /// See [`Skit::origin_m`].
    pub carried_mps: Vec2,
    climb_mps: f32,
    /// A floor that is not the land's, as in a cave, or else the lowest that there can be.
    floor_m: f32,
}

impl Skit {
    /// The skit that is due, if the flight has crashed or has come to its end on the ground.
    #[cold]
    pub(crate) fn begin(flight: &Flight, terrain: &Terrain) -> Option<Self> {
        let (craft, has_crashed) = (flight.craft(), flight.crash().is_some());
        if !has_crashed && (flight.outcome().is_none() || craft.state() == State::Airborne) {
            return None;
        }
        let (origin_m, nose) =
            (craft.position_m(), craft.rotation().y_axis.truncate().direction_or(Vec2::Y));
        let foot_m = origin_m - Vec3::Z * craft.origin_height_m();
        let is_in_cave = terrain.hollow(origin_m).is_some();
        let level_mps = craft.velocity_mps().truncate() * CARRIED_SHARE;
        let carried_mps =
            level_mps * (FASTEST_CARRIED_MPS / max(level_mps.magnitude(), FASTEST_CARRIED_MPS));
        let skit = Self {
            act: Act::Sitting,
            place_m: foot_m,
            facing: -nose,
            age_s: 0.0,
            origin_m,
            carried_mps,
            climb_mps: THROWN_MPS,
            floor_m: foot_m.z,
        };
        Some(match has_crashed {
            true if is_in_cave => skit,
            true => {
                // Away from a hillside, and not into it.
                let outward = terrain.at(origin_m.truncate()).normal.truncate();
                let carried_mps =
                    if outward.dot(carried_mps) < -1.0 { outward * 5.0 } else { carried_mps };
                Self { act: Act::Thrown, place_m: origin_m, carried_mps, floor_m: f32::MIN, ..skit }
            }
            false => {
                let aside_m = if craft.spec().gear.perches() {
                    Vec2::ZERO
                } else {
                    (nose.perp() - nose * 0.5) * ASIDE_M
                };
                let place_m = foot_m.truncate() + aside_m;
                let floor_m =
                    if is_in_cave { foot_m.z } else { flight.floor(terrain).height_m(place_m) };
                let place_m =
                    place_m.extend(if aside_m == Vec2::ZERO { foot_m.z } else { floor_m });
                Self { act: Act::Standing(flight.outcome()?.medal), place_m, ..skit }
            }
        })
    }

    pub(crate) fn step(&mut self, terrain: &Terrain) {
        self.age_s = updraft_math::min(self.age_s + STEP_S, 600.0);
        if !matches!(self.act, Act::Thrown | Act::Floating) {
            return;
        }
        self.climb_mps = max(self.climb_mps - GRAVITY_MPS2 * STEP_S, -FLOATING_MPS);
        let share = if self.act == Act::Thrown { 1.0 } else { 0.15 };
        self.place_m += (self.carried_mps * share).extend(self.climb_mps) * STEP_S;
        let ground = terrain.at(self.place_m.truncate());
        let floor_m = max(ground.height_m, self.floor_m)
            + if ground.surface == Surface::Lava { SIMMERING_M } else { 0.0 };
        self.act = match ground.surface {
            _ if self.climb_mps > 0.0 => Act::Thrown,
            _ if self.place_m.z > floor_m => Act::Floating,
            Surface::Lava => Act::Floating,
            Surface::Water => Act::Swimming,
            Surface::Rough | Surface::Runway => Act::Sitting,
        };
        self.place_m.z = max(self.place_m.z, floor_m);
    }

    /// Whether it began with a crash.
    pub fn is_mishap(&self) -> bool {
        !matches!(self.act, Act::Standing(_))
    }

    /// How far off to watch it from.
    pub(crate) fn away_m(&self) -> f32 {
        if self.is_mishap() { 8.0 } else { 7.0 }
    }

    /// Where to watch it from. `aside` moves the pilot from the middle of the picture, at 0, to its left.
    pub(crate) fn viewpoint(&self, aside: f32) -> Pose {
        let away_m = self.away_m();
        let middle_m = self.place_m + Vec3::Z * 1.15;
        let position_m = middle_m + (self.facing * away_m).extend(0.2 * away_m);
        let aim_m = middle_m + (self.facing.perp() * (0.4 * away_m * aside)).extend(0.0);
        Pose::facing(position_m, aim_m - position_m, Vec3::Z)
    }
}
