//! How the belt starts, and what the controls do to it.

use updraft_formats::task::Task;
use updraft_math::{Vec3, atan2};
use updraft_sim::belt::{self, Belt, Footing, Solid, geometry};
use updraft_sim::craft::{Air, Attitude, Engine, Events, Weight};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::controls::{Controlled, Controls};
use crate::outset::Outset;

/// A start in the air is a toss upward, which gives the pilot a moment to find the button.
const TOSS_MPS: f32 = 10.0;

pub(super) const BUTTON_USES: [Option<&str>; 3] =
    [Some("Full thrust"), Some("Half thrust; tap it to hover"), Some("Stop dead, for much fuel")];

impl Controlled for Belt {
    fn set_out(outset: Outset, task: &Task, weight: Weight) -> Self {
        match outset {
            Outset::Ground { place_m, heading_rad, floor } => {
                Self::standing(weight, task.fuel, place_m, heading_rad, &floor)
            }
            Outset::Air { position_m, heading_rad } => {
                Self::flying(weight, task.fuel, position_m, Vec3::Z * TOSS_MPS, heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => {
                let heading_rad = atan2(-velocity_mps.x, velocity_mps.y);
                Self::flying(weight, task.fuel, position_m, velocity_mps, heading_rad)
            }
        }
    }

    fn obey(&mut self, controls: Controls, air: Air, floor: &Floor, footing: Footing) -> Events {
        let Controls { stick, throttle_up: full, throttle_down: half, aim: brake, .. } = controls;
        self.step(belt::Controls { stick, full, half, brake }, air, floor, footing, STEP_S)
    }

    fn meet(&mut self, solid: Solid) -> Events {
        self.hit_wall(solid)
    }

    fn fuelled_engine(&self) -> Option<Engine> {
        Some(self.engine())
    }

    fn is_near_stall(&self) -> bool {
        false
    }

    fn is_flaring(&self) -> bool {
        false
    }

    /// Its camera follows only the heading, which the right side gives however far the pilot leans.
    fn rough_attitude(&self) -> Attitude {
        let right = self.rotation().x_axis;
        Attitude { heading_rad: atan2(right.y, right.x), ..Attitude::default() }
    }

    fn stature_m(&self, _: f32) -> f32 {
        geometry::origin_height_m(self.weight())
    }

    fn has_perched(&self) -> bool {
        self.is_on_open_pad()
    }

    fn top_up(&mut self, share: f32) {
        self.add_fuel(share);
    }

    fn rebound(&mut self, solid: Solid, share: f32) {
        self.bounce(solid, share);
    }
}
