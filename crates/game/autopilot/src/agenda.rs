//! What to do next.

use updraft_flight::{Flight, Objective};
use updraft_formats::task::{Action, Task};
use updraft_math::{Magnitude, Vec3};

use super::course::has_reached;
use super::track::Track;

/// The gyrocopter leaves its course for a refuelling zone below this share of a tank.
const RESERVE_FUEL: f32 = 0.08;
/// And this much more for each metre to the zone.
const FUEL_PER_M: f32 = 6e-5;

/// One thing to do. Indices are into the task's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Errand {
    Waypoint(usize),
    Refuel(usize),
    Ring(usize),
    Target(usize),
    Photo(usize),
    Secret(usize),
    Height,
    #[default]
    Land,
}

/// The lists of things that count, in the order of [`Agenda::next`].
const LISTS: [fn(usize) -> Errand; 4] =
    [Errand::Ring, Errand::Target, Errand::Photo, Errand::Secret];

impl Errand {
    /// Where it is, if it has one place.
    pub fn place_m(self, task: &Task) -> Option<Vec3> {
        Some(match self {
            Self::Waypoint(index) => task.route[index].position_m,
            Self::Refuel(index) => task.fuel_zones[index].centre_m,
            Self::Ring(index) => task.rings[index].centre_m,
            Self::Target(index) => task.targets[index].home_m,
            Self::Photo(index) => task.subjects[index].centre_m,
            Self::Secret(index) => task.secrets[index].centre_m,
            Self::Height | Self::Land => return None,
        })
    }

    fn is_done(self, flight: &Flight, task: &Task, track: &Track) -> bool {
        match self {
            Self::Waypoint(index) => match task.route[index].action {
                Action::Pass => has_reached(task.route[index].position_m, track),
                Action::Refuel => flight.is_refuelling(),
                Action::Climb => false,
            },
            Self::Refuel(_) => flight.is_refuelling(),
            Self::Ring(index) => flight.rings().contains(index),
            Self::Target(index) => flight.targets().contains(index),
            Self::Photo(index) => flight.best_photo(index).is_some() || flight.film_left() == 0,
            Self::Secret(index) => flight.secrets().contains(index),
            Self::Height => flight.objective() != Some(Objective::Climb),
            Self::Land => false,
        }
    }
}

/// Goes down each of the task's lists in order, taking whichever list's turn is nearest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Agenda {
    /// Nothing until the next is chosen.
    errand: Option<Errand>,
    waypoints_flown: usize,
    /// How far down each list the autopilot has come. All before is done or given up.
    next: [usize; LISTS.len()],
    /// How many it has given up in each list.
    dropped: [usize; LISTS.len()],
    dropped_height: bool,
    dropped_fuel: bool,
}

impl Agenda {
    /// The errand, and whether it is a new one.
    pub fn review(&mut self, flight: &Flight, task: &Task, track: &Track) -> (Errand, bool) {
        if let Some(errand) = self.errand {
            if errand.is_done(flight, task, track) {
                self.finish();
            } else if flight.engine().is_some_and(|engine| engine.fuel < 0.5)
                && !matches!(errand, Errand::Refuel(_))
                && let Some(urgent) = self.for_fuel(flight, task, track).filter(|&it| it != errand)
            {
                self.errand = Some(urgent);
                return (urgent, true);
            } else {
                return (errand, false);
            }
        }
        let errand = self.choose(flight, task, track);
        self.errand = Some(errand);
        (errand, true)
    }

    /// Leaves the errand, done or not, for good.
    pub fn finish(&mut self) {
        match self.errand.take() {
            Some(Errand::Waypoint(_)) => self.waypoints_flown += 1,
            Some(Errand::Height) => self.dropped_height = true,
            _ => {}
        }
    }

    /// Leaves the errand undone.
    pub fn give_up(&mut self, task: &Task) {
        let (list, next) = match self.errand {
            // Later rings would not count.
            Some(Errand::Ring(_)) if !task.rings_in_any_order => (0, task.rings.len()),
            Some(Errand::Ring(index)) => (0, index + 1),
            Some(Errand::Target(index)) => (1, index + 1),
            Some(Errand::Photo(index)) => (2, index + 1),
            Some(Errand::Secret(index)) => (3, index + 1),
            other => {
                self.dropped_fuel |= matches!(other, Some(Errand::Refuel(_)));
                return self.finish();
            }
        };
        self.dropped[list] += next - self.next[list];
        (self.next[list], self.errand) = (next, None);
    }

    /// Whether the task's quota can be met without the errand.
    pub fn can_spare(&self, task: &Task) -> bool {
        match self.errand {
            Some(Errand::Ring(_)) => self.dropped[0] + task.rings_needed() < task.rings.len(),
            Some(Errand::Target(_)) => self.dropped[1] + task.targets_needed() < task.targets.len(),
            _ => false,
        }
    }

    #[inline(never)]
    fn choose(&mut self, flight: &Flight, task: &Task, track: &Track) -> Errand {
        let lengths =
            [task.rings.len(), task.targets.len(), task.subjects.len(), task.secrets.len()];
        let wanted = [
            flight.rings().count() < task.rings_needed(),
            flight.targets().count() < task.targets_needed(),
            true,
            !task.is_scored(),
        ];
        let mut nearest = (None, f32::MAX);
        for (list, errand) in LISTS.into_iter().enumerate() {
            let next = &mut self.next[list];
            while *next < lengths[list] && errand(*next).is_done(flight, task, track) {
                *next += 1;
            }
            if wanted[list] && *next < lengths[list] {
                let distance_m = errand(*next).place_m(task).map_or(0.0, |at| track.distance_m(at));
                if distance_m < nearest.1 {
                    nearest = (Some(errand(*next)), distance_m);
                }
            }
        }
        // In free flight the secrets count, so that a route can lead from one to the next.
        let passed: usize = self.next.iter().sum();
        let is_due = |index: usize| {
            task.route
                .get(index)
                .is_some_and(|it| usize::from(it.after) <= passed || nearest.0.is_none())
        };
        let waypoint =
            is_due(self.waypoints_flown).then_some(Errand::Waypoint(self.waypoints_flown));
        let must_climb = !self.dropped_height && flight.objective() == Some(Objective::Climb);
        waypoint.or(nearest.0).unwrap_or(if must_climb { Errand::Height } else { Errand::Land })
    }

    /// What the state of the tank demands, if anything.
    #[inline(never)]
    fn for_fuel(&self, flight: &Flight, task: &Task, track: &Track) -> Option<Errand> {
        let fuel = flight.engine()?.fuel;
        if fuel == 0.0 {
            return Some(Errand::Land);
        }
        let is_planned =
            task.route[self.waypoints_flown..].iter().any(|it| it.action == Action::Refuel);
        if is_planned || self.dropped_fuel || self.errand == Some(Errand::Land) {
            return None;
        }
        let here_m = track.place_m.extend(track.altitude_m);
        let zones_m = task.fuel_zones.iter().map(|zone| (zone.centre_m - here_m).magnitude());
        let (index, distance_m) = zones_m.enumerate().min_by_key(|zone| zone.1.to_bits())?;
        (fuel < RESERVE_FUEL + FUEL_PER_M * distance_m).then_some(Errand::Refuel(index))
    }
}
