//! A rival with ribbons on their tail, which are snatched by keeping close behind.

use updraft_formats::task::{Rival, Task};
use updraft_math::{Magnitude, Vec3, clamp, max};
use updraft_world::step::{STEP_S, STEPS_PER_S};

use super::feat::Feat;
use super::rules::{Act, Rules};
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol};
use crate::{Digest, Flight, Line, Objective};

/// A ribbon is snatched by staying this near for this long.
const REACH_M: f32 = 40.0;
const SNATCHING_STEPS: u32 = 2 * STEPS_PER_S;
/// After losing one, the rival flies this much faster for this long, and none can be snatched.
const SPRINT: f32 = 1.5;
const SPRINT_STEPS: u32 = 5 * STEPS_PER_S;
/// A rival who is this far ahead slows to this share of their speed, to make a race of it.
const TEASING_M: f32 = 260.0;
const TEASING: f32 = 0.65;
const ACCELERATION_MPS2: f32 = 9.0;

/// Where the rival is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quarry {
    /// How far along the way, as [`Rival::way_m`] counts.
    pub bends: f32,
    /// How fast.
    pub speed_mps: f32,
    /// How many ribbons have been snatched.
    pub snatched: u8,
    place_m: Vec3,
    close_steps: u32,
    sprint_steps: u32,
}

impl Flight {
    /// Where the task's rival is, if it has one.
    pub fn quarry(&self) -> &Quarry {
        &self.objectives.rival
    }
}

impl Quarry {
    /// How near the next ribbon is to being snatched, while the pilot is at it.
    pub(crate) fn snatching(&self) -> Option<f32> {
        (self.close_steps > 0).then(|| self.close_steps as f32 / SNATCHING_STEPS as f32)
    }
}

impl Rules for Quarry {
    fn word(&self) -> &'static str {
        "ribbon"
    }

    fn count(&self, task: &Task) -> usize {
        task.rivals.first().map_or(0, |rival| rival.ribbons.into())
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let rival: &Rival = task.rivals.first().filter(|it| index < it.ribbons.into())?;
        let (is_done, is_due) = (index < self.snatched.into(), index == self.snatched.into());
        let marker =
            Marker { symbol: Symbol::Rival, place_m: self.place_m, radius_m: 8.0, is_done, is_due };
        Some(Item { marker, deed: Deed::Pursue(rival), is_locked: !is_done && !is_due })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        self.item(task, self.snatched.into()).into_iter().for_each(|item| take(item.marker));
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.snatched.into(), self.count(task));
        Some(Progress { symbol: Symbol::Rival, done, needed, is_in_order: true })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        self.lack(outlook.task).map(|_| Objective::Do(ObjectiveKind::Ribbon, self.snatched.into()))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.snatched.into(), self.count(task)];
        Some(Line::shared("Ribbons", task.scoring.ribbons, counts, "The rival kept some"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (usize::from(self.snatched) < self.count(task)).then_some("Needs every ribbon")
    }

    fn digest(&self, digest: &mut Digest) {
        if *self != Self::default() {
            digest.numbers([self.bends, self.speed_mps]);
            digest.words([self.snatched.into(), self.close_steps, self.sprint_steps]);
        }
    }

    fn furnish(&mut self, task: &Task) {
        for rival in &task.rivals {
            (self.place_m, self.speed_mps) = (rival.way_m(0.0)[0], rival.speed_mps);
        }
    }

    fn perform(&mut self, act: &mut Act) {
        let Some(rival) = act.task.rivals.first().filter(|_| act.time_s > 0.0) else { return };
        let [place_m, way_m, _] = rival.way_m(self.bends);
        let gap_m = (place_m - act.craft.position_m()).magnitude();
        let has_ribbons = self.snatched < rival.ribbons;
        self.sprint_steps = self.sprint_steps.saturating_sub(1);
        let share = match () {
            _ if self.sprint_steps > 0 => SPRINT,
            _ if gap_m > TEASING_M && has_ribbons => TEASING,
            _ => 1.0,
        };
        let most_mps = ACCELERATION_MPS2 * STEP_S;
        self.speed_mps += clamp(share * rival.speed_mps - self.speed_mps, -most_mps, most_mps);
        self.bends += self.speed_mps * STEP_S / max(way_m.magnitude(), 1.0);
        if self.bends >= rival.points_m.len() as f32 {
            self.bends -= rival.points_m.len() as f32;
        }
        self.place_m = place_m;
        let is_close = gap_m < REACH_M && self.sprint_steps == 0 && has_ribbons;
        self.close_steps =
            if is_close { self.close_steps + 1 } else { self.close_steps.saturating_sub(1) };
        if self.close_steps == SNATCHING_STEPS {
            (self.snatched, self.close_steps, self.sprint_steps) =
                (self.snatched + 1, 0, SPRINT_STEPS);
            act.report(Feat::Snatched);
        }
    }
}
