//! Which rings can be taken now, and the clocks of those that are timed.

use updraft_formats::task::{MOST_RINGS, Role, Task, removed_by, with_orphans};
use updraft_math::max;

use super::Rings;
use crate::objectives::Tally;
use crate::{Digest, Flight};

/// Of rings that go in order, so many are shown at a time.
const SHOWN_AHEAD: usize = 3;

/// How a ring stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RingState {
    /// It would count now.
    Open,
    /// It waits for its turn in the order.
    Later,
    /// It waits for another ring to open it; the goal, for all else to be done.
    Locked,
    /// It has been flown, or another way was taken.
    Gone,
}

/// What rings that play tricks add to the state. In a task with none, it stays as it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Locks {
    /// A bit for each ring that can no longer be taken.
    pub(super) removed: u32,
    /// Those that were taken after their time.
    pub(super) late: Tally,
    is_goal_open: bool,
    /// When the clock of each timed ring started.
    started_s: [f32; MOST_RINGS],
}

impl Locks {
    pub(super) fn digest(&self, digest: &mut Digest) {
        if *self != Self::default() {
            digest.words([self.removed, self.late.bits(), self.is_goal_open.into()]);
            digest.numbers(self.started_s);
        }
    }
}

impl Flight {
    /// How the ring with this index stands.
    pub fn ring_state(&self, task: &Task, index: usize) -> RingState {
        self.objectives.rings.state(task, index)
    }

    /// A bit for each ring that is to be seen now.
    pub fn rings_shown(&self, task: &Task) -> u32 {
        self.objectives.rings.shown(task)
    }

    /// What is left of a timed ring's time.
    pub fn ring_time_left_s(&self, task: &Task, index: usize) -> f32 {
        self.objectives.rings.time_left_s(task, index, self.time_s())
    }

    /// The rings that were flown after their time.
    pub fn late_rings(&self) -> Tally {
        self.objectives.rings.locks.late
    }
}

impl Rings {
    /// A bit for each ring that is neither flown nor removed.
    fn left(&self, task: &Task) -> u32 {
        !(self.passed.bits() | self.locks.removed) & ((1 << task.rings.len()) - 1)
    }

    /// A bit for the ring whose turn it is, and for each other ring of its fork.
    fn due(&self, task: &Task) -> u32 {
        let left = self.left(task);
        // The console has no instruction that counts bits, and most courses remove none.
        let first = if self.locks.removed == 0 {
            self.passed.count()
        } else {
            left.trailing_zeros() as usize
        };
        task.rings.get(first).map_or(0, |ring| (1 << first | ring.rivals) & left)
    }

    pub(super) fn state(&self, task: &Task, index: usize) -> RingState {
        let ring = &task.rings[index];
        let is_unopened = ring.openers != 0 && ring.openers & self.passed.bits() == 0;
        if self.left(task) >> index & 1 == 0 {
            RingState::Gone
        } else if is_unopened || ring.role == Role::Goal && !self.locks.is_goal_open {
            RingState::Locked
        } else if task.rings_in_any_order || self.due(task) >> index & 1 == 1 {
            RingState::Open
        } else {
            RingState::Later
        }
    }

    /// Hidden ones are among them, for the caller to pass over.
    pub(super) fn shown(&self, task: &Task) -> u32 {
        if self.passed.count() >= task.rings_needed() {
            return 0;
        }
        let left = self.left(task);
        if task.rings_in_any_order {
            return left;
        }
        let later = (0..SHOWN_AHEAD).fold(left, |rest, _| rest & rest.wrapping_sub(1));
        left & !later | self.due(task)
    }

    pub(super) fn time_left_s(&self, task: &Task, index: usize, time_s: f32) -> f32 {
        let spent_s = time_s - self.locks.started_s[index];
        let is_running = self.state(task, index) == RingState::Open;
        max(task.rings[index].time_s - if is_running { spent_s } else { 0.0 }, 0.0)
    }

    /// Counts a ring, with all that follows from it.
    #[cold]
    pub(super) fn take(&mut self, task: &Task, index: usize, time_s: f32) {
        if task.rings[index].is_timed() && self.time_left_s(task, index, time_s) == 0.0 {
            self.locks.late.insert(index);
        }
        self.hold_clocks(task, time_s);
        self.passed.insert(index);
        self.locks.removed = removed_by(&task.rings, index, self.locks.removed);
    }

    /// Removes the first ring that is wholly above a diver, who can never get back to it, and gives
    /// its index. Rings beyond a change of craft are another craft's, and stay.
    #[inline(never)]
    pub(crate) fn lose_above(&mut self, task: &Task, height_m: f32, time_s: f32) -> Option<usize> {
        let (left, mut is_own) = (self.left(task), true);
        let rings = task.rings.iter().enumerate().filter(|(index, _)| left >> index & 1 == 1);
        let mut own =
            rings.take_while(|(_, it)| core::mem::replace(&mut is_own, it.becomes.is_none()));
        let (index, _) = own.find(|(_, ring)| ring.centre_m.z - ring.reach_m() > height_m)?;
        self.hold_clocks(task, time_s);
        // No earlier ring is of use to the craft that takes over.
        let lost = if task.rings[index].becomes.is_some() { (2 << index) - 1 } else { 1 << index };
        self.locks.removed = with_orphans(&task.rings, self.locks.removed | lost & left);
        Some(index)
    }

    /// Opens the goal once it is all that is left. Spare rings make way for it.
    pub(crate) fn review_goal(
        &mut self,
        task: &Task,
        goal: usize,
        is_rest_done: bool,
        time_s: f32,
    ) {
        let is_last =
            self.passed.count() + 1 >= task.rings_needed() || self.left(task) == 1 << goal;
        if !self.locks.is_goal_open && is_last {
            self.locks.removed |= self.left(task) & !(1 << goal);
            self.hold_clocks(task, time_s);
            self.locks.is_goal_open = is_rest_done;
        }
    }

    /// Call it before anything that may open a ring, whose clock then runs from now.
    fn hold_clocks(&mut self, task: &Task, time_s: f32) {
        for (index, ring) in task.rings.iter().enumerate() {
            if ring.is_timed() && self.state(task, index) != RingState::Open {
                self.locks.started_s[index] = time_s;
            }
        }
    }
}
