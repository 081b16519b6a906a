//! What the HUD tells the pilot.

use updraft_craft::{Drive, Gear, Spec};
use updraft_formats::task::Task;
use updraft_math::{Vec3, max};
use updraft_sim::craft::State;
use updraft_sim::gyro::SOFT_LANDING_MPS;
use updraft_world::floor::{Site, least};
use updraft_world::terrain::Terrain;

use super::quests::{Quest, Sieve};
use super::reach::{Aim, Glide, Lift, Prospect};
use super::{Flight, outcome};

/// The path ahead is searched for the ground in steps of this length.
const PREDICTION_STEP_S: f32 = 1.0;
const PREDICTION_STEPS: u8 = 15;
/// The pointer stays with a goal until another is nearer than this share of its distance.
pub(super) const LOYALTY: f32 = 0.6;

/// What the pilot should do now. Indices are into the task's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Hold A until airborne.
    TakeOff,
    /// Fly through this ring.
    Ring(usize),
    /// Burst this target.
    Target(usize),
    /// Photograph this subject.
    Photo(usize),
    /// Gain height.
    Climb,
    /// Fly to this thermal, since what is next is too far to glide to.
    FindLift(usize),
    /// Anything: this is free flight.
    Explore,
    /// Touch down on the runway or a pad.
    Land,
    /// Come to rest.
    Stop,
}

/// How a touchdown turns out, by its rate of sink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    /// It earns all the points for impact.
    Gentle,
    /// It is a landing on any firm ground.
    Firm,
    /// It is a landing on the runway, and a knock elsewhere.
    Hard,
    /// It is no landing.
    TooHard,
}

/// The sink rates that divide one kind of touchdown from the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandingSpeeds {
    /// Up to this, the task gives all its points for impact.
    pub perfect_mps: f32,
    /// Under this, any dry ground takes a landing, and it is not called hard.
    pub safe_mps: f32,
    /// From this on there is no landing: the gyrocopter is knocked, and the glider wrecked.
    pub too_hard_mps: f32,
}

impl LandingSpeeds {
    /// The speeds for a task.
    pub fn of(task: &Task) -> Self {
        let impact = &task.scoring.impact;
        let most = outcome::peak(impact);
        let perfect = impact.iter().rfind(|&&(_, points)| points == most);
        let &Spec { gentle_mps, too_hard_mps, .. } = Spec::of(task.craft);
        Self {
            perfect_mps: perfect.map_or(gentle_mps, |&(speed_mps, _)| speed_mps),
            safe_mps: SOFT_LANDING_MPS,
            too_hard_mps,
        }
    }

    /// How a touchdown at this rate turns out.
    pub fn impact(&self, sink_mps: f32) -> Impact {
        match sink_mps {
            _ if sink_mps <= self.perfect_mps => Impact::Gentle,
            _ if sink_mps < self.safe_mps => Impact::Firm,
            _ if sink_mps < self.too_hard_mps => Impact::Hard,
            _ => Impact::TooHard,
        }
    }
}

impl Flight {
    /// What the pilot should do now; nothing once crashed or finished.
    pub fn objective(&self) -> Option<Objective> {
        let state = self.craft.state();
        if self.outcome.is_some() || state.crash().is_some() {
            return None;
        }
        let goal = if self.is_dry() { Objective::Land } else { self.goal };
        let is_grounded = match self.craft.spec().gear {
            Gear::Wheels => goal == Objective::Land && self.craft.has_flown(),
            Gear::Feet => state != State::AtRest,
        };
        // A hop over a bump does not change what the pilot is doing.
        Some(match (self.aloft, is_grounded) {
            (true, _) => goal,
            (false, true) => Objective::Stop,
            (false, false) => Objective::TakeOff,
        })
    }

    /// Where to head for the objective, if that is anywhere. Hidden thermals stay hidden.
    pub fn destination_m(&self, task: &Task, terrain: &Terrain) -> Option<Vec3> {
        let at_m = self.craft.position_m();
        match self.objective()? {
            Objective::Climb => {
                let glide = self.soars().then(|| Glide::of(self));
                let useful = task.weather.thermals.iter().filter(|it| {
                    let is_in_reach =
                        || glide.as_ref().is_none_or(|glide| glide.gains_in(it, true));
                    it.visible
                        && it.updraft_mps > 0.0
                        && it.base_m.z + it.fade_out_start_m > at_m.z
                        && is_in_reach()
                });
                let places_m = useful.map(|thermal| thermal.base_m.with_z(at_m.z));
                least(places_m, |place_m| place_m.distance_squared(at_m))
            }
            Objective::FindLift(index) => Some(task.weather.thermals[index].base_m.with_z(at_m.z)),
            Objective::Explore if !self.is_astray() => None,
            Objective::Land | Objective::Explore => {
                Some(self.landing_site(task, terrain).centre_m(task, terrain))
            }
            Objective::TakeOff
            | Objective::Ring(_)
            | Objective::Target(_)
            | Objective::Photo(_) => self.next_marker(task).map(|marker| marker.place_m),
            Objective::Stop => None,
        }
    }

    /// Whether the craft can get only as far as it can glide.
    pub(super) fn soars(&self) -> bool {
        match self.craft.spec().drive {
            Drive::Engine => false,
            Drive::Soaring => true,
        }
    }

    /// The nearest place to land.
    pub fn landing_site(&self, task: &Task, terrain: &Terrain) -> Site {
        Site::nearest(self.craft.position_m().truncate(), task, terrain)
    }

    /// Chooses the goal. A glider is never sent to what it can no longer reach.
    #[inline(never)]
    pub(super) fn rethink(&mut self, task: &Task, terrain: &Terrain) {
        let wanted = self.choose_goal(task, &|_| true);
        let ring = Some(wanted).filter(|it| matches!(it, Objective::Ring(_)));
        self.next_ring = match ring.or_else(|| Quest::Rings.choose(self, task, &|_| true)) {
            Some(Objective::Ring(index)) => index,
            _ => task.rings.len(),
        };
        if self.soars() && self.aloft && task.is_scored() {
            self.rethink_glide(wanted, task, terrain);
        } else {
            self.goal = wanted;
        }
    }

    /// Keeps to what is `wanted` while a glide or some lift can get there. Otherwise it takes what
    /// else is within a glide, and in the end the landing.
    #[inline(never)]
    fn rethink_glide(&mut self, wanted: Objective, task: &Task, terrain: &Terrain) {
        let glide = Glide::of(self);
        // Before the clock starts there is no earlier goal to be loyal to.
        let is_goal = |objective| objective == self.goal || self.clock_steps == 0;
        let site = || Aim::of_site(self.landing_site(task, terrain), task, terrain);
        let way_to = |objective| {
            let aim =
                if objective == Objective::Land { Some(site()) } else { Aim::of(objective, task) };
            let is_hoped_for =
                is_goal(objective) && !(objective == Objective::Land && self.falls_short());
            if aim.is_some_and(|aim| glide.reaches(aim, is_hoped_for)) {
                return Some(objective);
            }
            Some(match self.find_lift(&glide, aim, task, terrain)? {
                Lift::Yonder(index) if objective != Objective::Climb => Objective::FindLift(index),
                _ => objective,
            })
        };
        let is_in_glide = |it| Aim::of(it, task).is_some_and(|aim| glide.reaches(aim, is_goal(it)));
        let way = way_to(wanted).or_else(|| way_to(self.choose_goal(task, &is_in_glide)));
        let goal = way.unwrap_or(Objective::Land);
        let has_given_up = goal == Objective::Land && wanted != Objective::Land;
        (self.goal, self.prospect) = (goal, Prospect { has_given_up, falls_short: way.is_none() });
        if let Objective::Ring(index) = goal {
            self.next_ring = index;
        }
    }

    /// The first that `may` be chosen of each quest in turn, and then the landing. Height comes first
    /// if the thermals will end, since the rest can wait.
    fn choose_goal(&self, task: &Task, may: Sieve) -> Objective {
        if !task.is_scored() {
            return Objective::Explore;
        }
        let choose = |quest: Quest| quest.choose(self, task, may);
        let urgent = task.weather.thermals_end_s.and_then(|_| choose(Quest::Height));
        urgent.or_else(|| Quest::ALL.into_iter().find_map(choose)).unwrap_or(Objective::Land)
    }

    /// The nearest of some places that `may` be chosen, favouring the one that is the goal already.
    #[inline(never)]
    pub(super) fn nearest(
        &self,
        objective: fn(usize) -> Objective,
        may: Sieve,
        places_m: &mut dyn Iterator<Item = (usize, Vec3)>,
    ) -> Option<Objective> {
        let at_m = self.craft.position_m();
        let nearest =
            least(places_m.filter(|&(index, _)| may(objective(index))), |&(index, place_m)| {
                let share = if objective(index) == self.goal { LOYALTY * LOYALTY } else { 1.0 };
                share * place_m.distance_squared(at_m)
            });
        nearest.map(|(index, _)| objective(index))
    }

    /// The height of the wheels or the feet above the pad, land or sea below.
    pub fn height_above_ground_m(&self, terrain: &Terrain) -> f32 {
        max(0.0, self.clearance_m(self.craft.position_m(), terrain))
    }

    /// Where the present velocity meets a pad, the land or the sea, if that is within 15 s.
    pub fn predicted_touchdown_m(&self, terrain: &Terrain) -> Option<Vec3> {
        if self.craft.state() != State::Airborne {
            return None;
        }
        let stride_m = self.craft.velocity_mps() * PREDICTION_STEP_S;
        let mut at_m = self.craft.position_m();
        let mut height_m = max(self.clearance_m(at_m, terrain), 0.01);
        for _ in 0..PREDICTION_STEPS {
            let next_height_m = self.clearance_m(at_m + stride_m, terrain);
            if next_height_m <= 0.0 {
                let share = height_m / max(height_m - next_height_m, 1e-6);
                let place_m = (at_m + stride_m * share).truncate();
                return Some(place_m.extend(self.floor(terrain).height_m(place_m)));
            }
            (at_m, height_m) = (at_m + stride_m, next_height_m);
        }
        None
    }

    fn clearance_m(&self, origin_m: Vec3, terrain: &Terrain) -> f32 {
        let floor_m = self.floor(terrain).height_m(origin_m.truncate());
        origin_m.z - self.craft.origin_height_m() - floor_m
    }
}
