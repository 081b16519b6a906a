//! The coach, who tells a beginner what to put right before it becomes a mistake.
//!
//! A person answers about half a second late, and a craft later still. So each cue goes by where the craft is
//! about to be, and allows for what the coach has just said.

mod advice;
mod manner;
mod way;

use updraft_craft::Drive;
use updraft_flight::{Flight, Objective, ObjectiveKind};
use updraft_formats::task::{Class, Task};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min};
use updraft_world::terrain::Terrain;

pub use self::advice::{Advice, Pace, Thrust};
use self::manner::*;
use self::way::Way;
use crate::track::{Track, angle_rad};

/// A cue stays for at least this long.
const THOUGHT_STEPS: u8 = 10;
/// The share of what it has said that it still allows for a thought later.
const RECALL: f32 = 0.7;

/// Follows one flight.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    way: Way,
    /// What the way was laid for, if there is one, and its point that the craft is nearest.
    objective: Option<Objective>,
    nearest: usize,
    steps: u8,
    advice: Advice,
    /// Its cues to turn, to rise and to lean, of late.
    said: Vec3,
    /// The turn to the left and the climb that would keep to the path.
    pub(crate) wanted: Vec2,
}

impl Coach {
    /// Whether a task is one for beginners.
    pub fn attends(task: &Task) -> bool {
        matches!(task.class, Class::Beginner | Class::Practice)
    }

    /// What it is saying.
    pub fn advice(&self) -> Advice {
        self.advice
    }

    /// The points of the path that are still ahead.
    pub fn path_m(&self) -> &[Vec3] {
        if self.objective.is_some() { &self.way.points_m()[self.nearest..] } else { &[] }
    }

    /// Follows one step.
    #[inline]
    pub fn step(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) {
        self.steps = (self.steps + 1) % THOUGHT_STEPS;
        if self.steps == 1 {
            self.advice = self.think(flight, task, terrain).unwrap_or_default();
            let Advice { turn, rise, pace, .. } = self.advice;
            let cues = Vec3::from([turn, rise, pace.lean()].map(f32::from));
            // The last of a fading number would be a denormal.
            self.said =
                (self.said * RECALL + cues).map(|it| if it.abs() < 0.01 { 0.0 } else { it });
        }
    }

    #[inline(never)]
    fn think(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Option<Advice> {
        let (craft, before) = (flight.craft(), self.objective.take());
        let (at_m, drive, objective) =
            (craft.position_m(), craft.spec().drive, flight.objective()?);
        let manner = match drive {
            Drive::Engine => &GYROCOPTER,
            Drive::Soaring(_) => &GLIDER,
            Drive::Jets => &BELT,
            Drive::Falling | Drive::Flapping | Drive::Bounding => return None,
        };
        self.nearest = self.way.nearest(at_m);
        // One that has floated past the end of the slope must still come down, and not go round.
        let is_over_site = objective == Objective::Land
            && !drive.hovers()
            && self.nearest > 0
            && flight.site_below(task, terrain).is_some();
        if before != Some(objective) || !is_over_site && self.way.is_left(self.nearest, at_m) {
            (self.way, self.nearest) = (
                Way::lay(
                    objective,
                    if drive.soars() { FLOAT_M } else { 0.0 },
                    flight,
                    task,
                    terrain,
                )?,
                0,
            );
        }
        self.objective = Some(objective);

        let (track, hovers) = (Track::of(flight), drive.hovers());
        let alights = matches!(objective, Objective::Land | Objective::Do(ObjectiveKind::Perch, _));
        let ahead_m =
            |time_s| self.way.ahead_m(self.nearest, at_m, time_s * track.speed_mps, !hovers);
        let (offset_m, left_m) =
            (track.offset_m(ahead_m(manner.look_s)), track.distance_m(self.way.goal_m));
        let nose = craft.rotation().y_axis.truncate().direction_or(Vec2::Y);
        let level_mps = craft.velocity_mps().truncate();
        // The belt goes where it is pushed, so it faces a little against its drift.
        let bearing_rad = match hovers {
            true if alights && left_m < 10.0 => 0.0,
            true => angle_rad(
                nose,
                offset_m - level_mps * (0.3 * min(offset_m.magnitude() / 15.0, manner.look_s)),
            ),
            false => track.turn_to_rad(offset_m),
        };
        let turning_radps = track.turning * track.speed_mps / track.turn_radius_m;
        let error_rad =
            bearing_rad - manner.turning_s * turning_radps - manner.turn_cue_rad * self.said.x;
        let strength = i8::from(error_rad.abs() > manner.bear_rad)
            + i8::from(error_rad.abs() > manner.hard_rad);
        let turn = if error_rad < 0.0 { -strength } else { strength };

        let (height_m, above_goal_m) =
            (flight.height_above_ground_m(terrain), at_m.z - self.way.goal_m.z);
        let mut climb_mps = (ahead_m(manner.rising_s).z - at_m.z) / manner.rising_s;
        if alights && hovers {
            // It keeps above the place until it is over it.
            climb_mps = (min(0.25 * left_m - 5.0, 10.0) - above_goal_m) / manner.flare_s;
        } else if alights && !drive.soars() {
            climb_mps = max(
                min(climb_mps, if left_m < 100.0 || is_over_site { -1.5 } else { 9.0 }),
                -1.5 - height_m / manner.flare_s,
            );
        }
        // An assist levels the wings and eases the sink as the ground comes up.
        let most_radps = if hovers { 0.3 } else { min(0.02 + 0.015 * height_m, 0.3) };
        let turn_radps = clamp(0.6 * bearing_rad, -most_radps, most_radps);
        self.wanted = Vec2::new(turn_radps, max(climb_mps, -1.2 - 0.35 * height_m));
        let error_mps = climb_mps - track.climb_mps - manner.rise_cue_mps * self.said.y;
        let mut rise =
            i8::from(error_mps > manner.rise_mps) - i8::from(error_mps < -manner.rise_mps);
        let pace = match drive {
            Drive::Jets => {
                let closing_mps = if alights { CLOSING_PER_S * left_m } else { f32::MAX };
                let wanted_mps = min(closing_mps, manner.approach_mps);
                let wanted_mps = if bearing_rad.abs() < 1.0 { wanted_mps } else { 0.0 };
                let short_mps = wanted_mps - level_mps.dot(nose) - LEAN_CUE_MPS * self.said.z;
                match short_mps {
                    _ if short_mps.abs() < LEAN_MPS || error_mps > FALLING_SHORT_MPS => Pace::Keep,
                    0.0.. => Pace::Faster,
                    _ => Pace::Slower,
                }
            }
            Drive::Engine if flight.controls().throttle_up && height_m > CLIMBED_M => Pace::Ease,
            Drive::Engine if alights && track.speed_mps > manner.approach_mps => Pace::Slower,
            Drive::Soaring(_)
                if alights
                    && (height_m < -track.climb_mps * manner.flare_s
                        || self.advice.pace == Pace::Flare) =>
            {
                rise = 0;
                Pace::Flare
            }
            Drive::Soaring(_) if alights && track.speed_mps > FASTEST_GLIDE_MPS => {
                // A dive would leave it too fast to run.
                rise = 1;
                Pace::Keep
            }
            Drive::Soaring(_) if track.speed_mps < manner.approach_mps => {
                // Pulling back would only stall it.
                rise = rise.min(0);
                Pace::Keep
            }
            Drive::Engine
            | Drive::Soaring(_)
            | Drive::Falling
            | Drive::Flapping
            | Drive::Bounding => Pace::Keep,
        };
        // Leaning takes thrust from the lift.
        let thrust = match rise + pace.lean().abs() + i8::from(error_mps > FULL_THRUST_MPS) {
            _ if !hovers => Thrust::Off,
            -1 if error_mps < -NO_THRUST_MPS => Thrust::Off,
            ..=0 => Thrust::Tap,
            1 => Thrust::Half,
            _ => Thrust::Full,
        };
        Some(Advice { turn, rise, pace, thrust })
    }
}
