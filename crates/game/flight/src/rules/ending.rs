//! When a flight ends, and how.

use updraft_formats::task::{Start, Task};
use updraft_math::Magnitude;
use updraft_sim::craft::{Crash, State, Touchdown};
use updraft_world::floor::Site;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use super::{Flight, Objective, Outcome};
use crate::ObjectiveKind;

/// A craft that crawls for this long, as on a hill with the power on, is stuck.
const LONGEST_CRAWL_STEPS: u32 = 5 * STEPS_PER_S;

/// A craft that perches may stand for this long on a place to land while there is more to do.
const LONGEST_PAUSE_STEPS: u32 = 3 * STEPS_PER_S;

/// How the craft last came down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    None,
    TooHard,
    Landed(Touchdown),
    Crashed(Crash),
}

/// How a flight ended. Only a landing earns points for the landing, and only a success for time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// Touched down on a pad, or touched down and stopped on the runway.
    Landed(Landing),
    /// Flew through the goal ring.
    Goal,
    /// Did all that there was to do, in a task that needs no landing.
    Done,
    /// Touched down somewhere else, in a task with no pads.
    MissedRunway,
    /// Touched down somewhere else, in a task with pads.
    MissedPad,
    /// Touched down on the runway and stopped off it.
    RanOffRunway,
    /// Came down too hard for it to be a landing.
    LandedTooHard,
    /// Stopped without having climbed high enough to land.
    NeverClimbed,
    /// Ran dry before taking off, or in free flight away from the runway.
    OutOfFuel,
    /// Reached the task's time limit.
    OutOfTime,
    /// Stayed too far from the island until the countdown ran out.
    OutToSea,
    /// Wrecked.
    Crashed(Crash),
}

impl Ending {
    /// A few words for the results.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Landed(Landing { site: Site::Runway, .. }) => "Landed on the runway",
            Self::Landed(Landing { site: Site::Pad(_), .. }) => "Landed on the pad",
            Self::Goal => "Through the goal",
            Self::Done => "All done",
            Self::MissedRunway => "Touched down off the runway",
            Self::MissedPad => "Touched down off the pad",
            Self::RanOffRunway => "Ran off the runway",
            Self::LandedTooHard => "Came down too hard",
            Self::NeverClimbed => "Stopped before climbing away",
            Self::OutOfFuel => "Out of fuel",
            Self::OutOfTime => "Out of time",
            Self::OutToSea => "Flew too far out to sea",
            Self::Crashed(Crash::BodyTooFast) => "Hit the ground too fast",
            Self::Crashed(Crash::BodyTooSteep) => "Hit the ground too steeply",
            Self::Crashed(Crash::RotorTooFast) => "The rotor hit the ground",
            Self::Crashed(Crash::RotorTooSteep) => "The rotor struck head on",
            Self::Crashed(Crash::Overturned) => "Tipped over",
            Self::Crashed(Crash::Obstacle) => "Hit an obstacle",
            Self::Crashed(Crash::Water) => "Ditched in the sea",
            Self::Crashed(Crash::Lava) => "Came down in the lava",
            Self::Crashed(Crash::Hillside) => "Flew into the hillside",
            Self::Crashed(Crash::Cliff) => "Flew into a cliff",
            Self::Crashed(Crash::NoChute) => "The parachute was never opened",
            Self::Crashed(Crash::NoFlare) => "Came down without flaring",
            Self::Crashed(Crash::LandedTooFast) => "Too fast to run it out",
            Self::Crashed(Crash::WingHit) => "The wing hit the ground",
        }
    }

    /// Whether it is how the task was meant to end.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Landed(_) | Self::Goal | Self::Done)
    }

    /// One word for scripts and logs. Unlike the reason, it never changes.
    pub fn word(self) -> &'static str {
        match self {
            Self::Landed(_) => "landed",
            Self::Goal => "goal",
            Self::Done => "done",
            Self::MissedRunway => "missed-runway",
            Self::MissedPad => "missed-pad",
            Self::RanOffRunway => "ran-off-runway",
            Self::LandedTooHard => "landed-too-hard",
            Self::NeverClimbed => "never-climbed",
            Self::OutOfFuel => "out-of-fuel",
            Self::OutOfTime => "out-of-time",
            Self::OutToSea => "out-to-sea",
            Self::Crashed(_) => "crashed",
        }
    }
}

/// The measures of a landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// Where it was.
    pub site: Site,
    /// The speed of the wheel or the feet into the ground.
    pub closing_speed_mps: f32,
    /// The distance at touchdown from the runway's centre line, or from the pad's middle.
    pub touchdown_offset_m: f32,
    /// The same distance at rest. It counts only on the runway.
    pub stop_offset_m: f32,
}

impl Flight {
    /// What first went wrong, once the craft is tumbling or wrecked. A wreck that falls from a
    /// cliff into the sea has hit a cliff.
    pub fn crash(&self) -> Option<Crash> {
        match self.arrival {
            Arrival::Crashed(crash) => Some(crash),
            _ => self.craft.state().crash(),
        }
    }

    /// The score, from the step that decides it. For a crash that is the first blow.
    pub fn decided_score(&self, task: &Task) -> Option<u8> {
        let crashed = || Some(Outcome::judge(self, Ending::Crashed(self.crash()?), task).score);
        self.outcome.as_ref().map(|outcome| outcome.score).or_else(crashed)
    }

    pub(super) fn ending(&self, task: &Task, terrain: &Terrain) -> Option<Ending> {
        if task.goal_ring().is_some_and(|goal| self.rings().contains(goal)) {
            return Some(Ending::Goal);
        }
        if task.ends_when_done && self.has_done_all(task) {
            // The giant's fall is worth waiting for.
            let is_watching = self.objectives.fight.is_falling() && self.crash().is_none();
            return (!is_watching).then_some(Ending::Done);
        }
        let stopped = match self.craft.state() {
            State::Wrecked(_) => return self.crash().map(Ending::Crashed),
            State::Tumbling(_) => return None,
            State::Airborne => false,
            State::OnWheels if self.craft.spec().gear.rebounds() => self.has_landed(task, terrain),
            State::OnWheels | State::AtRest if self.craft.spec().gear.perches() => {
                if task.is_scored() && self.is_dry() && !self.has_landed(task, terrain) {
                    return Some(Ending::OutOfFuel);
                }
                let is_through = self.goal == Objective::Land || self.is_dry();
                (is_through || self.crawl_steps >= LONGEST_PAUSE_STEPS)
                    && self.has_landed(task, terrain)
            }
            State::OnWheels => self.crawl_steps >= LONGEST_CRAWL_STEPS,
            State::AtRest => true,
        };
        let is_late = task.is_scored() && self.time_s() >= task.time_limit_s;
        let ending = stopped.then(|| self.ending_at_rest(task, terrain)).flatten();
        let is_lost = self.astray_steps > 0 && self.countdown_s(task) == Some(0);
        ending.or(is_late.then_some(Ending::OutOfTime)).or(is_lost.then_some(Ending::OutToSea))
    }

    #[inline(never)]
    fn has_done_all(&self, task: &Task) -> bool {
        ObjectiveKind::ALL.into_iter().all(|kind| self.objectives.lack(kind, task).is_none())
    }

    fn has_landed(&self, task: &Task, terrain: &Terrain) -> bool {
        task.is_scored()
            && matches!(self.arrival, Arrival::Landed(_))
            && self.is_over_site(task, terrain)
    }

    fn ending_at_rest(&self, task: &Task, terrain: &Terrain) -> Option<Ending> {
        let place_m = self.craft.position_m().truncate();
        let is_on_runway = terrain.airfield().contains(place_m);
        let has_strayed =
            !is_on_runway && matches!(task.start, Start::Runway | Start::RunwayReversed);
        if !task.is_scored() || !(self.craft.has_flown() || has_strayed) {
            let is_stranded =
                self.is_dry() && self.clock_steps > 0 && !self.is_at_pump(task, terrain);
            return is_stranded.then_some(Ending::OutOfFuel);
        }
        let touchdown = match self.arrival {
            Arrival::None => return Some(Ending::NeverClimbed),
            Arrival::TooHard => return Some(Ending::LandedTooHard),
            Arrival::Crashed(crash) => return Some(Ending::Crashed(crash)),
            Arrival::Landed(touchdown) => touchdown,
        };
        Some(match Site::at(touchdown.place_m, self.touchdown_s, task, terrain) {
            None if task.pads.is_empty() => Ending::MissedRunway,
            None => Ending::MissedPad,
            Some(Site::Runway) if !is_on_runway => Ending::RanOffRunway,
            Some(site) => {
                let offset_m = |place_m, time_s| match site {
                    Site::Runway => terrain.airfield().to_local(place_m).x.abs(),
                    Site::Pad(pad) => (place_m
                        - task.pads[pad].middle_m(terrain.life(), time_s).truncate())
                    .magnitude(),
                };
                Ending::Landed(Landing {
                    site,
                    closing_speed_mps: touchdown.closing_speed_mps,
                    touchdown_offset_m: offset_m(touchdown.place_m, self.touchdown_s),
                    stop_offset_m: offset_m(place_m, self.time_s()),
                })
            }
        })
    }

    /// In free flight, coming back to a place to land fills the tank, and so does standing
    /// anywhere for a craft that perches.
    pub(super) fn is_at_pump(&self, task: &Task, terrain: &Terrain) -> bool {
        !task.is_scored()
            && self.craft.has_flown()
            && (self.craft.spec().gear.perches() || self.site_below(task, terrain).is_some())
    }
}
