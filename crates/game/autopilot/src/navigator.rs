//! Turns the errand into a wish.

use updraft_flight::{Flight, peak};
use updraft_formats::task::{Action, Task};
use updraft_math::{Magnitude, Vec3, max, vec2};
use updraft_world::floor::Site;
use updraft_world::terrain::Terrain;

use super::agenda::{Agenda, Errand};
use super::aim::Trigger;
use super::approach::Approach;
use super::course::{Attempts, Gate};
use super::cruise::{self, FAST_MPS, Goal};
use super::soaring::{Climb, GLIDE_RATIO, potential_m};
use super::spot::Spot;
use super::track::{Track, Wish};

/// An errand that takes more attempts than this cannot be done.
const MOST_ATTEMPTS: u8 = 4;
/// The gyrocopter climbs no higher than this.
const CEILING_M: f32 = 755.0;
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
}

#[derive(Clone, Copy, Debug)]
enum Landing {
    Runway(Approach),
    Spot(Spot),
}

/// How far the errand in hand has come.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    attempts: Attempts,
    trigger: Trigger,
    climb: Option<Climb>,
    /// How many climbs it has begun.
    climbs: u8,
    landing: Option<Landing>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Navigator {
    agenda: Agenda,
    progress: Progress,
}

impl Navigator {
    /// Whether there is nothing left to do but land.
    pub fn is_landing(&self) -> bool {
        self.progress.landing.is_some()
    }

    pub fn wish(&mut self, sight: Sight) -> Wish {
        let Sight { flight, task, track, .. } = sight;
        let (errand, is_new) = self.agenda.review(flight, task, track);
        if is_new {
            self.progress = Progress::default();
        }
        if track.glides
            && let Some(wish) = self.soar(errand, sight)
        {
            return wish;
        }
        // Between errands the craft holds its course for one thought.
        self.run(errand, sight).unwrap_or_else(|| cruise::along(track.direction, track))
    }

    /// Climbs, if the errand is to climb or is out of gliding range.
    fn soar(&mut self, errand: Errand, sight: Sight) -> Option<Wish> {
        if self.progress.climb.is_none() && self.progress.climbs < MOST_ATTEMPTS {
            self.progress.climb = self.find_lift(errand, sight);
            self.progress.climbs += u8::from(self.progress.climb.is_some());
        }
        let wish = self.progress.climb.as_mut()?.fly(sight.flight, sight.track);
        if wish.is_none() {
            self.progress.climb = None;
        }
        // Another climb may follow, so the errand itself waits for the next thought.
        wish.or_else(|| Some(cruise::along(sight.track.direction, sight.track)))
    }

    #[inline(never)]
    fn find_lift(&self, errand: Errand, sight: Sight) -> Option<Climb> {
        let Sight { flight, task, terrain, track } = sight;
        let goal_m = match errand {
            Errand::Waypoint(index) => {
                let waypoint = task.route[index];
                let is_due = waypoint.action == Action::Climb
                    && self.progress.climbs == 0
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
                let site_m = flight.landing_site(task, terrain).centre_m(task, terrain);
                Some(site_m).filter(|&site_m| track.distance_m(site_m) > FINAL_M)?
            }
            _ => errand.place_m(task)?,
        };
        let is_going_round = self.progress.attempts.is_going_round();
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
        let Sight { flight, task, terrain, track } = sight;
        let Progress { attempts, trigger, .. } = &mut self.progress;
        if let Some(detour) = attempts.detour(track) {
            return Some(detour);
        }
        let through =
            |gate: Gate| (gate, (!gate.is_out_of_reach(track)).then(|| gate.fly(track, terrain)));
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
            Errand::Secret(index) => {
                through(Gate::ball(task.secrets[index].centre_m, task.secrets[index].radius_m))
            }
            Errand::Ring(index) => through(ring_gate(index, sight)),
            Errand::Target(index) => {
                let target = &task.targets[index];
                let arrival_s =
                    track.distance_m(target.centre_m(flight.time_s())) / track.speed_mps;
                let gate =
                    Gate::ball(target.centre_m(flight.time_s() + arrival_s), target.radius_m);
                if track.glides {
                    through(gate)
                } else {
                    (gate, trigger.shoot(target, flight, track))
                }
            }
            Errand::Photo(index) => {
                let gate = Gate::ball(task.subjects[index].centre_m, 0.0);
                (gate, trigger.photograph(index, (flight, task, terrain), attempts, track))
            }
        };
        if wish.is_none() {
            self.try_again(&gate, errand, sight);
        }
        wish
    }

    /// Goes round for something that was missed, unless it is hopeless or not needed.
    #[inline(never)]
    fn try_again(&mut self, gate: &Gate, errand: Errand, sight: Sight) {
        let Sight { flight, task, terrain, track } = sight;
        let is_aimed = matches!(errand, Errand::Target(_) | Errand::Photo(_));
        self.progress.attempts.go_round(gate, if is_aimed { 0.15 } else { 0.0 }, track, terrain);
        let is_too_low = track.glides
            && potential_m(track) < gate.centre_m.z + CIRCUIT_M
            && self.find_lift(errand, sight).is_none();
        let is_worn_out = self.progress.attempts.failed > MOST_ATTEMPTS;
        let is_spare = self.agenda.can_spare(task) && flight.missiles().next().is_none();
        if is_too_low || is_worn_out || is_spare {
            self.agenda.give_up(task);
        }
    }

    /// Takes the gyrocopter up to a point. The glider has done all that it can by now.
    fn climb_to(&mut self, point_m: Vec3, track: &Track) -> Option<Wish> {
        if track.glides || track.altitude_m > point_m.z.min(CEILING_M) {
            self.agenda.finish();
            return None;
        }
        let way = track.offset_m(point_m) + track.direction.perp();
        let climb_mps = 0.5 * track.best_climb_mps;
        Some(Wish { climb_mps, ..cruise::along(way, track) })
    }

    fn land(&mut self, sight: Sight) -> Wish {
        let Sight { terrain, track, .. } = sight;
        match self.progress.landing.get_or_insert_with(|| choose_landing(sight)) {
            Landing::Runway(approach) => approach.fly(track, terrain),
            Landing::Spot(spot) => spot.fly(track, terrain),
        }
    }
}

fn ring_gate(index: usize, Sight { task, terrain, .. }: Sight) -> Gate {
    let ring = &task.rings[index];
    let next = task.rings.get(index + 1);
    let leg_m = |to_m: Vec3| (to_m - ring.centre_m).truncate().magnitude();
    let onward_m = next.map(|next| leg_m(next.centre_m)).unwrap_or_else(|| {
        let site = Site::nearest(ring.centre_m.truncate(), task, terrain);
        leg_m(site.centre_m(task, terrain)) * if site == Site::Runway { 1.0 } else { PAD_LEG_SHARE }
    });
    Gate {
        axis: Some(ring.facing.truncate()),
        onward_m,
        ..Gate::ball(ring.centre_m, ring.radius_m)
    }
}

#[inline(never)]
fn choose_landing(Sight { flight, task, terrain, track }: Sight) -> Landing {
    match flight.landing_site(task, terrain) {
        Site::Pad(index) => {
            Landing::Spot(Spot::new(task.pads[index].centre_m, task.pads[index].radius_m))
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
    let curve = &task.scoring.height;
    curve.iter().find(|knot| knot.1 == peak(curve)).map_or(0.0, |knot| knot.0 + OVERSHOOT_M)
}
