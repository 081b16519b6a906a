//! A pilot that flies a task through controller readings alone.
//!
//! Each step, `cruise` or `approach` makes a wish (a rate of turn, a climb and a power),
//! `lookout` raises the climb to clear the ground, and `hands` turns the wish into a stick.

mod approach;
mod cruise;
mod hands;
mod lookout;

use updraft_formats::task::{Ring, Task};
use updraft_math::{Magnitude, max, min};
use updraft_rumble::{Buttons, Pad};

use self::approach::Approach;
use self::cruise::Cruise;
use self::hands::{Track, Wish};
use self::lookout::ObstacleWatch;
use crate::flight::{Flight, Objective};
use crate::input::Stick;
use crate::terrain::Terrain;

/// Until the wheels are this high after take-off, the craft climbs straight ahead.
const CLIMB_OUT_M: f32 = 6.0;
/// The throttle is left alone this near the power that is wanted.
const POWER_TOLERANCE: f32 = 0.01;

/// Flies one [`Flight`] from the start to a stop on the runway.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    stick: Stick,
    climbed_out: bool,
    cruise: Cruise,
    approach: Option<Approach>,
    obstacles: ObstacleWatch,
}

impl Autopilot {
    /// An autopilot whose readings will go through `stick`. The default is for a default stick.
    pub fn new(stick: &Stick) -> Self {
        Self { stick: stick.clone(), ..Self::default() }
    }

    /// What the controller reads for the flight's next step. Call it once for each step.
    pub fn pad(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Pad {
        let craft = flight.craft();
        let track = Track::of(craft);
        let holding = |buttons| Pad { buttons, ..self.stick.pad_for(Default::default()) };
        let mut wish = match flight.objective(task) {
            None => return holding(Buttons::empty()),
            Some(Objective::Stop) => return holding(Buttons::B),
            Some(Objective::TakeOff) => {
                self.climbed_out = false;
                return holding(Buttons::A);
            }
            Some(Objective::Ring(index)) => self.fly_ring(&task.rings[index], &track, terrain),
            Some(Objective::Land) => {
                let approach =
                    self.approach.get_or_insert_with(|| Approach::choose(&track, terrain));
                approach.fly(&mut self.cruise, &track, terrain)
            }
        };
        if !self.approach.is_some_and(|approach| approach.is_over_runway(&track)) {
            wish.climb_mps = max(wish.climb_mps, self.obstacles.least_climb_mps(craft, terrain));
        }
        self.climbed_out = self.climbed_out || flight.height_above_ground_m(terrain) > CLIMB_OUT_M;
        if !self.climbed_out {
            wish =
                Wish { turn_radps: 0.0, climb_mps: max(wish.climb_mps, CLIMB_OUT_M), power: 1.0 };
        }

        let mut pad = self.stick.pad_for(hands::response(craft, wish));
        let power_error = wish.power - craft.engine().power;
        pad.buttons.set(Buttons::A, power_error > POWER_TOLERANCE || wish.power == 1.0);
        pad.buttons.set(Buttons::B, power_error < -POWER_TOLERANCE);
        pad
    }

    fn fly_ring(&mut self, ring: &Ring, track: &Track, terrain: &Terrain) -> Wish {
        // Aiming short of the ring, on its axis, bends the path round to meet it more squarely.
        let offset_m = ring.centre_m.truncate() - track.place_m;
        let axis = ring.facing * 1f32.copysign(offset_m.dot(ring.facing.truncate()));
        let short_m = min(0.2 * offset_m.magnitude(), 80.0);
        self.cruise.towards(ring.centre_m - axis * short_m, ring.radius_m / 2.0, track, terrain)
    }
}
