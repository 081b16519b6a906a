//! The sight, the missiles and what they burst.

use updraft_craft::Tool;
use updraft_formats::task::{Target, TargetKind, Task};
use updraft_math::{Magnitude, Mat3, Vec3};
use updraft_sim::craft::State;
use updraft_sim::missile::Missile;
use updraft_world::pose::Pose;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::event::report;
use super::{Event, Events, Flight, Tally, is_within};

/// The sine and cosine of 6°, by which the sight looks below the nose.
const SIGHT_DIP: (f32, f32) = (0.104_528_464, 0.994_521_9);
/// Likewise of 12°, for the viewfinder.
const VIEWFINDER_DIP: (f32, f32) = (0.207_911_69, 0.978_147_6);
/// No missile leaves from lower than this.
const LEAST_FIRING_HEIGHT_M: f32 = 1.0;
const MISSILE_RADIUS_M: f32 = 1.0;
/// How far the craft reaches for a balloon: about to its rotor's or wing's tip.
const BURSTING_RADIUS_M: f32 = 3.5;

impl Flight {
    /// Whether the pilot is looking through the sight or the viewfinder.
    pub fn is_aiming(&self) -> bool {
        self.held.aim && self.craft.state() == State::Airborne && self.outcome.is_none()
    }

    /// The gyrocopter's sight, along which missiles leave, or the glider's viewfinder, which the
    /// pilot holds level. It depends on the craft alone.
    pub fn sight(&self) -> Pose {
        let (position_m, rotation) = (self.craft.position_m(), self.craft.rotation());
        let spec = self.craft.spec();
        let (held, (sine, cosine)) = match spec.tool {
            Tool::Missiles => (rotation, SIGHT_DIP),
            Tool::Camera => {
                (Pose::facing(position_m, rotation.y_axis, Vec3::Z).rotation, VIEWFINDER_DIP)
            }
        };
        let Mat3 { x_axis: right, y_axis: forward, z_axis: up } = held;
        let (forward, up) = (forward * cosine - up * sine, up * cosine + forward * sine);
        Pose {
            position_m: position_m + rotation * spec.chase.eye_m,
            rotation: Mat3::from_cols(right, forward, up),
        }
    }

    /// Whether the gyrocopter has a missile ready.
    pub fn can_fire(&self) -> bool {
        self.craft.spec().tool == Tool::Missiles && self.launcher.is_ready()
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> impl Iterator<Item = &Missile> {
        self.launcher.missiles()
    }

    /// The targets that have burst.
    pub fn targets(&self) -> Tally {
        self.targets
    }

    #[inline(never)]
    pub(super) fn fire(&mut self, terrain: &Terrain, events: &mut Events) {
        let Pose { position_m, rotation } = self.sight();
        let speed_mps = self.craft.velocity_mps().magnitude();
        if self.height_above_ground_m(terrain) > LEAST_FIRING_HEIGHT_M
            && self.launcher.fire(position_m, rotation.y_axis, speed_mps)
        {
            report(events, Event::MissileFired);
        }
    }

    #[inline(never)]
    pub(super) fn fly_missiles(&mut self, task: &Task, terrain: &Terrain, events: &mut Events) {
        let (time_s, targets) = (self.time_s(), &mut self.targets);
        let space = terrain.space().with_pads(&task.pads);
        self.launcher.step(self.senses.air.velocity_mps, STEP_S, &mut |from_m, to_m| {
            let path = Sweep::point(from_m, to_m).with_margin(MISSILE_RADIUS_M).lasting(STEP_S);
            let stop = space.sweep(&path, Layers::all());
            let path = path.short_of(stop.as_ref());
            let is_hit = |target| touches(target, time_s, &path, MISSILE_RADIUS_M);
            let hit = targets.remaining(&task.targets).find(|&(_, target)| is_hit(target));
            let event = if let Some((index, _)) = hit {
                targets.insert(index);
                Event::TargetBurst(index)
            } else if let Some(stop) = stop {
                Event::MissileBurst { at_m: stop.place_m, surface: stop.surface }
            } else {
                return false;
            };
            report(events, event);
            true
        });
    }

    /// Bursts the balloons that the craft flew into, and tells whether it flew into a board.
    #[inline(never)]
    pub(super) fn ram_targets(&mut self, path: &Sweep, task: &Task, events: &mut Events) -> bool {
        let time_s = self.time_s();
        for (index, target) in self.targets.remaining_but(self.nearby.far_targets, &task.targets) {
            let is_balloon = target.kind == TargetKind::Balloon;
            if touches(target, time_s, path, if is_balloon { BURSTING_RADIUS_M } else { 0.0 }) {
                if !is_balloon {
                    return true;
                }
                self.targets.insert(index);
                report(events, Event::TargetBurst(index));
            }
        }
        false
    }
}

/// Whether a ball that makes one step's move meets a target.
fn touches(target: &Target, time_s: f32, path: &Sweep, radius_m: f32) -> bool {
    /// Nothing moves further in a step.
    const LONGEST_MOVE_M: f32 = 10.0;
    // Most targets are far away, and need no sine to tell.
    is_within(path.to_m, target.home_m, target.reach_m() + radius_m + LONGEST_MOVE_M) && {
        let centre_m = target.centre_m(time_s);
        (path.nearest_m(centre_m) - centre_m).magnitude() <= target.radius_m + radius_m
    }
}
