//! What to do next.

use updraft_flight::{Deed, Flight, Objective, ObjectiveKind, Progress};
use updraft_formats::task::{Action, Task};
use updraft_math::{Magnitude, Vec3};

use super::course::has_reached;
use super::track::Track;

/// A powered craft leaves its course for a refuelling zone below this share of a tank.
const RESERVE_FUEL: f32 = 0.08;
/// And this much more for each metre to the zone.
const FUEL_PER_M: f32 = 6e-5;

/// One thing to do. Indices are into the task's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Errand {
    Waypoint(usize),
    Refuel(usize),
    Do(ObjectiveKind, usize),
    Height,
    #[default]
    Land,
}

const KINDS: usize = ObjectiveKind::ALL.len();

impl Errand {
    /// Where it is, if it has one place.
    pub fn place_m(self, flight: &Flight, task: &Task) -> Option<Vec3> {
        Some(match self {
            Self::Waypoint(index) => task.route[index].position_m,
            Self::Refuel(index) => task.fuel_zones[index].centre_m,
            Self::Do(kind, index) => flight.item(task, kind, index)?.marker.place_m,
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
            Self::Do(kind, index) => flight.item(task, kind, index).is_none_or(|item| {
                let needs_film = matches!(item.deed, Deed::Photograph(_));
                item.marker.is_done || needs_film && flight.film_left() == 0
            }),
            Self::Height => flight.objective() != Some(Objective::Climb),
            Self::Land => false,
        }
    }
}

/// Goes down the items of each kind of objective in order, taking whichever kind's turn is nearest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Agenda {
    /// Nothing until the next is chosen.
    errand: Option<Errand>,
    waypoints_flown: usize,
    /// How far down each kind the autopilot has come. All before is done or given up.
    next: [usize; KINDS],
    /// How many it has given up of each kind.
    dropped: [usize; KINDS],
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

    /// The errand that will follow this one, once that is done.
    pub fn after(mut self, flight: &Flight, task: &Task, track: &Track) -> Errand {
        if let Some(Errand::Do(kind, index)) = self.errand {
            self.next[kind as usize] = index + 1;
        }
        self.finish();
        self.choose(flight, task, track)
    }

    /// Leaves the errand undone.
    pub fn give_up(&mut self, flight: &Flight, task: &Task) {
        let Some(Errand::Do(kind, index)) = self.errand else {
            self.dropped_fuel |= matches!(self.errand, Some(Errand::Refuel(_)));
            return self.finish();
        };
        // Of those that go in order, later ones would not count.
        let is_in_order = flight.progress_of(task, kind).is_some_and(|it| it.is_in_order);
        let next = if is_in_order { flight.item_count(task, kind) } else { index + 1 };
        self.dropped[kind as usize] += next - self.next[kind as usize];
        (self.next[kind as usize], self.errand) = (next, None);
    }

    /// Whether the task's quota can be met without the errand.
    pub fn can_spare(&self, flight: &Flight, task: &Task) -> bool {
        let Some(Errand::Do(kind, _)) = self.errand else { return false };
        let has_spare =
            |it: Progress| self.dropped[kind as usize] + it.needed < flight.item_count(task, kind);
        flight.progress_of(task, kind).is_some_and(has_spare)
    }

    fn choose(&mut self, flight: &Flight, task: &Task, track: &Track) -> Errand {
        let mut nearest = (None, f32::MAX);
        let mut is_relaying = false;
        for (kind, next) in ObjectiveKind::ALL.into_iter().zip(&mut self.next) {
            let count = flight.item_count(task, kind);
            while *next < count && Errand::Do(kind, *next).is_done(flight, task, track) {
                *next += 1;
            }
            let errand = Errand::Do(kind, *next);
            // All but rings are for a relay's last craft.
            let must_wait = is_relaying;
            is_relaying |= kind == ObjectiveKind::Ring
                && task.rings[*next..].iter().any(|it| it.becomes.is_some());
            if !must_wait
                && flight.progress_of(task, kind).is_some_and(|it| it.done < it.needed)
                && flight.item(task, kind, *next).is_some_and(|item| !item.is_locked)
                && let Some(place_m) = errand.place_m(flight, task)
                && track.distance_m(place_m) < nearest.1
            {
                nearest = (Some(errand), track.distance_m(place_m));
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
