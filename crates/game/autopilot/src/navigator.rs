//! Turns the errand into a wish.

use updraft_craft::Drive;
use updraft_flight::{Deed, Flight, Item, ObjectiveKind};
use updraft_formats::task::{Action, Task};
use updraft_math::{Magnitude, Vec3, max, vec2};
use updraft_world::floor::{Site, Slab};
use updraft_world::terrain::Terrain;

use super::agenda::{Agenda, Errand};
use super::aim::Trigger;
use super::approach::Approach;
use super::bound::Bound;
use super::course::{Attempts, Gate, pace};
use super::cruise::{self, FAST_MPS, Goal};
use super::dive::Dive;
use super::hover::Hover;
use super::perching::Perching;
use super::soaring::{Climb, GLIDE_RATIO, potential_m};
use super::spot::Spot;
use super::track::{Track, Wish};

/// An errand that has failed more often than this cannot be done.
const MOST_ATTEMPTS: u8 = 4;
/// A powered craft climbs no nearer than this to its ceiling.
const HEADROOM_M: f32 = 45.0;
/// A climb goes on this far past the height that it is for.
const OVERSHOOT_M: f32 = 3.0;
/// A glider that is this far below its best glide to an errand looks for lift.
const SHORTFALL_M: f32 = 12.0;
/// This near to its landing, it no longer does.
const FINAL_M: f32 = 300.0;
/// A glider's second attempt costs this much height.
const CIRCUIT_M: f32 = 50.0;

/// A pad needs more slowing down for than a ring, so the leg to it counts as this much shorter.
const PAD_LEG_SHARE: f32 = 0.7;

/// All that the autopilot can see.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub flight: &'a Flight,
    pub task: &'a Task,
    pub terrain: &'a Terrain<'a>,
    pub track: &'a Track,
    /// Whether it steers by keys, which are down or up.
    pub has_keys: bool,
}

impl Sight<'_> {
    /// The top of the nearest place to land; of the runway, a spot on it.
    pub fn landing_slab(&self) -> Slab {
        let Self { flight, task, terrain, track, .. } = *self;
        match flight.landing_site(task, terrain) {
            Site::Pad(index) => Slab::of(&task.pads[index], terrain, flight.time_s()),
            Site::Runway => {
                let runway = terrain.airfield();
                // The nearest of a few, since a spot that slid along with the craft would not slow it.
                let spots_m = [-0.35, 0.0, 0.35].map(|share| {
                    runway.to_world(vec2(0.0, share * runway.length_m)).extend(runway.height_m)
                });
                let (spot_m, _) = super::lookout::cheapest(spots_m, |at_m| track.distance_m(at_m));
                Slab::still(spot_m, runway.width_m / 2.0)
            }
        }
    }

    /// What an errand is to come down on, if anything.
    pub fn slab(&self, errand: Errand) -> Option<Slab> {
        match errand {
            Errand::Land => Some(self.landing_slab()),
            Errand::Do(ObjectiveKind::Perch, index) => {
                let perch = &self.task.perches[index];
                Some(Slab::still(perch.centre_m, perch.radius_m))
            }
            Errand::Do(..) | Errand::Waypoint(_) | Errand::Refuel(_) | Errand::Height => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Landing {
    Runway(Approach),
    Spot(Spot),
    /// A spot on the pad with this index.
    Pad(Spot, usize),
}

/// How far the errand in hand has come.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    attempts: Attempts,
    trigger: Trigger,
    climb: Option<Climb>,
    /// How many climbs it has begun.
    climbs: u8,
    landing: Option<Landing>,
    hover: Hover,
    perching: Perching,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Navigator {
    agenda: Agenda,
    effort: Effort,
    /// These two look beyond the errand in hand.
    dive: Dive,
    bound: Bound,
    is_landing: bool,
}

impl Navigator {
    /// Whether there is nothing left to do but land.
    pub fn is_landing(&self) -> bool {
        self.is_landing
    }

    pub fn wish(&mut self, sight: Sight) -> Wish {
        let Sight { flight, task, track, .. } = sight;
        if let Some(diver) = flight.craft().diver() {
            // A fall gives no second attempt, so it has no agenda.
            return self.dive.wish(diver, sight);
        }
        let (errand, is_new) = self.agenda.review(flight, task, track);
        if is_new {
            self.effort = Effort::default();
        }
        self.is_landing = errand == Errand::Land;
        let wish = match (track.spec().drive, sight.slab(errand)) {
            (Drive::Jets, _) => self.effort.hover.wish(errand, summit_m(task), sight),
            (Drive::Bounding, _) => {
                let onward = || self.agenda.after(flight, task, track);
                self.bound.wish(errand, is_new, &onward, sight)
            }
            (Drive::Flapping, Some(slab)) => {
                self.effort.perching.wish(&slab, self.is_landing, sight)
            }
            (Drive::Engine | Drive::Soaring(_) | Drive::Flapping | Drive::Falling, _) => {
                if let Some(wish) = crate::cave::winged_wish(errand, sight) {
                    return wish;
                }
                let soaring = track.glides.then(|| self.soar(errand, sight)).flatten();
                // Between errands the craft holds its course for one thought.
                let wish = soaring.or_else(|| self.run(errand, sight));
                return wish.unwrap_or_else(|| cruise::along(track.direction, track));
            }
        };
        wish.unwrap_or_else(|| {
            self.agenda.give_up(flight, task);
            Wish::plain(0.0, 0.0, 0.0)
        })
    }

    /// Tries out a few more jumps, for a craft that bounds.
    pub fn plan_bound(&mut self, sight: Sight) {
        self.bound.search(sight);
    }

    /// Climbs, if the errand is to climb or is out of gliding range.
    fn soar(&mut self, errand: Errand, sight: Sight) -> Option<Wish> {
        if self.effort.climb.is_none() && self.effort.climbs < MOST_ATTEMPTS {
            self.effort.climb = self.find_lift(errand, sight);
            self.effort.climbs += u8::from(self.effort.climb.is_some());
        }
        let wish = self.effort.climb.as_mut()?.fly(sight.flight, sight.track);
        if wish.is_none() {
            self.effort.climb = None;
        }
        // Another climb may follow, so the errand itself waits for the next thought.
        wish.or_else(|| Some(cruise::along(sight.track.direction, sight.track)))
    }

    fn find_lift(&self, errand: Errand, sight: Sight) -> Option<Climb> {
        let Sight { flight, task, terrain, track, .. } = sight;
        let goal_m = match errand {
            Errand::Waypoint(index) => {
                let waypoint = task.route[index];
                let is_due = waypoint.action == Action::Climb
                    && self.effort.climbs == 0
                    && potential_m(track) - track.distance_m(waypoint.position_m) / GLIDE_RATIO
                        < waypoint.position_m.z;
                return is_due.then(|| Climb::at(waypoint.position_m, task, track))?;
            }
            Errand::Height => {
                let summit_m = track.place_m.extend(summit_m(task));
                return Climb::for_goal(summit_m, flight, task, track)
                    .or_else(|| Climb::here(summit_m.z, flight, task, track));
            }
            Errand::Land => {
                let site_m = flight.landing_m(task, terrain);
                Some(site_m).filter(|&site_m| track.distance_m(site_m) > FINAL_M)?
            }
            _ => errand.place_m(flight, task)?,
        };
        let is_going_round = self.effort.attempts.is_going_round();
        let goal_m = goal_m + Vec3::Z * if is_going_round { CIRCUIT_M } else { 0.0 };
        let needed_m = goal_m.z + track.distance_m(goal_m) / GLIDE_RATIO;
        if potential_m(track) + SHORTFALL_M + 0.02 * track.distance_m(goal_m) > needed_m {
            return None;
        }
        // A ridge lifts the craft on its way, and is waited at only after a miss.
        let ridge = || Climb::here(needed_m, flight, task, track).filter(|_| is_going_round);
        ridge().or_else(|| Climb::for_goal(goal_m, flight, task, track))
    }

    /// Nothing if the errand is over.
    fn run(&mut self, errand: Errand, sight: Sight) -> Option<Wish> {
        let Sight { flight, task, terrain, track, .. } = sight;
        let Effort { attempts, trigger, .. } = &mut self.effort;
        if let Some(detour) = attempts.detour(track) {
            return Some(detour);
        }
        let through =
            |gate: Gate| (gate, (!gate.is_out_of_reach(track)).then(|| gate.fly(track, terrain)));
        let mut is_aimed = false;
        let (gate, wish) = match errand {
            Errand::Land => return Some(self.land(sight)),
            Errand::Height => return self.climb_to(track.place_m.extend(summit_m(task)), track),
            Errand::Waypoint(index) => {
                let point_m = task.route[index].position_m;
                match task.route[index].action {
                    Action::Pass => {
                        let goal = Goal { speed_mps: FAST_MPS, ..Goal::on_the_way(point_m) };
                        return Some(cruise::towards(goal, track));
                    }
                    Action::Climb => return self.climb_to(point_m, track),
                    Action::Refuel => through(Gate::ball(point_m, 25.0)),
                }
            }
            Errand::Refuel(index) => through(Gate::ball(
                task.fuel_zones[index].centre_m,
                task.fuel_zones[index].radius_m,
            )),
            Errand::Do(kind, index) => {
                let Item { marker, deed, .. } = flight.item(task, kind, index)?;
                let ball = Gate::ball(marker.place_m, marker.radius_m);
                match deed {
                    // Wings dip as they turn away, and a star may be just over a roof.
                    Deed::Touch if matches!(track.spec().drive, Drive::Flapping) => {
                        through(Gate::ball(
                            marker.place_m + Vec3::Z * (0.5 * marker.radius_m),
                            0.5 * marker.radius_m,
                        ))
                    }
                    Deed::Touch | Deed::Alight | Deed::Catch(_) | Deed::Push(..) | Deed::Join => {
                        through(ball)
                    }
                    Deed::Thread(ring) => {
                        let next = flight.item(task, kind, index + 1).map(|it| it.marker.place_m);
                        let onward_m = onward_m(marker.place_m, next, sight);
                        let opening =
                            ring.opening(arrival_s(flight, track, |it| ring.opening(it).centre_m));
                        // Whichever way a ring has turned, its middle is the way through.
                        let axis = (!ring.moves()).then_some(ring.facing.truncate());
                        let (gate, wish) =
                            through(Gate { centre_m: opening.centre_m, axis, onward_m, ..ball });
                        (gate, wish.map(|wish| pace(wish, ring, track)))
                    }
                    Deed::Burst(target) => {
                        let place_m = |time_s| target.centre_m(terrain.life(), time_s);
                        let centre_m = place_m(arrival_s(flight, track, place_m));
                        let gate = Gate { centre_m, ..ball };
                        is_aimed = true;
                        if track.spec().tool.shoots() {
                            (gate, trigger.shoot(target, sight))
                        } else {
                            through(gate)
                        }
                    }
                    Deed::Strike(_)
                    | Deed::Skim
                    | Deed::Douse
                    | Deed::Deliver(_)
                    | Deed::Hover
                    | Deed::Pursue(_) => {
                        is_aimed = matches!(deed, Deed::Strike(_));
                        crate::adventure::wish(deed, &marker, (trigger, attempts), sight)
                    }
                    Deed::Photograph(subject) => {
                        is_aimed = true;
                        let wish = trigger.photograph(subject, sight, attempts);
                        let centre_m = subject.place_m(terrain.life(), flight.time_s());
                        (Gate { centre_m, radius_m: 0.0, ..ball }, wish)
                    }
                }
            }
        };
        if wish.is_none() {
            self.try_again(&gate, is_aimed, errand, sight);
        }
        wish
    }

    /// Goes round for something that was missed, unless it is hopeless or not needed.
    fn try_again(&mut self, gate: &Gate, is_aimed: bool, errand: Errand, sight: Sight) {
        let Sight { flight, task, terrain, track, .. } = sight;
        self.effort.attempts.go_round(gate, if is_aimed { 0.15 } else { 0.0 }, track, terrain);
        let is_too_low = track.glides
            && potential_m(track) < gate.centre_m.z + CIRCUIT_M
            && self.find_lift(errand, sight).is_none();
        let is_worn_out = self.effort.attempts.failed > MOST_ATTEMPTS;
        let is_spare = self.agenda.can_spare(flight, task) && flight.missiles().next().is_none();
        if is_too_low || is_worn_out || is_spare {
            self.agenda.give_up(flight, task);
        }
    }

    /// Takes the gyrocopter up to a point. The glider has done all that it can by now.
    fn climb_to(&mut self, point_m: Vec3, track: &Track) -> Option<Wish> {
        if track.glides || track.altitude_m > point_m.z.min(track.spec().ceiling_m - HEADROOM_M) {
            self.agenda.finish();
            return None;
        }
        let way = track.offset_m(point_m) + track.direction.perp();
        let climb_mps = 0.5 * track.best_climb_mps;
        Some(Wish { climb_mps, ..cruise::along(way, track) })
    }

    fn land(&mut self, sight: Sight) -> Wish {
        let Sight { flight, task, terrain, track, .. } = sight;
        match self.effort.landing.get_or_insert_with(|| choose_landing(sight)) {
            Landing::Runway(approach) => approach.fly(track, terrain),
            Landing::Spot(spot) => spot.fly(track, terrain),
            Landing::Pad(spot, index) => {
                let place_m = |time_s| task.pads[*index].middle_m(terrain.life(), time_s);
                spot.move_to(place_m(arrival_s(flight, track, place_m)));
                spot.fly(track, terrain)
            }
        }
    }
}

/// What the clock will read when the craft gets to something, given its place at any time.
pub(super) fn arrival_s(flight: &Flight, track: &Track, place_m: impl Fn(f32) -> Vec3) -> f32 {
    flight.time_s() + track.distance_m(place_m(flight.time_s())) / track.speed_mps
}

/// How far it is from a gate to the next, or after the last to the landing.
fn onward_m(gate_m: Vec3, next_m: Option<Vec3>, Sight { flight, task, terrain, .. }: Sight) -> f32 {
    let leg_m = |to_m: Vec3| (to_m - gate_m).truncate().magnitude();
    next_m.map(leg_m).unwrap_or_else(|| {
        let site = Site::nearest(gate_m.truncate(), flight.time_s(), task, terrain);
        leg_m(site.centre_m(flight.time_s(), task, terrain))
            * if site == Site::Runway { 1.0 } else { PAD_LEG_SHARE }
    })
}

fn choose_landing(Sight { flight, task, terrain, track, .. }: Sight) -> Landing {
    match flight.landing_site(task, terrain) {
        Site::Pad(index) => {
            Landing::Pad(Spot::new(task.pads[index].centre_m, task.pads[index].radius_m), index)
        }
        Site::Runway if track.glides => {
            // The point of the centre line that is most nearly an easy glide away.
            let runway = terrain.airfield();
            let glide_m = 0.7 * GLIDE_RATIO * max(0.0, track.altitude_m - runway.height_m);
            let points_m = [-0.35, 0.0, 0.35].map(|share| {
                runway.to_world(vec2(0.0, share * runway.length_m)).extend(runway.height_m)
            });
            let (point_m, _) =
                super::lookout::cheapest(points_m, |at_m| (track.distance_m(at_m) - glide_m).abs());
            Landing::Spot(Spot::on_runway(point_m, &runway))
        }
        Site::Runway => Landing::Runway(Approach::choose(track, terrain)),
    }
}

/// A little above the height that earns all the points for height.
fn summit_m(task: &Task) -> f32 {
    updraft_flight::summit_m(task).map_or(0.0, |summit_m| summit_m + OVERSHOOT_M)
}
