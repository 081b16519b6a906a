//! What a sky diver passes on the way down, and when the parachute is due.

use updraft_formats::task::Task;
use updraft_math::Magnitude;
use updraft_sim::craft::State;
use updraft_sim::skydiver::{OPENING_M, Skydiver, Stage};
use updraft_world::terrain::Terrain;

use super::{Event, Events, Flight, Objective, report};
use crate::ObjectiveKind;

/// This near the ground the parachute is due, whatever is left to do.
const LAST_CHANCE_M: f32 = 110.0;
/// Otherwise it is due from this far above what is next, if the canopy can get there.
const SETTLING_M: f32 = 160.0;
/// The metres that every pilot's canopy glides for each that it sinks, and the most that any does.
const SURE_GLIDE_RATIO: f32 = 1.4;
const BEST_GLIDE_RATIO: f32 = 3.0;

impl Flight {
    /// Follows a step of a dive, which began in the stage `before`.
    #[inline(never)]
    pub(super) fn descend(
        &mut self,
        before: Stage,
        task: &Task,
        terrain: &Terrain,
        events: &mut Events,
    ) {
        self.objectives.formations.fall(&mut self.craft, task, events);
        let Some(stage) = self.craft.diver().map(Skydiver::stage) else { return };
        match stage {
            Stage::BelowCloud if before != stage => report(events, Event::CloudEntered),
            Stage::Canopy if before != stage => report(events, Event::CanopyOpened),
            Stage::AboveCloud | Stage::BelowCloud | Stage::Canopy => {}
        }
        let is_flying = self.craft.state() == State::Airborne;
        let was_due = self.senses.should_open;
        self.senses.should_open = is_flying
            && stage == Stage::BelowCloud
            && (was_due || self.is_canopy_due(task, terrain));
        if self.senses.should_open && !was_due {
            report(events, Event::OpeningPrompt);
        }
        // Rising air may yet lift a canopy, and a throw a diver.
        if is_flying && task.is_scored() && self.craft.velocity_mps().z < 0.0 {
            let (height_m, time_s) = (self.craft.position_m().z, self.time_s());
            if let Some(index) = self.objectives.rings.lose_above(task, height_m, time_s) {
                report(events, Event::RingLost(index));
                self.hand_over(index, task, events);
            }
        }
    }

    /// Rings are for free fall, and all else for the canopy.
    fn is_canopy_due(&self, task: &Task, terrain: &Terrain) -> bool {
        let at_m = self.craft.position_m();
        let is_near = || {
            self.destination_m(task, terrain).is_some_and(|place_m| {
                let (height_m, distance_m) =
                    (at_m.z - place_m.z, (place_m - at_m).truncate().magnitude());
                height_m < SETTLING_M && distance_m < SURE_GLIDE_RATIO * height_m
            })
        };
        match self.goal {
            Objective::Do(ObjectiveKind::Ring, index) if task.rings[index].becomes.is_some() => {
                false
            }
            _ if self.height_above_ground_m(terrain) < LAST_CHANCE_M => true,
            Objective::Do(ObjectiveKind::Ring, _) => false,
            _ => at_m.z < OPENING_M && is_near(),
        }
    }

    /// Whether the sky diver is being told to open the parachute.
    pub fn should_open(&self) -> bool {
        self.senses.should_open
    }

    /// Whether a sky diver could still get to an objective. Any other craft is taken to.
    pub fn can_fall_to(&self, objective: Objective, task: &Task) -> bool {
        let (Some(diver), Objective::Do(kind, index)) = (self.craft.diver(), objective) else {
            return true;
        };
        self.item(task, kind, index).is_some_and(|item| {
            let offset_m = item.marker.place_m - diver.position_m();
            let height_m = item.marker.radius_m - offset_m.z;
            let distance_m = offset_m.truncate().magnitude() - item.marker.radius_m;
            // A ring says for itself when it is lost, and a formation falls too.
            matches!(kind, ObjectiveKind::Ring | ObjectiveKind::Formation)
                || height_m > 0.0
                    && (diver.stage() != Stage::Canopy || distance_m < BEST_GLIDE_RATIO * height_m)
        })
    }
}
