//! How the glider starts, and what the controls do to it.

use updraft_formats::task::Task;
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::craft::{Air, Attitude, Engine, Events, Weight};
use updraft_sim::glider::Glider;
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::bar;
use crate::controls::{Controlled, Controls};
use crate::outset::Outset;

/// It cannot take off, so a start on the ground becomes one this far above it.
const RELEASE_HEIGHT_M: f32 = 400.0;

pub(super) const BUTTON_USES: [Option<&str>; 3] =
    [Some("Hold to flare, and land on foot"), None, Some("Hold to frame, let go to shoot")];

impl Controlled for Glider {
    /// In a steady glide, or just opened.
    fn set_out(outset: Outset, _: &Task, weight: Weight) -> Self {
        match outset {
            Outset::Ground { place_m, heading_rad, floor } => {
                let position_m = place_m.extend(floor.height_m(place_m) + RELEASE_HEIGHT_M);
                Self::launched(weight, position_m, heading_rad)
            }
            Outset::Air { position_m, heading_rad } => {
                Self::launched(weight, position_m, heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => {
                Self::opened(weight, position_m, velocity_mps)
            }
        }
    }

    fn obey(&mut self, controls: Controls, air: Air, floor: &Floor, _: Footing) -> Events {
        self.step(controls.into(), air, floor, STEP_S)
    }

    fn meet(&mut self, solid: Solid) -> Events {
        self.hit_obstacle(solid.clear_m, solid.velocity_mps)
    }

    fn fuelled_engine(&self) -> Option<Engine> {
        None
    }

    fn is_near_stall(&self) -> bool {
        self.stall_warning() || self.is_stalled()
    }

    fn is_flaring(&self) -> bool {
        self.flare() != 0.0
    }

    fn rough_attitude(&self) -> Attitude {
        bar::rough_attitude(self.rotation())
    }
}
