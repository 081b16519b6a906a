//! Stranded climbers, who are lifted off on a rope and set down at a refuge, one at a time.

use updraft_formats::task::Task;
use updraft_math::Vec3;
use updraft_sim::craft::State;
use updraft_world::step::{STEP_S, STEPS_PER_S};

use super::feat::Feat;
use super::rules::{Act, Rules};
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::is_within;
use crate::{Digest, Flight, Line, Objective};

/// The pilot has to hover this high over the spot, within these distances for a climber and for the
/// refuge, under this speed and for this long.
const ROPE_M: f32 = 7.0;
const LEDGE_REACH_M: f32 = 8.0;
const REFUGE_REACH_M: f32 = 12.0;
const HOVERING_MPS: f32 = 6.0;
const WINCHING_STEPS: u32 = 3 * STEPS_PER_S / 2;
/// A climber on the rope pulls the pilot down by this, which the jets have to make up.
const LOAD_MPS2: f32 = 1.2;

/// How a climber is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plight {
    /// On a ledge.
    Stranded,
    /// On the rope.
    Carried,
    /// At the refuge.
    Safe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Climbers {
    pub safe: Tally,
    carried: Option<usize>,
    winched_steps: u32,
}

impl Flight {
    /// How the climber with this index is getting on.
    pub fn plight(&self, index: usize) -> Plight {
        match self.objectives.rescue {
            Climbers { safe, .. } if safe.contains(index) => Plight::Safe,
            Climbers { carried, .. } if carried == Some(index) => Plight::Carried,
            _ => Plight::Stranded,
        }
    }
}

impl Climbers {
    /// How far a climber has been winched up or down, while one is.
    pub fn winching(&self) -> Option<f32> {
        (self.winched_steps > 0).then(|| self.winched_steps as f32 / WINCHING_STEPS as f32)
    }
}

fn ledges_m(task: &Task) -> &[Vec3] {
    task.rescues.first().map_or(&[], |rescue| &rescue.climbers_m)
}

impl Rules for Climbers {
    fn word(&self) -> &'static str {
        "climber"
    }

    fn count(&self, task: &Task) -> usize {
        ledges_m(task).len()
    }

    /// With someone on the rope, the way to any climber is by the refuge.
    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (&ledge_m, is_done) = (ledges_m(task).get(index)?, self.safe.contains(index));
        let (symbol, spot_m, radius_m) = match self.carried {
            Some(_) => (Symbol::Refuge, task.rescues[0].refuge_m, REFUGE_REACH_M),
            None => (Symbol::Climber, ledge_m, LEDGE_REACH_M),
        };
        let marker = Marker {
            symbol,
            place_m: spot_m + Vec3::Z * ROPE_M,
            radius_m,
            is_done,
            is_due: !is_done,
        };
        Some(Item { marker, deed: Deed::Hover, is_locked: false })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.safe.count(), self.count(task));
        Some(Progress { symbol: Symbol::Climber, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let mut stranded = self.safe.remaining(ledges_m(outlook.task)).map(|(at, &it)| (at, it));
        let carried = self.carried.map(|index| Objective::Do(ObjectiveKind::Climber, index));
        carried.or_else(|| outlook.nearest(ObjectiveKind::Climber, &mut stranded))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.safe.count(), self.count(task)];
        Some(Line::shared("Climbers", task.scoring.climbers, counts, "Some were left"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.safe.count() < self.count(task)).then_some("Needs every climber")
    }

    fn digest(&self, digest: &mut Digest) {
        if *self != Self::default() {
            digest.words([
                self.safe.bits(),
                self.carried.map_or(0, |it| 1 << it),
                self.winched_steps,
            ]);
        }
    }

    fn perform(&mut self, act: &mut Act) {
        let (task, at_m) = (act.task, act.craft.position_m());
        let is_slow = act.craft.velocity_mps().length_squared() < HOVERING_MPS * HOVERING_MPS;
        let is_there = |&index: &usize| {
            self.item(task, index).is_some_and(|Item { marker, .. }| {
                !marker.is_done && is_within(at_m, marker.place_m, marker.radius_m)
            })
        };
        let reached = (0..self.count(task)).find(is_there).filter(|_| is_slow);
        self.winched_steps = if reached.is_some() { self.winched_steps + 1 } else { 0 };
        if self.winched_steps == WINCHING_STEPS {
            self.winched_steps = 0;
            match self.carried.take() {
                Some(index) => self.safe.insert(index),
                None => self.carried = reached,
            }
            act.report(if self.carried.is_some() { Feat::Lifted } else { Feat::Rescued });
        }
        if self.carried.is_some() && act.craft.state() == State::Airborne {
            act.craft.shove(Vec3::NEG_Z * (LOAD_MPS2 * STEP_S));
        }
    }
}
