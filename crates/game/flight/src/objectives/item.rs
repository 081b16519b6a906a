//! What objectives yield to those who show them or fly them.

use updraft_formats::task::{Ball, Delivery, Ring, Rival, Subject, Target, Task};
use updraft_math::Vec3;

use super::rules::Rules;
use super::{Bouncer, ObjectiveKind, ask};
use crate::{Flight, Objective, WeakPoint};

/// What something to be done looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A ring to fly through.
    Ring,
    /// A board to shoot.
    Board,
    /// A balloon to burst.
    Balloon,
    /// Something to photograph.
    Camera,
    /// A perch to touch.
    Perch,
    /// A ball to push.
    Ball,
    /// Where to push it.
    Goal,
    /// A place among other sky divers.
    Formation,
    /// Something hidden.
    Star,
    /// A weak point of the giant's.
    Cog,
    /// A fire to put out.
    Fire,
    /// Where to get the water.
    Water,
    /// Someone to rescue.
    Climber,
    /// Where to take them.
    Refuge,
    /// Where to drop a parcel.
    Parcel,
    /// Someone to chase.
    Rival,
}

/// Where something to be done is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// What it looks like.
    pub symbol: Symbol,
    /// Its middle. In a list, one that moves is at its home.
    pub place_m: Vec3,
    /// How far it reaches from there.
    pub radius_m: f32,
    /// Whether it has been done.
    pub is_done: bool,
    /// Whether it is to be done now or soon.
    pub is_due: bool,
}

/// What a pilot has to do at a [`Marker`]. Kinds of objective that are flown alike share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed<'a> {
    /// Come within its radius.
    Touch,
    /// Fly through it, either way.
    Thread(&'a Ring),
    /// Burst it, by a missile or by the craft.
    Burst(&'a Target),
    /// Take its picture.
    Photograph(&'a Subject),
    /// Come down gently on its top.
    Alight,
    /// Touch it as it bounces about.
    Catch(&'a Bouncer),
    /// Push it to the goal.
    Push(&'a Bouncer, &'a Ball),
    /// Lie in it, as [`Flight::joining`] says.
    Join,
    /// Hit it, by a missile or by hovering into it.
    Strike(&'a WeakPoint),
    /// Fly low over the water there.
    Skim,
    /// Drop water on it.
    Douse,
    /// Drop a parcel into it.
    Deliver(&'a Delivery),
    /// Hold still within its radius.
    Hover,
    /// Keep close behind.
    Pursue(&'a Rival),
}

/// One thing to be done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item<'a> {
    /// Where.
    pub marker: Marker,
    /// How.
    pub deed: Deed<'a>,
    /// Whether something else must be done before it can be.
    pub is_locked: bool,
}

/// How much of one kind of objective is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is counted.
    pub symbol: Symbol,
    /// How many are done.
    pub done: usize,
    /// How many the task asks for.
    pub needed: usize,
    /// Whether an item counts only once those before it are done.
    pub is_in_order: bool,
}

impl Flight {
    /// The item of a kind with this index, unless the task has fewer.
    pub fn item<'a>(
        &'a self,
        task: &'a Task,
        kind: ObjectiveKind,
        index: usize,
    ) -> Option<Item<'a>> {
        ask!(self.objectives, kind, rules => rules.item(task, index))
    }

    /// How many items of a kind the task has.
    pub fn item_count(&self, task: &Task, kind: ObjectiveKind) -> usize {
        ask!(self.objectives, kind, rules => rules.count(task))
    }

    /// Gives each thing that the task asks for to `take`, those of a kind together. Hidden things
    /// stay hidden.
    pub fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        for kind in ObjectiveKind::ALL {
            ask!(self.objectives, kind, rules => rules.markers(task, take));
        }
    }

    /// How much of a kind is done, if it is counted in this task.
    pub fn progress_of(&self, task: &Task, kind: ObjectiveKind) -> Option<Progress> {
        ask!(self.objectives, kind, rules => rules.progress(task))
    }

    /// The count of what the pilot is at now, or last finished.
    pub fn progress(&self, task: &Task) -> Option<Progress> {
        if let Some(Objective::Do(kind, _)) = self.objective() {
            return self.progress_of(task, kind);
        }
        let mut last = None;
        for kind in ObjectiveKind::ALL {
            let progress = self.progress_of(task, kind).filter(|it| it.needed > 0);
            if progress.is_some_and(|it| it.done < it.needed) {
                return progress;
            }
            last = progress.or(last);
        }
        last
    }

    /// How many things are done, of all that a ghost can be raced to.
    pub fn feats(&self) -> usize {
        let all = &self.objectives;
        let adventures = [all.fight.broken, all.fires.doused, all.rescue.safe, self.delivered()];
        let tallies = [[self.rings(), self.targets(), self.perches(), self.popped()], adventures];
        // Most steps of most flights find most of these empty, and counting bits is slow.
        let counts = tallies.as_flattened().iter().filter(|it| it.bits() != 0).map(|it| it.count());
        counts.sum::<usize>() + self.formations_made() + usize::from(all.rival.snatched)
    }

    /// How far the pilot has come with something that takes a while: filling the tank with water,
    /// winching a climber, or snatching a ribbon.
    pub fn effort(&self) -> Option<f32> {
        let all = &self.objectives;
        all.fires.filling().or(all.rescue.winching()).or(all.rival.snatching())
    }

    /// What reports call a kind.
    pub fn objective_word(&self, kind: ObjectiveKind) -> &'static str {
        ask!(self.objectives, kind, rules => rules.word())
    }
}
