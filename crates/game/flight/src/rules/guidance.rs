//! What the HUD tells the pilot.

use updraft_craft::{Drive, Gear, Spec};
use updraft_formats::task::Task;
use updraft_math::{Vec3, max};
use updraft_sim::belt;
use updraft_sim::craft::State;
use updraft_sim::gyro::SOFT_LANDING_MPS;
use updraft_sim::skydiver::Stage;
use updraft_world::floor::{Site, least};
use updraft_world::terrain::Terrain;

use super::reach::{Aim, Glide, Lift, Prospect};
use super::{Flight, outcome};
use crate::objectives::{Deed, Item, Marker, ObjectiveKind, Outlook, Sieve};

/// The path ahead is searched for the ground in steps of this length.
const PREDICTION_STEP_S: f32 = 1.0;
const PREDICTION_STEPS: u8 = 15;
/// The pointer stays with a goal until another is nearer than this share of its distance.
pub(crate) const LOYALTY: f32 = 0.6;

/// What the pilot should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Leave the ground.
    TakeOff,
    /// See to the [`Item`] of this kind with this index.
    Do(ObjectiveKind, usize),
    /// Gain height.
    Climb,
    /// Fly to the task's thermal with this index, since what is next is too far to glide to.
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
        Self::with(Spec::of(task.last_craft()), task)
    }

    fn with(&Spec { drive, gentle_mps, too_hard_mps, .. }: &Spec, task: &Task) -> Self {
        let impact = &task.scoring.impact;
        let most = outcome::peak(impact);
        let perfect = impact.iter().rfind(|&&(_, points)| points == most);
        Self {
            perfect_mps: perfect.map_or(gentle_mps, |&(speed_mps, _)| speed_mps),
            // A canopy is either landed or wrecked, on any ground.
            safe_mps: if matches!(drive, Drive::Falling) { too_hard_mps } else { SOFT_LANDING_MPS },
            too_hard_mps,
        }
    }

    /// The speeds for a perch, which any harder touch does not clear.
    pub const PERCH: Self = Self {
        perfect_mps: 0.6 * belt::SOFT_LANDING_MPS,
        safe_mps: belt::SOFT_LANDING_MPS,
        too_hard_mps: belt::SOFT_LANDING_MPS,
    };

    /// The speeds for what the pilot is to do, if that is to come down gently on something.
    pub fn for_objective(
        flight: &Flight,
        objective: Option<Objective>,
        task: &Task,
    ) -> Option<Self> {
        let craft = flight.craft();
        let is_in_free_fall = craft.diver().is_some_and(|it| it.stage() != Stage::Canopy);
        match objective? {
            _ if is_in_free_fall || craft.spec().gear.rebounds() => None,
            Objective::Land => Some(Self::with(craft.spec(), task)),
            Objective::Do(ObjectiveKind::Perch, _) => Some(Self::PERCH),
            _ => None,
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
            Gear::Feet { .. } => state != State::AtRest,
            Gear::Legs | Gear::Tiptoes => false,
            Gear::Springs => return Some(goal),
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
                let glide = Glide::of(self);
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
            Objective::Land | Objective::Explore => Some(self.landing_m(task, terrain)),
            Objective::TakeOff | Objective::Do(..) => {
                self.next_marker(task, terrain).map(|marker| marker.place_m)
            }
            Objective::Stop => None,
        }
    }

    /// The nearest place to land.
    pub fn landing_site(&self, task: &Task, terrain: &Terrain) -> Site {
        Site::nearest(self.craft.position_m().truncate(), self.time_s(), task, terrain)
    }

    /// Where its middle is now.
    pub fn landing_m(&self, task: &Task, terrain: &Terrain) -> Vec3 {
        self.landing_site(task, terrain).centre_m(self.time_s(), task, terrain)
    }

    /// The place to land that the craft is on or over.
    pub fn site_below(&self, task: &Task, terrain: &Terrain) -> Option<Site> {
        Site::at(self.craft.position_m().truncate(), self.time_s(), task, terrain)
    }

    /// The thing to head for, where it is now. On the ground, it is the first after taking off.
    pub fn next_marker(&self, task: &Task, terrain: &Terrain) -> Option<Marker> {
        let objective = self.objective()?;
        let objective = if objective == Objective::TakeOff { self.goal } else { objective };
        let Objective::Do(kind, index) = objective else { return None };
        let Item { marker, deed, .. } = self.item(task, kind, index)?;
        let life = terrain.life();
        Some(match deed {
            Deed::Burst(target) => {
                Marker { place_m: target.centre_m(life, self.time_s()), ..marker }
            }
            Deed::Photograph(it) => Marker { place_m: it.place_m(life, self.time_s()), ..marker },
            Deed::Thread(ring) => {
                Marker { place_m: ring.opening(self.time_s()).centre_m, ..marker }
            }
            Deed::Deliver(net) => Marker { place_m: net.place_m(life, self.time_s()), ..marker },
            Deed::Strike(_)
            | Deed::Skim
            | Deed::Douse
            | Deed::Hover
            | Deed::Pursue(_)
            | Deed::Touch
            | Deed::Alight
            | Deed::Catch(_)
            | Deed::Push(..)
            | Deed::Join => marker,
        })
    }

    /// Chooses the goal. A glider is never sent to what it can no longer reach.
    pub(super) fn rethink(&mut self, task: &Task, terrain: &Terrain) {
        if let Some(goal) = task.goal_ring() {
            let is_done =
                |kind| kind == ObjectiveKind::Ring || self.objectives.lack(kind, task).is_none();
            let is_rest_done = ObjectiveKind::ALL.into_iter().all(is_done);
            self.objectives.rings.review_goal(task, goal, is_rest_done, self.time_s());
        }
        let outlook = self.outlook(task, &|_| true);
        let mut goal = self.choose_goal(&self.outlook(task, &|it| self.can_fall_to(it, task)));
        if self.aloft
            && task.is_scored()
            && let Some(glide) = Glide::of(self)
        {
            (goal, self.prospect) = self.within_reach(&glide, goal, task, terrain);
        }
        self.objectives.heed(goal, &outlook);
        self.goal = goal;
    }

    /// Keeps to what is `wanted` while a glide or some lift can get there. Otherwise it takes what
    /// else is within a glide, and in the end the landing.
    fn within_reach(
        &self,
        glide: &Glide,
        wanted: Objective,
        task: &Task,
        terrain: &Terrain,
    ) -> (Objective, Prospect) {
        // Before the clock starts there is no earlier goal to be loyal to.
        let is_goal = |objective| objective == self.goal || self.clock_steps == 0;
        let site = || Aim::of_landing(self, task, terrain);
        let way_to = |objective| {
            let aim = if objective == Objective::Land {
                Some(site())
            } else {
                Aim::of(objective, self, task)
            };
            let is_hoped_for =
                is_goal(objective) && !(objective == Objective::Land && self.falls_short());
            if aim.is_some_and(|aim| glide.reaches(aim, is_hoped_for)) {
                return Some(objective);
            }
            Some(match self.find_lift(glide, aim, task, terrain)? {
                Lift::Yonder(index) if objective != Objective::Climb => Objective::FindLift(index),
                _ => objective,
            })
        };
        let is_in_glide =
            |it| Aim::of(it, self, task).is_some_and(|aim| glide.reaches(aim, is_goal(it)));
        let way =
            way_to(wanted).or_else(|| way_to(self.choose_goal(&self.outlook(task, &is_in_glide))));
        let goal = way.unwrap_or(Objective::Land);
        let has_given_up = goal == Objective::Land && wanted != Objective::Land;
        (goal, Prospect { has_given_up, falls_short: way.is_none() })
    }

    fn outlook<'a>(&self, task: &'a Task, may: Sieve<'a>) -> Outlook<'a> {
        let can_climb = self.craft.diver().is_none()
            && (!self.craft.spec().drive.soars() || self.atmosphere.has_thermals());
        let (at_m, has_film) = (self.craft.position_m(), self.film_left() > 0);
        Outlook { task, at_m, goal: self.goal, can_climb, has_film, may }
    }

    /// The first that may be chosen of each kind in turn, and then the landing. Formations come
    /// first, and so does height if the thermals will end, since the rest can wait.
    fn choose_goal(&self, outlook: &Outlook) -> Objective {
        if !outlook.task.is_scored() {
            return Objective::Explore;
        }
        let choose = |kind| self.objectives.choose(kind, outlook);
        let ends_s = outlook.task.weather.thermals_end_s;
        let urgent = ends_s.and_then(|_| choose(ObjectiveKind::Height));
        if self.craft.spec().drive.is_leisurely() && !outlook.task.is_timed() {
            return self.choose_nearest(outlook);
        }
        choose(ObjectiveKind::Formation)
            .or(urgent)
            .or_else(|| ObjectiveKind::ALL.into_iter().find_map(choose))
            .unwrap_or(Objective::Land)
    }

    /// With no clock there is no order, and the pointer takes whichever kind is nearest.
    #[inline(never)]
    fn choose_nearest(&self, outlook: &Outlook) -> Objective {
        let choices = ObjectiveKind::ALL.map(|kind| self.objectives.choose(kind, outlook));
        let nearest = least(choices.into_iter().flatten(), |&objective| {
            let Objective::Do(kind, index) = objective else { return f32::MAX };
            let share = if objective == self.goal { LOYALTY * LOYALTY } else { 1.0 };
            let item = self.item(outlook.task, kind, index);
            item.map_or(f32::MAX, |it| share * it.marker.place_m.distance_squared(outlook.at_m))
        });
        nearest.unwrap_or(Objective::Land)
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
