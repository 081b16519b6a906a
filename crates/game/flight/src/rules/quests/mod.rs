//! The kinds of thing that a task can ask for, each in a file that yields its markers, its
//! progress and its line of the score sheet. The radar, the pointer and the map read only those.

mod height;
mod photos;
mod rings;
mod secrets;
mod targets;

use updraft_formats::task::Task;
use updraft_math::Vec3;

use super::{Flight, Line, Objective};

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
    /// Something hidden.
    Star,
}

/// One thing to be done, and where it is.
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

/// How much of a quest is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is counted.
    pub symbol: Symbol,
    /// How many are done.
    pub done: usize,
    /// How many the task asks for.
    pub needed: usize,
}

/// Says whether an objective may be chosen.
pub(super) type Sieve<'a> = &'a dyn Fn(Objective) -> bool;

/// What each kind of quest must say of itself.
trait Rules {
    /// What to head for next, if any more is needed.
    fn choose(flight: &Flight, task: &Task, may: Sieve) -> Option<Objective>;
    /// Gives each of its markers to `take`.
    fn markers(flight: &Flight, task: &Task, take: &mut dyn FnMut(Marker));
    /// Its count, if the task has one.
    fn progress(flight: &Flight, task: &Task) -> Option<Progress>;
    /// Its line of the score sheet, if it is ever scored.
    fn line(flight: &Flight, task: &Task) -> Option<Line>;
    /// What it lacks, if that stops the time from being scored.
    fn lack(flight: &Flight, task: &Task) -> Option<&'static str>;
}

/// A kind of thing that a task can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quest {
    Rings,
    Targets,
    Photos,
    Height,
    Secrets,
}

macro_rules! by_rules {
    ($quest:expr, $($call:tt)*) => {
        match $quest {
            Quest::Rings => rings::Rings::$($call)*,
            Quest::Targets => targets::Targets::$($call)*,
            Quest::Photos => photos::Photos::$($call)*,
            Quest::Height => height::Height::$($call)*,
            Quest::Secrets => secrets::Secrets::$($call)*,
        }
    };
}

impl Quest {
    /// In the order that they are flown, counted and scored.
    pub const ALL: [Self; 5] =
        [Self::Rings, Self::Targets, Self::Photos, Self::Height, Self::Secrets];

    #[inline(never)]
    pub fn choose(self, flight: &Flight, task: &Task, may: Sieve) -> Option<Objective> {
        by_rules!(self, choose(flight, task, may))
    }

    #[inline(never)]
    pub fn line(self, flight: &Flight, task: &Task) -> Option<Line> {
        by_rules!(self, line(flight, task))
    }

    #[inline(never)]
    pub fn lack(self, flight: &Flight, task: &Task) -> Option<&'static str> {
        by_rules!(self, lack(flight, task))
    }
}

impl Flight {
    /// Gives each thing that the task asks for to `take`, those of a kind together. Hidden things
    /// stay hidden.
    #[inline(never)]
    pub fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        for quest in Quest::ALL {
            by_rules!(quest, markers(self, task, take));
        }
    }

    /// The thing to head for, where it is now. On the ground, it is the first after taking off.
    #[inline(never)]
    pub fn next_marker(&self, task: &Task) -> Option<Marker> {
        let objective = self.objective()?;
        match if objective == Objective::TakeOff { self.goal } else { objective } {
            Objective::Ring(index) => Some(rings::marker(self, task, index)),
            Objective::Target(index) => {
                let place_m = task.targets[index].centre_m(self.time_s());
                Some(Marker { place_m, ..targets::marker(self, task, index) })
            }
            Objective::Photo(index) => Some(photos::marker(self, task, index)),
            Objective::TakeOff
            | Objective::Climb
            | Objective::FindLift(_)
            | Objective::Explore
            | Objective::Land
            | Objective::Stop => None,
        }
    }

    /// The count of what the pilot is at now, or last finished.
    #[inline(never)]
    pub fn progress(&self, task: &Task) -> Option<Progress> {
        let mut last = None;
        for quest in Quest::ALL {
            let progress = by_rules!(quest, progress(self, task)).filter(|it| it.needed > 0);
            if progress.is_some_and(|it| it.done < it.needed) {
                return progress;
            }
            last = progress.or(last);
        }
        last
    }
}
