//! The manner of a craft that bounds. A crouch is too short to steer by feedback, so each jump is
//! chosen during the one before, and the stick is already where it should be at the landing.

mod trial;

use updraft_craft::Action;
use updraft_flight::landing_on;
use updraft_math::{Vec3, atan2, clamp, sin_cos, sqrt, wrap_angle};
use updraft_sim::boots::{Boots, FULL_AIM_RAD, FULL_TURN_RADPS, Phase, SHORT_AIM_SHARE, crouch_s};
use updraft_sim::craft::Controls;
use updraft_world::floor::Slab;
use updraft_world::step::STEP_S;

use self::trial::{Goal, Jump, Stand};
use crate::THOUGHT_S;
use crate::agenda::Errand;
use crate::navigator::Sight;
use crate::track::Wish;

/// An errand that takes longer than this, and this much for each metre to it, cannot be done.
const PATIENCE_S: f32 = 45.0;
const PATIENCE_S_PER_M: f32 = 0.06;
const TRIALS_PER_STEP: u8 = 2;
/// The search starts with each of these turns from the goal, with each of these shares of full aim,
/// boosted and not. Then it tries changes to the best, of each of these sizes in turn.
const TURNS_RAD: [f32; 7] = [0.0, 0.25, -0.25, 0.6, -0.6, 1.1, -1.1];
const AIMS: [f32; 4] = [0.75, 0.95, 0.5, 0.2];
const CHANGES: [f32; 3] = [0.12, 0.04, 0.015];
const NEIGHBOURS: [[f32; 2]; 4] = [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0]];
/// A stand or a goal that moves this far is a new problem.
const SHIFT_M: f32 = 12.0;
/// The most that one crouch is asked to turn, by stick and by key.
const WIDEST_TURN_RAD: f32 = 2.9;
const WIDEST_KEYED_TURN_RAD: f32 = 0.9;
const HELD_KEY_SHARE: f32 = 1.12;

/// The plan for the next jump.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bound {
    goal: Goal,
    stand: Stand,
    best: Jump,
    cost_s: f32,
    trials: usize,
    /// How far the crouch turns, which is settled before it begins.
    turn_rad: f32,
    is_turn_settled: bool,
    /// Whether the jump under way is boosted.
    boosts: bool,
    patience_s: f32,
}

impl Bound {
    /// Nothing if it gives the errand up. `onward` is the one that follows.
    pub fn wish(
        &mut self,
        errand: Errand,
        is_new: bool,
        onward: &dyn Fn() -> Errand,
        sight: Sight,
    ) -> Option<Wish> {
        let boots = sight.flight.craft().springs()?;
        let goal = Goal::of(errand, sight)?;
        if is_new {
            self.patience_s =
                PATIENCE_S + PATIENCE_S_PER_M * sight.track.distance_m(goal.slab.centre_m);
        }
        self.patience_s -= THOUGHT_S;
        if self.patience_s < 0.0 && errand != Errand::Land {
            return None;
        }
        let (stand, arrives) = self.next_stand(boots, &goal, sight);
        let goal = if arrives { Goal::of(onward(), sight).unwrap_or(goal) } else { goal };
        let has_moved =
            |from_m: Vec3, to_m: Vec3| from_m.distance_squared(to_m) > SHIFT_M * SHIFT_M;
        if has_moved(stand.point_m, self.stand.point_m)
            || has_moved(goal.slab.centre_m, self.goal.slab.centre_m)
        {
            self.trials = 0;
        }
        let is_crouching = matches!(boots.phase(), Phase::Crouching | Phase::Springing);
        // At the start there has been no time to choose a turn.
        if !is_crouching && self.is_turn_settled || !boots.has_flown() {
            self.best.heading_rad = stand.heading_rad;
        }
        if is_crouching != self.is_turn_settled {
            self.trials = 0;
        }
        (self.goal, self.stand, self.is_turn_settled) = (goal, stand, is_crouching);
        self.cost_s = self.best.cost_s(&stand, &goal, f32::MAX, sight);
        if is_crouching {
            self.boosts = self.best.boosts;
        } else {
            self.turn_rad = wrap_angle(self.best.heading_rad - stand.heading_rad);
        }
        Some(self.hold(boots, sight))
    }

    /// Where the next jump will start, and whether the one under way gets to the goal.
    fn next_stand(
        &self,
        boots: &Boots,
        goal: &Goal,
        Sight { flight, terrain, .. }: Sight,
    ) -> (Stand, bool) {
        let (floor, heading_rad) = (flight.floor(terrain), boots.attitude().heading_rad);
        let controls = Controls { throttle_up: self.boosts, ..Controls::default() };
        let arc = boots.predict_arc(controls, flight.air().velocity_mps, &floor, STEP_S);
        if let Some(arc) = arc.filter(|_| boots.phase() == Phase::Leaping)
            && let Some(landing) = landing_on(&arc, goal.ground(), floor)
        {
            let arrives = goal.miss_m(&arc, &landing) < goal.slab.radius_m;
            let slab = if arrives { goal.ground() } else { Slab::SUNKEN };
            return (Stand { point_m: landing.point_m, heading_rad, slab }, arrives);
        }
        (Stand { point_m: boots.position_m(), heading_rad, slab: floor.pad }, false)
    }

    /// What to hold for the plan.
    fn hold(&self, boots: &Boots, sight: Sight) -> Wish {
        let (mut aim, mut turn_radps) = (self.best.aim, steady_turn_radps(self.turn_rad));
        if sight.has_keys {
            // A key turns at one rate, so it is held for as long as that needs.
            let keyed_radps = sight.track.spec().key_response.x * FULL_TURN_RADPS;
            let turned_rad = keyed_radps * (boots.phase_s() + 0.5 * THOUGHT_S);
            let turns = boots.phase() == Phase::Crouching && turned_rad < self.turn_rad.abs();
            turn_radps = FULL_TURN_RADPS.copysign(self.turn_rad) * f32::from(turns);
            // Asking for more than the key gives keeps it down without a gap.
            aim *= HELD_KEY_SHARE;
        }
        let (ahead, up) = sin_cos(aim * FULL_AIM_RAD);
        let action = if self.boosts { Action::Boost } else { Action::None };
        Wish { action, ..Wish::plain(turn_radps, up, ahead) }
    }

    /// Tries a few more jumps.
    pub fn search(&mut self, sight: Sight) {
        for _ in 0..TRIALS_PER_STEP {
            let jump = self.candidate(sight);
            let cost_s = jump.cost_s(&self.stand, &self.goal, self.cost_s, sight);
            if cost_s < self.cost_s {
                (self.best, self.cost_s) = (jump, cost_s);
            }
            self.trials += 1;
        }
    }

    fn candidate(&self, sight: Sight) -> Jump {
        let keyed = [1.0, SHORT_AIM_SHARE, 0.0].map(|it| it * sight.track.spec().key_response.y);
        let aims: &[f32] = if sight.has_keys { &keyed } else { &AIMS };
        let turns_rad = if self.is_turn_settled { &TURNS_RAD[..1] } else { &TURNS_RAD };
        let (trial, aimings) = (self.trials, 2 * aims.len());
        let mut jump = if let Some(turn_rad) = turns_rad.get(trial / aimings) {
            let offset_m = self.goal.slab.centre_m - self.stand.point_m;
            let heading_rad = atan2(-offset_m.x, offset_m.y) + turn_rad;
            Jump { heading_rad, aim: aims[trial / 2 % aims.len()], boosts: trial % 2 == 0 }
        } else {
            let size = CHANGES[trial / NEIGHBOURS.len() % CHANGES.len()];
            let [turn, change] = NEIGHBOURS[trial % NEIGHBOURS.len()].map(|it| it * size);
            let aim = clamp(self.best.aim + change * f32::from(!sight.has_keys), 0.0, 1.0);
            Jump { heading_rad: self.best.heading_rad + turn, aim, ..self.best }
        };
        let widest_rad = widest_turn_rad(sight);
        let turn_rad =
            clamp(wrap_angle(jump.heading_rad - self.stand.heading_rad), -widest_rad, widest_rad);
        jump.heading_rad = if self.is_turn_settled {
            self.best.heading_rad
        } else {
            self.stand.heading_rad + turn_rad
        };
        jump
    }
}

fn widest_turn_rad(sight: Sight) -> f32 {
    if sight.has_keys { WIDEST_KEYED_TURN_RAD } else { WIDEST_TURN_RAD }
}

/// The rate that turns so far in a whole crouch, which lasts the longer the faster it turns.
fn steady_turn_radps(turn_rad: f32) -> f32 {
    let refine = |rate_radps: f32, _| turn_rad.abs() / crouch_s(sqrt(rate_radps / FULL_TURN_RADPS));
    (0..4).fold(turn_rad.abs(), refine).copysign(turn_rad)
}
