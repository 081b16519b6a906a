//! The games in which players take turns, and what each turn leaves for the next to see.

use heapless::Vec;
use updraft_cannon::{Cannon, Rules};
use updraft_flight::{Ending, Flight};
use updraft_formats::task::{Class, Ring, Role, Task};
use updraft_math::{Magnitude, Vec2, Vec3, to_integer};
use updraft_sim::craft::State;
use updraft_world::step::STEPS_PER_S;

use crate::{Pastime, Placings, Record, Roster, SEATS};

/// The leader drops this many, and the last is the goal.
pub const LEADERS_RINGS: usize = 5;
/// They are at least this many of their radii apart.
const LEAST_GAP_RADII: f32 = 4.0;
/// A ring's radius, for a craft that hovers and for any other.
const RING_RADII_M: [f32; 2] = [12.0, 26.0];
/// A follower has this many times the leader's time, and this much more.
const PATIENCE: f32 = 2.0;
const SPARE_S: f32 = 30.0;
/// Three shots each.
const MOST_MARKS: usize = 3 * SEATS;

/// Where an earlier player came down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The index of their seat.
    pub seat: usize,
    /// The place.
    pub place_m: Vec3,
}

/// One round of turns.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    pastime: Pastime,
    /// The seats that have yet to finish their turn, the present one last.
    waiting: Vec<usize, SEATS>,
    /// The results so far.
    pub placings: Placings,
    /// Where the turns so far have ended.
    pub marks: Vec<Mark, MOST_MARKS>,
    /// The leader's course, as far as it has been laid.
    pub rings: Vec<Ring, LEADERS_RINGS>,
    /// The leader's clock at the last of them.
    leaders_s: f32,
    /// How many of the present player's shots have marks.
    shots: usize,
}

impl Contest {
    /// Each person has a turn. Who is first moves on by one with each `round`.
    pub fn new(pastime: Pastime, roster: &Roster, round: usize) -> Self {
        let people = roster.people().map(|it| it.0);
        let count = people.clone().count().max(1);
        let mut waiting: Vec<_, SEATS> = people.cycle().skip(round % count).take(count).collect();
        waiting.reverse();
        Self { pastime, waiting, ..Self::default() }
    }

    /// The seat whose turn it is, unless all have had one.
    pub fn seat(&self) -> Option<usize> {
        self.waiting.last().copied()
    }

    /// Whether it is the leader's turn.
    pub fn is_laying(&self) -> bool {
        self.pastime == Pastime::Leader && self.placings.all().is_empty()
    }

    /// Readies the course for the present turn, from its start.
    pub fn prepare(&mut self, task: &mut Task) {
        let seat = self.seat();
        self.marks.retain(|it| Some(it.seat) != seat);
        self.shots = 0;
        if self.pastime != Pastime::Leader {
            return;
        }
        (task.fuel, task.class) = (1.0, if self.is_laying() { Class::Free } else { Class::Own });
        task.route.clear();
        task.rings.clear();
        if self.is_laying() {
            return self.rings.clear();
        }
        task.rings.extend(self.rings.iter().copied());
        task.rings.last_mut().into_iter().for_each(|ring| ring.role = Role::Goal);
        task.time_limit_s = PATIENCE * self.leaders_s + SPARE_S;
    }

    /// Drops a ring where the leader is, unless that is on the ground or too near the last.
    pub fn drop_ring(&mut self, flight: &Flight) -> bool {
        let craft = flight.craft();
        let radius_m = RING_RADII_M[usize::from(!craft.spec().drive.hovers())];
        let is_clear =
            |it: &Ring| (it.centre_m - craft.position_m()).magnitude() > LEAST_GAP_RADII * radius_m;
        // The nose settles it only for a belt that is hovering.
        let way = (craft.velocity_mps() + craft.rotation().y_axis).truncate().direction_or(Vec2::Y);
        let is_dropped = craft.state() == State::Airborne
            && flight.time_s() > 2.0
            && self.rings.iter().all(is_clear)
            && self.rings.push(Ring::plain(craft.position_m(), way.extend(0.0), radius_m)).is_ok();
        if is_dropped {
            self.leaders_s = flight.time_s();
        }
        is_dropped
    }

    /// Ends the turn with its flight. A leader who has dropped no ring goes again.
    pub fn end_flight(&mut self, flight: &Flight) {
        let Some(seat) = self.seat().filter(|_| !self.is_laying() || !self.rings.is_empty()) else {
            return;
        };
        let time = |time_s: f32| {
            let steps: u32 = to_integer(time_s * STEPS_PER_S as f32 + 0.5);
            (1_000_000 - steps.cast_signed(), Record::Time(steps))
        };
        let rings = flight.rings().count().to_le_bytes()[0];
        let (merit, record) = match flight.outcome().map(|it| (it.ending, it.score)) {
            _ if self.is_laying() => time(self.leaders_s),
            Some((Ending::Goal, _)) => time(flight.time_s()),
            _ if self.pastime == Pastime::Leader => (rings.into(), Record::Rings(rings)),
            Some((Ending::Landed(landing), score)) => {
                let offset_cm: u16 = to_integer(100.0 * landing.touchdown_offset_m);
                let nearness = i32::from(u16::MAX - offset_cm);
                match self.pastime {
                    Pastime::Skydive => (nearness, Record::Offset(offset_cm.into())),
                    _ => ((i32::from(score) << 16) + nearness, Record::Points(score)),
                }
            }
            _ => (-1, Record::Miss),
        };
        let craft = flight.craft();
        let place_m = craft.position_m() - Vec3::Z * craft.origin_height_m();
        if self.pastime != Pastime::Leader {
            let _ = self.marks.push(Mark { seat, place_m });
        }
        self.placings.enter(seat, merit, record);
        self.waiting.pop();
    }

    /// Marks each of the present player's shots as it lands.
    pub fn watch_cannon(&mut self, cannon: &Cannon) {
        let fired = usize::from(cannon.field().fired);
        if let (Rules::Cannonball(_), None, Some(seat), Some(&place_m)) =
            (cannon.rules(), cannon.shot(), self.seat(), cannon.field().trail_m.last())
            && fired > self.shots
        {
            self.shots = fired;
            let _ = self.marks.push(Mark { seat, place_m });
        }
    }

    /// Ends the turn with its cannon game. A duel is everyone's turn at once.
    pub fn end_cannon(&mut self, cannon: &Cannon) {
        let Some((outcome, seat)) = cannon.outcome().zip(self.waiting.pop()) else { return };
        if let Some(score) = outcome.score {
            // Of equal scores, the one that took fewer shots is better.
            let merit = 4 * i32::from(score) - i32::from(cannon.field().fired);
            return self.placings.enter(seat, merit, Record::Points(score));
        }
        self.waiting.clear();
        for (standing, behind) in outcome.standings.iter().zip(0..) {
            self.placings.enter(standing.gun, -behind, Record::Points(standing.health));
        }
    }
}
