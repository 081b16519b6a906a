//! Dropping things. They fall by the same ballistics as shells, in the wind that the craft is in.

use heapless::Vec;
use updraft_formats::task::Task;
use updraft_math::{Vec3, max};
use updraft_sim::ballistics::{Projectile, Shot};
use updraft_world::step::STEP_S;

use super::feat::Feat;
use super::rules::Act;
use crate::{Digest, Flight};

/// A fall is foreseen in strides of this long, and for so many of them.
const STRIDE_S: f32 = 0.5;
const MOST_STRIDES: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Load {
    shot: Shot,
    wind_mps: Vec3,
    steps: u16,
}

/// What is falling, and where the next thing would come down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bay {
    falling: Vec<Load, 2>,
    /// Where something that was dropped now would come down.
    pub mark_m: Vec3,
    /// How long it would take.
    pub fall_s: f32,
    /// Whether it would do any good.
    pub is_sure: bool,
}

impl Flight {
    /// What the task has the pilot drop things from, if anything.
    pub fn bay(&self, task: &Task) -> Option<&Bay> {
        let Self { objectives, .. } = self;
        let has_fires = !task.wildfires.is_empty();
        task.has_cargo().then_some(if has_fires {
            &objectives.fires.bay
        } else {
            &objectives.mail.bay
        })
    }
}

impl Bay {
    /// Where each thing is that is falling.
    pub fn falling_m(&self) -> impl Iterator<Item = Vec3> {
        self.falling.iter().map(|load| load.shot.now().position_m)
    }

    /// Foresees a drop that comes down on the ground, or at `level_m` if that is higher, and makes it if
    /// `is_dropping`. Says whether it did.
    #[inline(never)]
    pub(super) fn aim(
        &mut self,
        what: Projectile,
        level_m: f32,
        is_dropping: bool,
        act: &mut Act,
    ) -> bool {
        let shot = Shot::fire(what, act.craft.position_m(), act.craft.velocity_mps());
        let above_m = |at_m: Vec3| at_m.z - max(act.terrain.height_m(at_m.truncate()), level_m);
        let (mut trial, mut from_m) = (shot, act.craft.position_m());
        for stride in (1..=MOST_STRIDES).map(f32::from) {
            trial.fly_to(stride * STRIDE_S, &act.wind_mps);
            let to_m = trial.now().position_m;
            (self.mark_m, self.fall_s) = (to_m, stride * STRIDE_S);
            if above_m(to_m) <= 0.0 {
                let before_m = max(above_m(from_m), 0.0);
                let share = before_m / max(before_m - above_m(to_m), 1e-3);
                (self.mark_m, self.fall_s) =
                    (from_m.lerp(to_m, share), (stride - 1.0 + share) * STRIDE_S);
                break;
            }
            from_m = to_m;
        }
        let load = Load { shot, wind_mps: act.wind_mps, steps: 0 };
        let has_dropped = is_dropping && self.falling.push(load).is_ok();
        if has_dropped {
            act.report(Feat::Dropped);
        }
        has_dropped
    }

    /// Moves what is falling. `lands` is told where each is, and says whether it has come to its end.
    #[inline(never)]
    pub(super) fn fall(&mut self, lands: &mut dyn FnMut(Vec3) -> bool) {
        self.falling.retain_mut(|Load { shot, wind_mps, steps }| {
            *steps = steps.saturating_add(1);
            shot.fly_to(f32::from(*steps) * STEP_S, wind_mps);
            !lands(shot.now().position_m) && *steps < u16::MAX
        });
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        self.falling_m().for_each(|at_m| digest.numbers(at_m.to_array()));
    }
}
