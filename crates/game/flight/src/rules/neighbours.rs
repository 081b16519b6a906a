//! How a flight and the island's life meet: what is solid, what takes fright, and what lifts.

use heapless::Vec;
use updraft_formats::task::{Light, Task};
use updraft_island::life::{Actor, LIFE_CYCLE_S, Life, Troupe};
use updraft_math::{Magnitude, Vec3, max};
use updraft_sim::air::Thermal;
use updraft_sim::craft::State;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::stirs::{self, Stirs, body, followers};
use updraft_world::structure::Structure;
use updraft_world::terrain::Terrain;

use super::{Digest, Event, Events, Flight, is_within, report};

/// Each troupe is looked at again after this many steps.
const ROUND_STEPS: u8 = 16;
/// No craft and actor close by this much in that time. It is also the shyest actor's distance.
const MARGIN_M: f32 = 40.0;
const SHYEST_M: f32 = 80.0;
const MOST_NEIGHBOURS: usize = 8;
/// A solid actor is something to hit once the craft is this near to it.
const TOUCHING_M: f32 = 12.0;
/// The air rises within this share of a plume's height of it, and as high as this share.
const LIFT_RADIUS_SHARE: f32 = 0.4;
const LIFT_HEIGHT_SHARE: f32 = 1.6;

/// A wood's crowns reach this high, and take this share of a craft's speed in a second.
const TREETOPS_M: f32 = 11.0;
const TREETOP_DRAG_PER_S: f32 = 0.9;
/// They leave a craft this speed, which a wing can still fly at.
const LEAST_BRUSHED_MPS: f32 = 14.0;
/// No tree stands this near to a pad.
const GLADE_M: f32 = 20.0;
/// Leaves fly this often.
const RUSTLE_STEPS: u32 = 12;

/// The boxes that a step has to reckon with.
pub(crate) type Solids = Vec<Structure, 12>;

/// What a flight keeps of the island's life.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Neighbours {
    /// Life's clock.
    steps: u32,
    /// Whether that waits for the flight's, since the task depends on where some actor is.
    is_tied: bool,
    /// The leaders that are near, and are solid or lift.
    near: Vec<Actor, MOST_NEIGHBOURS>,
    stirs: Stirs,
}

impl Neighbours {
    pub fn new(task: &Task) -> Self {
        Self { is_tied: task.has_riders(), ..Self::default() }
    }

    /// The rest only saves time, and follows from the craft's path.
    pub fn digest(&self, digest: &mut Digest) {
        for stir in self.stirs.iter() {
            digest.words([stir.actor.troupe, stir.actor.member].map(u32::from));
            digest.numbers([stir.began_s, stir.from_m.x, stir.from_m.y]);
        }
    }
}

/// Whether a troupe is there at a time of day.
pub fn is_about(troupe: &Troupe, light: Light) -> bool {
    light == Light::Night || !troupe.has(Troupe::NOCTURNAL)
}

impl Flight {
    /// What the clock of the island's life reads. It runs from the first step, unless the task has
    /// something ride on an actor: then it is the flight's own.
    pub fn life_s(&self) -> f32 {
        self.later_life_s(0)
    }

    /// The same, some steps after the flight has ended.
    pub fn later_life_s(&self, steps: u32) -> f32 {
        let steps = if self.neighbours.is_tied { 0 } else { steps };
        (self.neighbours.steps.wrapping_add(steps) % (LIFE_CYCLE_S * STEPS_PER_S)) as f32 * STEP_S
    }

    /// The actors that have been startled or shot at.
    pub fn stirs(&self) -> &Stirs {
        &self.neighbours.stirs
    }

    /// Moves life's clock on, startles what the craft is near, and adds the boxes that it may hit.
    pub(super) fn meet_life(
        &mut self,
        task: &Task,
        life: &Life,
        solids: &mut Solids,
        events: &mut Events,
    ) {
        let ours = &mut self.neighbours;
        ours.steps = if ours.is_tied { self.clock_steps } else { ours.steps.wrapping_add(1) };
        let turn = ours.steps.to_le_bytes()[0] % ROUND_STEPS;
        let (at_m, time_s) = (self.craft.position_m(), self.life_s());
        let is_flying = self.craft.state() == State::Airborne;
        let Neighbours { near, stirs, .. } = &mut self.neighbours;
        near.retain(|it| it.troupe % ROUND_STEPS != turn);
        stirs::visit_some(
            life,
            [turn, ROUND_STEPS],
            at_m,
            SHYEST_M,
            time_s,
            &mut |actor, troupe| {
                if !is_about(troupe, task.light) {
                    return;
                }
                let place_m = life.stand(actor, time_s).place_m;
                let shy_m = f32::from(troupe.shy_m.get());
                if is_flying
                    && shy_m > 0.0
                    && is_within(at_m, place_m, shy_m + f32::from(troupe.spread_m))
                    && stirs.stir(actor, life, at_m, time_s)
                {
                    report(events, Event::Stirred(actor));
                }
                let reach_m = f32::from(troupe.reach_m.get()) + MARGIN_M;
                if troupe.lift_mps != 0
                    || troupe.has(Troupe::SOLID) && is_within(at_m, place_m, reach_m)
                {
                    let _ = near.push(actor);
                }
            },
        );
        for &leader in near.iter().filter(|&&it| life.troupe(it).has(Troupe::SOLID)) {
            add_bodies(life, leader, (at_m, TOUCHING_M), time_s, solids);
        }
    }

    /// The air that rises over geysers, volcanoes and the like.
    #[inline]
    pub(super) fn plume_lift_mps(&self, life: &Life) -> f32 {
        if self.neighbours.near.is_empty() { 0.0 } else { self.sum_plumes_mps(life) }
    }

    #[cold]
    fn sum_plumes_mps(&self, life: &Life) -> f32 {
        let (at_m, time_s) = (self.craft.position_m(), self.life_s());
        let lift_mps = |&actor: &Actor| {
            let troupe = Some(life.troupe(actor)).filter(|it| it.lift_mps != 0)?;
            self.stirs().of(actor, troupe, time_s)?;
            let height_m = f32::from(troupe.plume_m.get());
            let column = Thermal::plain(
                life.stand(actor, time_s).place_m,
                LIFT_RADIUS_SHARE * height_m,
                LIFT_HEIGHT_SHARE * height_m,
                troupe.lift_mps.get().into(),
            );
            Some(column.velocity_at(at_m).z)
        };
        self.neighbours.near.iter().filter_map(lift_mps).sum()
    }

    /// Stirs what a missile has burst near.
    #[cold]
    pub(super) fn blast(
        &mut self,
        at_m: Vec3,
        task: &Task,
        terrain: &Terrain,
        events: &mut Events,
    ) {
        let (life, time_s, finds) = (terrain.life(), self.life_s(), &mut self.finds);
        self.neighbours.stirs.blast(at_m, life, time_s, &mut |actor, was_calm| {
            if is_about(life.troupe(actor), task.light) {
                if was_calm {
                    report(events, Event::Stirred(actor));
                }
                finds.shoot(actor.troupe, task, terrain.island(), events);
            }
        });
    }

    /// Slows a craft that flies through the crowns of a wood.
    pub(super) fn brush_trees(&mut self, task: &Task, terrain: &Terrain, events: &mut Events) {
        let at_m = self.craft.position_m();
        let place_m = at_m.truncate();
        if !terrain.island().is_wooded(place_m) || self.craft.state() != State::Airborne {
            return;
        }
        let velocity_mps = self.craft.velocity_mps();
        let speed_mps = velocity_mps.truncate().magnitude();
        let is_in_glade = || {
            let mut pads = task.pads.iter().filter(|pad| !pad.moves());
            pads.any(|it| (it.centre_m.truncate() - place_m).magnitude() < it.radius_m + GLADE_M)
        };
        let height_m = at_m.z - terrain.height_m(place_m);
        if !(0.0..TREETOPS_M).contains(&height_m) || speed_mps < 4.0 || is_in_glade() {
            return;
        }
        // Springs keep to the arc that they have shown.
        if !self.craft.spec().gear.rebounds() {
            let share = max(speed_mps - LEAST_BRUSHED_MPS, 0.0) / speed_mps;
            self.craft.shove(velocity_mps.with_z(0.0) * (-TREETOP_DRAG_PER_S * STEP_S * share));
        }
        if self.neighbours.steps.is_multiple_of(RUSTLE_STEPS) {
            report(events, Event::Brushed);
        }
    }
}

/// Adds the boxes of those of a leader's followers that a ball overlaps.
#[inline(never)]
fn add_bodies(life: &Life, leader: Actor, ball: (Vec3, f32), time_s: f32, solids: &mut Solids) {
    for actor in followers(leader, life.troupe(leader)) {
        let body = body(life, actor, time_s);
        if body.overlaps(ball.0, ball.1) {
            let _ = solids.push(body);
        }
    }
}

/// Adds the boxes that a missile at a point may hit in this step: those of what is solid, and of
/// what is there to be shot. People and beasts duck.
pub(super) fn add_marks(life: &Life, at_m: Vec3, light: Light, time_s: f32, solids: &mut Solids) {
    stirs::visit_near(life, at_m, TOUCHING_M, time_s, &mut |leader, troupe| {
        let is_mark = troupe.has(Troupe::HEEDS_SHOTS) && troupe.shy_m == 0 && !stirs::hides(troupe);
        if (is_mark || troupe.has(Troupe::SOLID)) && is_about(troupe, light) {
            add_bodies(life, leader, (at_m, TOUCHING_M), time_s, solids);
        }
    });
}
