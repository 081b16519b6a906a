//! A fight with the clockwork giant: two knees, two turns of its key, and two strokes of its bell.
//!
//! A missile breaks a weak point, and so does the touch of a craft that hovers.

use updraft_formats::task::{Giant, Task};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min};
use updraft_sim::ballistics::Motion;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

use super::feat::Feat;
use super::rules::{Act, Rules};
use super::{Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::giant::{BELL_M, KEY_M, Phase, Show, Sling, Stance, Throw};
use crate::rules::{Solids, is_within, report};
use crate::{Digest, Ending, Event, Events, Flight, Line, Objective};

/// The phase of each weak point. Of the key's and the bell's, the second waits for the first.
const PHASES: [Phase; 6] =
    [Phase::Knees, Phase::Knees, Phase::Key, Phase::Key, Phase::Bell, Phase::Bell];
const WEAK_RADIUS_M: f32 = 8.0;
/// After a wound it reels, and nothing hurts it.
const REELING_STEPS: u32 = 5 * STEPS_PER_S / 2;
/// After the last, it takes this long to fall.
const FALLING_STEPS: u32 = 7 * STEPS_PER_S / 2;
/// It throws at whoever is this near.
const THROWING_M: f32 = 800.0;
/// With broken knees it limps, and with no key it stands and turns to face the pilot.
const LIMP: f32 = 0.6;
const TURNING_RADPS: f32 = 0.5;
/// Then its lid is up for this long from each wind-up, and until this long after the boulder is down.
const OPEN_STEPS: u32 = 6 * STEPS_PER_S;
const CLOSING_STEPS: u32 = 2 * STEPS_PER_S;
/// How fast a boulder shoves a craft, and how fast one that touches a weak point is thrown off.
const BLOW_MPS: f32 = 7.0;
const REBOUND_MPS: f32 = 11.0;
/// It is something to hit from this near.
const SOLID_M: f32 = 100.0;

/// A part of the giant to hit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WeakPoint {
    /// Where it is.
    pub place_m: Vec3,
    /// The unit vector towards the side that it can be reached from.
    pub outward: Vec3,
    /// The ground under the giant.
    pub giant_m: Vec3,
    /// How the giant moves.
    pub velocity_mps: Vec3,
    /// How much longer it can be hit for. It is 0 while it is shut.
    pub open_s: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fight {
    stance: Stance,
    velocity_mps: Vec3,
    /// The right knee's and the left's, or in a later phase the same one twice.
    points: [WeakPoint; 2],
    pub broken: Tally,
    sling: Sling,
    /// Since the last wound.
    wounded_steps: Option<u32>,
    /// Until the lid is down.
    open_steps: u32,
    /// Whether the craft was touching a weak point in the last step.
    is_touching: bool,
}

impl Flight {
    /// What there is to draw of the task's giant.
    pub fn giant(&self, task: &Task) -> Option<Show<'_>> {
        let fight = Some(&self.objectives.fight).filter(|_| !task.giants.is_empty())?;
        let lid_steps = fight.open_steps.min(OPEN_STEPS - fight.open_steps);
        Some(Show {
            stance: fight.stance,
            sling: &fight.sling,
            phase: fight.phase(),
            knees: [0, 1].map(|index| !fight.broken.contains(index)),
            lid: min(lid_steps as f32 * (4.0 * STEP_S), 1.0),
            wounded_s: fight
                .wounded_steps
                .map_or(f32::from(u16::MAX), |steps| steps as f32 * STEP_S),
        })
    }

    /// The middle of the giant as it falls, and as it lies if that ends the flight.
    pub(crate) fn spectacle_m(&self) -> Option<Vec3> {
        let fight = Some(&self.objectives.fight).filter(|it| it.wounded_steps.is_some())?;
        let lies = fight.phase() == Phase::Beaten
            && self.outcome().is_some_and(|it| it.ending == Ending::Done);
        (fight.is_falling() || lies).then(|| fight.stance.point_m(Vec3::Z * 25.0))
    }

    /// How long until a boulder comes within a margin of the craft, if it goes straight on.
    pub fn threat_s(&self, margin_m: f32) -> Option<f32> {
        let (position_m, velocity_mps) = (self.craft().position_m(), self.craft().velocity_mps());
        self.objectives.fight.sling.threat_s(Motion { position_m, velocity_mps }, margin_m)
    }
}

impl Fight {
    fn phase(&self) -> Phase {
        PHASES.get(self.broken.count()).copied().unwrap_or(Phase::Beaten)
    }

    /// Whether it has been beaten, and is not yet down.
    pub fn is_falling(&self) -> bool {
        self.phase() == Phase::Beaten
            && self.wounded_steps.is_some_and(|steps| steps < FALLING_STEPS)
    }

    /// The indices of the weak points that are next.
    fn due(&self) -> impl Iterator<Item = usize> + use<> {
        let (broken, next) = (self.broken, self.broken.count());
        (0..PHASES.len())
            .filter(move |&it| if next < 2 { it < 2 && !broken.contains(it) } else { it == next })
    }

    /// The next weak point that a ball overlaps.
    fn touched(
        &self,
        distance_m2: impl Fn(Vec3) -> f32,
        radius_m: f32,
    ) -> Option<(usize, WeakPoint)> {
        let reach_m = WEAK_RADIUS_M + radius_m;
        let mut due = self.due().map(|index| (index, self.points[index % 2]));
        due.find(|(_, point)| distance_m2(point.place_m) < reach_m * reach_m)
    }

    /// Breaks a weak point, if it is open.
    #[cold]
    fn hit(&mut self, index: usize, point: &WeakPoint, events: &mut Events) {
        if point.open_s <= 0.0 {
            return report(events, Event::Feat(Feat::Glanced(point.place_m)));
        }
        self.broken.insert(index);
        (self.wounded_steps, self.open_steps) = (Some(0), 0);
        self.points.iter_mut().for_each(|point| point.open_s = 0.0);
        if self.phase() == Phase::Beaten {
            self.sling.stop();
        }
        report(events, Event::Feat(Feat::Wounded(point.place_m)));
    }

    /// Adds its boxes, if the craft is near.
    #[inline]
    pub fn add_solids(&self, task: &Task, at_m: Vec3, solids: &mut Solids) {
        if !task.giants.is_empty()
            && self.phase() != Phase::Beaten
            && is_within(at_m, self.stance.place_m, SOLID_M)
        {
            self.stance.boxes(self.velocity_mps).into_iter().for_each(|it| _ = solids.push(it));
        }
    }

    /// Stands it where it has walked to, and finds its weak points.
    pub fn place(&mut self, giant: &Giant, terrain: &Terrain) {
        let Stance { forward, walked_m, gait, .. } = self.stance;
        self.stance = Stance::on_circle(giant.centre_m, giant.circle_m, walked_m, terrain);
        if self.phase() >= Phase::Bell {
            (self.stance.forward, self.stance.gait) = (forward, gait);
        }
        let Self { stance, velocity_mps, .. } = *self;
        let open_s = match self.phase() {
            _ if self.wounded_steps.is_some_and(|steps| steps < REELING_STEPS) => 0.0,
            Phase::Knees | Phase::Key => 60.0,
            Phase::Bell | Phase::Beaten => self.open_steps as f32 * STEP_S,
        };
        self.points = [1.0, -1.0].map(|side| {
            let (place_m, outward) = match self.phase() {
                Phase::Knees => {
                    (stance.cog_m(side, terrain), (stance.forward.perp() * -side).extend(0.0))
                }
                Phase::Key => (stance.point_m(KEY_M), -stance.forward.extend(0.0)),
                Phase::Bell | Phase::Beaten => (stance.point_m(BELL_M), Vec3::Z),
            };
            WeakPoint { place_m, outward, giant_m: stance.place_m, velocity_mps, open_s }
        });
    }

    fn walk(&mut self, giant: &Giant, act: &mut Act) {
        let (phase, footfalls) = (self.phase(), self.stance.footfalls());
        let speed_mps = match phase {
            _ if act.time_s == 0.0 => 0.0,
            Phase::Knees => giant.speed_mps,
            Phase::Key => LIMP * giant.speed_mps,
            Phase::Bell | Phase::Beaten => 0.0,
        };
        let stance = &mut self.stance;
        (stance.walked_m, self.velocity_mps) =
            (stance.walked_m + speed_mps * STEP_S, (stance.forward * speed_mps).extend(0.0));
        if phase == Phase::Bell {
            let wanted = (act.craft.position_m() - stance.place_m).truncate().direction_or(Vec2::Y);
            let left = stance.forward.perp_dot(wanted);
            let turn = if stance.forward.dot(wanted) < 0.0 {
                1f32.copysign(left)
            } else {
                clamp(4.0 * left, -1.0, 1.0)
            };
            let turned = stance.forward + stance.forward.perp() * (turn * TURNING_RADPS * STEP_S);
            (stance.forward, stance.gait) =
                (turned.direction_or(Vec2::Y), max(stance.gait - STEP_S, 0.0));
        }
        self.place(giant, act.terrain);
        if self.stance.footfalls() != footfalls {
            act.report(Feat::Footfall(self.stance.place_m));
        }
    }

    fn throw(&mut self, giant: &Giant, act: &mut Act) {
        let victim =
            Motion { position_m: act.craft.position_m(), velocity_mps: act.craft.velocity_mps() };
        if self.open_steps > 0 && self.sling.swing() > 0.0 {
            self.open_steps = self.open_steps.max(CLOSING_STEPS);
        }
        if self.sling.has_rested(giant.pause_s)
            && self.open_steps == 0
            && act.craft.has_flown()
            && is_within(victim.position_m, self.stance.place_m, THROWING_M)
        {
            let hand = Motion { position_m: self.stance.hand_m(), velocity_mps: self.velocity_mps };
            self.sling.begin(hand, victim, act.task.weather.wind.mean_mps().extend(0.0));
            if self.phase() == Phase::Bell {
                self.open_steps = OPEN_STEPS;
            }
        }
        let Some(throw) = self.sling.step(victim.position_m, act.terrain) else { return };
        if throw == Throw::Hit {
            let away = (victim.position_m - self.stance.place_m).truncate().direction_or(Vec2::Y);
            act.craft.shove(away.extend(0.2) * BLOW_MPS);
            *act.knocks = act.knocks.saturating_add(1);
        }
        act.report(Feat::Throw(throw));
    }
}

impl Rules for Fight {
    fn word(&self) -> &'static str {
        "weak point"
    }

    fn count(&self, task: &Task) -> usize {
        task.giants.len() * PHASES.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let point = Some(&self.points[index % 2]).filter(|_| index < self.count(task))?;
        let (is_done, is_due) = (self.broken.contains(index), self.due().any(|it| it == index));
        let marker = Marker {
            symbol: Symbol::Cog,
            place_m: point.place_m,
            radius_m: WEAK_RADIUS_M,
            is_done,
            is_due,
        };
        Some(Item { marker, deed: Deed::Strike(point), is_locked: !is_done && !is_due })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        self.due()
            .take(1)
            .filter_map(|index| self.item(task, index))
            .for_each(|it| take(it.marker));
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.broken.count(), self.count(task));
        Some(Progress { symbol: Symbol::Cog, done, needed, is_in_order: true })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        outlook.task.giants.first()?;
        if self.is_falling() {
            return Some(Objective::Do(ObjectiveKind::WeakPoint, PHASES.len() - 1));
        }
        outlook.nearest(
            ObjectiveKind::WeakPoint,
            &mut self.due().map(|it| (it, self.points[it % 2].place_m)),
        )
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.broken.count(), self.count(task)];
        Some(Line::shared("Giant", task.scoring.giant, counts, "It still stands"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.broken.count() < self.count(task)).then_some("Needs the giant beaten")
    }

    fn digest(&self, digest: &mut Digest) {
        if self.stance != Stance::default() {
            let Stance { forward, walked_m, .. } = self.stance;
            digest.numbers([forward.x, forward.y, walked_m, self.sling.swing()]);
            digest.numbers(self.sling.boulder_m().unwrap_or_default().to_array());
            digest.words([self.broken.bits(), self.open_steps, self.wounded_steps.unwrap_or(0)]);
        }
    }

    fn perform(&mut self, act: &mut Act) {
        let Some(giant) = act.task.giants.first() else { return };
        self.wounded_steps = self.wounded_steps.map(|steps| steps.saturating_add(1));
        self.open_steps = self.open_steps.saturating_sub(1);
        self.walk(giant, act);
        if self.phase() == Phase::Beaten {
            return;
        }
        self.throw(giant, act);
        let at_m = act.craft.position_m();
        let touched = self.touched(|it| it.distance_squared(at_m), 0.0);
        let touched = touched.filter(|_| act.craft.spec().drive.hovers());
        if !core::mem::replace(&mut self.is_touching, touched.is_some())
            && let Some((index, point)) = touched
        {
            let wanted_mps = point.velocity_mps + point.outward * REBOUND_MPS;
            act.craft.shove(wanted_mps - act.craft.velocity_mps());
            self.hit(index, &point, act.events);
        }
    }

    fn strike(&mut self, leg: &Leg, events: &mut Events) -> bool {
        if leg.task.giants.is_empty() || self.phase() == Phase::Beaten {
            return false;
        }
        let to_m = leg.path.to_m;
        if let Some((index, point)) =
            self.touched(|it| leg.path.nearest_m(it).distance_squared(it), 1.0)
        {
            self.hit(index, &point, events);
        } else if self.stance.boxes(Vec3::ZERO)[1..].iter().any(|it| it.overlaps(to_m, 1.0)) {
            // One that is meant for a knee may pass between its legs.
            report(events, Event::Feat(Feat::Glanced(to_m)));
        } else {
            return false;
        }
        true
    }
}
