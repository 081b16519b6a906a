//! Firing missiles, and what stops them.

use updraft_formats::task::{Deck, MOST_PADS, Task};
use updraft_math::Magnitude;
use updraft_sim::missile::Missile;
use updraft_world::pose::Pose;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::{Event, Events, Flight, report};
use crate::objectives::Leg;

/// No missile leaves from lower than this.
const LEAST_FIRING_HEIGHT_M: f32 = 1.0;
pub(crate) const MISSILE_RADIUS_M: f32 = 1.0;

impl Flight {
    /// Whether the craft has a missile ready.
    pub fn can_fire(&self) -> bool {
        self.craft.spec().tool.shoots() && self.launcher.is_ready()
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> impl Iterator<Item = &Missile> {
        self.launcher.missiles()
    }

    #[cold]
    pub(super) fn fire(&mut self, terrain: &Terrain, events: &mut Events) {
        let Pose { position_m, rotation } = self.sight();
        let speed_mps = self.craft.velocity_mps().magnitude();
        if self.height_above_ground_m(terrain) > LEAST_FIRING_HEIGHT_M
            && self.launcher.fire(position_m, rotation.y_axis, speed_mps)
        {
            report(events, Event::MissileFired);
        }
    }

    pub(super) fn fly_missiles(&mut self, task: &Task, terrain: &Terrain, events: &mut Events) {
        let (time_s, objectives) = (self.time_s(), &mut self.objectives);
        let here = |pad: &Deck| Deck::still(pad.middle_m(time_s), pad.radius_m);
        let pads: heapless::Vec<_, MOST_PADS> = task.pads.iter().map(here).collect();
        let space = terrain.space().with_pads(&pads);
        self.launcher.step(self.senses.air.velocity_mps, STEP_S, &mut |from_m, to_m| {
            let path = Sweep::point(from_m, to_m).with_margin(MISSILE_RADIUS_M).lasting(STEP_S);
            let stop = space.sweep(&path, Layers::all());
            if objectives.strike(&Leg { task, path: path.short_of(stop.as_ref()), time_s }, events)
            {
                return true;
            }
            let burst =
                stop.map(|it| Event::MissileBurst { at_m: it.place_m, surface: it.surface });
            burst.map(|event| report(events, event)).is_some()
        });
    }
}
