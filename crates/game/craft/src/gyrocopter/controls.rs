//! How the gyrocopter starts, and what the controls do to it.

use updraft_formats::task::Task;
use updraft_math::{atan2, attitude};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::craft::{Air, Attitude, Engine, Events, Weight};
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::{CRUISE_POWER, Ceiling, Gyro, Setup};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::controls::{Controlled, Controls};
use crate::outset::Outset;

pub(super) const BUTTON_USES: [Option<&str>; 3] =
    [Some("More power"), Some("Less power; brake"), Some("Hold to aim, let go to fire")];

impl Controlled for Gyro {
    /// Parked, or cruising level.
    fn set_out(outset: Outset, task: &Task, weight: Weight) -> Self {
        let ceiling = if task.ceiling_pushes_down { Ceiling::PushDown } else { Ceiling::Hold };
        let setup = Setup { weight, ceiling, fuel: task.fuel };
        let (position_m, velocity_mps, heading_rad) = match outset {
            Outset::Ground { place_m, heading_rad, floor } => {
                return Self::parked(setup, place_m, heading_rad, &floor);
            }
            Outset::Air { position_m, heading_rad } => {
                (position_m, attitude(heading_rad, 0.0, 0.0).y_axis * CRUISE_SPEED_MPS, heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => {
                (position_m, velocity_mps, atan2(-velocity_mps.x, velocity_mps.y))
            }
        };
        let level = Attitude { heading_rad, ..Attitude::default() };
        Self::flying(setup, position_m, velocity_mps, level, CRUISE_POWER)
    }

    fn obey(&mut self, controls: Controls, air: Air, floor: &Floor, _: Footing) -> Events {
        self.step(controls.into(), air, floor, STEP_S)
    }

    fn meet(&mut self, solid: Solid) -> Events {
        self.hit_obstacle(solid.clear_m, solid.velocity_mps)
    }

    fn fuelled_engine(&self) -> Option<Engine> {
        Some(self.engine())
    }

    /// A rotor only sinks.
    fn is_near_stall(&self) -> bool {
        false
    }

    fn is_flaring(&self) -> bool {
        false
    }

    fn rough_attitude(&self) -> Attitude {
        self.attitude()
    }
}
