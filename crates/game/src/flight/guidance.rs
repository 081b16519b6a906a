//! What the HUD tells the pilot.

use updraft_formats::task::Task;
use updraft_math::{Vec3, max};
use updraft_sim::gyro::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::gyro::{HARD_LANDING_MPS, SOFT_LANDING_MPS, State};

use super::{Flight, outcome};
use crate::terrain::Terrain;

/// The path ahead is searched for the ground in steps of this length.
const PREDICTION_STEP_S: f32 = 1.0;
const PREDICTION_STEPS: u8 = 15;

/// What the pilot should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Hold A until airborne.
    TakeOff,
    /// Fly through the ring with this index.
    Ring(usize),
    /// Touch down on the runway.
    Land,
    /// Hold B until at rest.
    Stop,
}

/// The sink rates that divide one kind of touchdown from the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandingSpeeds {
    /// Up to this, the task gives all its points for impact.
    pub perfect_mps: f32,
    /// Under this, any dry ground takes a landing without a knock.
    pub safe_mps: f32,
    /// From this on, even the runway gives a knock and no landing.
    pub too_hard_mps: f32,
}

impl LandingSpeeds {
    /// The speeds for a task.
    pub fn of(task: &Task) -> Self {
        let impact = &task.scoring.impact;
        let most = outcome::peak(impact);
        let perfect = impact.iter().rfind(|&&(_, points)| points == most);
        Self {
            perfect_mps: perfect.map_or(SOFT_LANDING_MPS, |&(speed_mps, _)| speed_mps),
            safe_mps: SOFT_LANDING_MPS,
            too_hard_mps: HARD_LANDING_MPS,
        }
    }
}

impl Flight {
    /// What the pilot should do now; nothing once crashed or finished.
    pub fn objective(&self, task: &Task) -> Option<Objective> {
        if self.outcome.is_some() || self.craft.state().crash().is_some() {
            return None;
        }
        let rings_to_fly = self.next_ring < task.rings.len() && self.craft.engine().fuel > 0.0;
        // A hop over a bump does not change what the pilot is doing.
        Some(match (self.aloft, rings_to_fly) {
            (true, true) => Objective::Ring(self.next_ring),
            (true, false) => Objective::Land,
            (false, false) if self.craft.has_flown() => Objective::Stop,
            (false, _) => Objective::TakeOff,
        })
    }

    /// The height of the wheels above the land or sea below.
    pub fn height_above_ground_m(&self, terrain: &Terrain) -> f32 {
        max(0.0, wheel_height_m(self.craft.position_m(), terrain))
    }

    /// Where the present velocity meets the land or sea, if that is within 15 s.
    pub fn predicted_touchdown_m(&self, terrain: &Terrain) -> Option<Vec3> {
        if self.craft.state() != State::Airborne {
            return None;
        }
        let stride_m = self.craft.velocity_mps() * PREDICTION_STEP_S;
        let mut at_m = self.craft.position_m();
        let mut height_m = max(wheel_height_m(at_m, terrain), 0.01);
        for _ in 0..PREDICTION_STEPS {
            let next_height_m = wheel_height_m(at_m + stride_m, terrain);
            if next_height_m <= 0.0 {
                let place_m =
                    (at_m + stride_m * (height_m / (height_m - next_height_m))).truncate();
                return Some(place_m.extend(terrain.height_m(place_m)));
            }
            (at_m, height_m) = (at_m + stride_m, next_height_m);
        }
        None
    }
}

fn wheel_height_m(origin_m: Vec3, terrain: &Terrain) -> f32 {
    origin_m.z - ORIGIN_HEIGHT_M - terrain.height_m(origin_m.truncate())
}
