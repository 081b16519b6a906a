//! Firing missiles, and what stops them.

use updraft_formats::task::{Deck, MOST_PADS, Task};
use updraft_math::Magnitude;
use updraft_sim::missile::Missile;
use updraft_world::pose::Pose;
use updraft_world::space::{Hit, Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::neighbours::add_marks;
use super::{Event, Events, Flight, Solids, report};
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
        let (time_s, life_s, life) = (self.time_s(), self.life_s(), terrain.life());
        let here = |pad: &Deck| Deck::still(pad.middle_m(life, time_s), pad.radius_m);
        let pads: heapless::Vec<_, MOST_PADS> = task.pads.iter().map(here).collect();
        let (objectives, mut bursts_m) = (&mut self.objectives, heapless::Vec::<_, 2>::new());
        self.launcher.step(self.senses.air.velocity_mps, STEP_S, &mut |from_m, to_m| {
            let mut marks = Solids::new();
            add_marks(life, to_m, task.light, life_s, &mut marks);
            let terrain = if marks.is_empty() { *terrain } else { terrain.among(&marks) };
            let path = Sweep::point(from_m, to_m).with_margin(MISSILE_RADIUS_M).lasting(STEP_S);
            let stop = terrain.space().with_pads(&pads).sweep(&path, Layers::all());
            let leg = Leg { task, life, path: path.short_of(stop.as_ref()), time_s };
            let burst_m = match stop {
                _ if objectives.strike(&leg, events) => leg.path.to_m,
                Some(Hit { place_m, surface, .. }) => {
                    report(events, Event::MissileBurst { at_m: place_m, surface });
                    place_m
                }
                None => return false,
            };
            let _ = bursts_m.push(burst_m);
            true
        });
        bursts_m.into_iter().for_each(|at_m| self.blast(at_m, task, terrain, events));
    }
}
