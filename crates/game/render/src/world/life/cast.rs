//! Which actors are worth drawing. Finding them is dear, so each frame looks at a share of the troupes.

use heapless::Vec;
use updraft_flight::is_about;
use updraft_formats::task::Light;
use updraft_island::life::{Actor, Troupe, ticks};
use updraft_math::{Magnitude, Vec3, max, nearest};
use updraft_world::stirs::hides;

use crate::world::Stage;

const MOST_PARTIES: usize = 10;
/// A quarter of the screen shows only actors that are near enough to be in the way.
const SMALL_VIEW_M: i32 = 140;
/// Each troupe is looked at again after this many frames.
const ROUND_FRAMES: u8 = 8;
/// In that time the camera turns by less than this, and an actor moves by less than this.
const TURN_RAD: f32 = 0.2;
const MOVE_M: f32 = 4.0;
/// After a jump of the camera or of the clock, those that were found are forgotten.
const JUMP_M: f32 = 30.0;
const JUMP_COSINE: f32 = 0.95;
const JUMP_S: f32 = 0.25;

/// A leader that is in view or nearly so, with any that keep together with it.
#[derive(Clone, Copy)]
pub struct Party {
    pub leader: Actor,
    /// Its distance, as a share of the range within which it is drawn.
    pub farness: f32,
    /// A ball round them all.
    pub place_m: Vec3,
    pub radius_m: f32,
}

/// The parties that one camera has found.
#[derive(Default)]
pub struct Cast {
    /// The largest in the picture first.
    parties: Vec<Party, MOST_PARTIES>,
    turn: u8,
    eye_m: Vec3,
    forward: Vec3,
    life_s: f32,
}

impl Cast {
    /// The parties for a frame. One that is not in a hurry owes nothing to the frames before it.
    pub(super) fn follow(&mut self, stage: &Stage, light: Light) -> &[Party] {
        let (life, view, ticks) = (stage.content.life(), stage.view, ticks(stage.life_s));
        let has_jumped = self.eye_m.distance_squared(view.eye_m()) > JUMP_M * JUMP_M
            || self.forward.dot(view.forward()) < JUMP_COSINE
            || (stage.life_s - self.life_s).abs() > JUMP_S;
        (self.eye_m, self.forward, self.life_s) = (view.eye_m(), view.forward(), stage.life_s);
        // Neighbours in the list share cache lines, so a turn takes a run of them.
        let run = life.haunts.len().div_ceil(ROUND_FRAMES.into());
        self.turn = (self.turn + 1) % ROUND_FRAMES;
        let first = usize::from(self.turn) * run;
        let due = if stage.land.is_hurried { first..first + run } else { 0..usize::MAX };
        if has_jumped {
            self.parties.clear();
        }
        self.parties.retain(|it| {
            let index = usize::from(it.leader.troupe);
            !due.contains(&index) && index < life.troupes.len()
        });
        let place_m = [self.eye_m.x, self.eye_m.y].map(nearest);
        let farthest_m = if view.viewport().is_small() { SMALL_VIEW_M } else { i32::MAX };
        for index in due.start..due.end.min(life.haunts.len()) {
            let (haunt, troupe) = (&life.haunts[index], &life.troupes[index]);
            let range_m = i32::from(haunt.range_m.get()).min(farthest_m);
            if !haunt.is_near(place_m, range_m) || !is_about(troupe, light) {
                continue;
            }
            for member in 0..troupe.leaders() {
                if life.is_near(troupe, troupe.phase(member, ticks), place_m, range_m) {
                    self.consider(
                        stage,
                        Actor { troupe: index.to_le_bytes()[0], member },
                        troupe,
                        range_m as f32,
                    );
                }
            }
        }
        &self.parties
    }

    #[inline(never)]
    fn consider(&mut self, stage: &Stage, leader: Actor, troupe: &Troupe, range_m: f32) {
        let place_m = stage.content.life().stand(leader, stage.life_s).place_m;
        let distance_m = (place_m - self.eye_m).magnitude();
        let top_m = f32::from(troupe.radius_m.get() + troupe.plume_m.get());
        let radius_m = max(troupe.reach_m.get().into(), top_m) + MOVE_M;
        if distance_m < range_m
            && stage.view.sees_ball(place_m, radius_m + TURN_RAD * distance_m)
            && (!hides(troupe) || stage.spectacle.stirs.of(leader, troupe, stage.life_s).is_some())
            && stage.land.has_sight_of(place_m + Vec3::Z * top_m)
        {
            let farness = distance_m / range_m;
            let mut moving = Party { leader, farness, place_m, radius_m };
            // Swapping down a few is quicker than `insert`, which calls `memmove`.
            for kept in self.parties.iter_mut().skip_while(|kept| kept.farness <= farness) {
                core::mem::swap(kept, &mut moving);
            }
            let _ = self.parties.push(moving);
        }
    }
}
