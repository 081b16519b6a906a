//! How the sky diver starts, and what the controls do to it.

use updraft_formats::task::Task;
use updraft_math::{Vec3, atan2, clamp, max};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::craft::{Air, Attitude, Engine, Events, State, Weight};
use updraft_sim::skydiver::{CLOUD_M, LONGEST_FLARE_S, Skydiver, Stage};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::Standoff;
use crate::controls::{Controlled, Controls};
use crate::outset::Outset;

/// A free flight, which may be written for any craft, is begun from at least this high.
const FREE_DROP_M: f32 = CLOUD_M + 150.0;
/// Every attempt is jostled alike, so that a ghost is a fair rival.
const BUFFET_SEED: u32 = 64;

/// Straight down on the whole of a formation.
const OVERHEAD: Standoff = Standoff { distance_m: 10.5, tilt_rad: -1.53 };
/// Below the cloud the camera looks along the path, within these angles below the level.
const FALLING_M: f32 = 7.0;
const FALLING_DIP_RAD: [f32; 2] = [0.3, 0.85];

pub(super) const BUTTON_USES: [Option<&str>; 3] =
    [Some("Spread out; flare the canopy"), Some("Open the canopy; somersault"), None];

impl Controlled for Skydiver {
    fn set_out(outset: Outset, task: &Task, weight: Weight) -> Self {
        let (position_m, heading_rad) = match outset {
            Outset::Ground { place_m, heading_rad, .. } => {
                (place_m.extend(FREE_DROP_M), heading_rad)
            }
            Outset::Air { position_m, heading_rad } => {
                let least_m = if task.is_scored() { 0.0 } else { FREE_DROP_M };
                (position_m.max(Vec3::MIN.with_z(least_m)), heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => {
                return Self::thrown(weight, position_m, velocity_mps).buffeted(BUFFET_SEED);
            }
        };
        Self::dropped(weight, position_m, heading_rad).buffeted(BUFFET_SEED)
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

    /// A flare that is held for too long sinks faster than none.
    fn is_near_stall(&self) -> bool {
        self.state() == State::Airborne && self.flare_s() > 0.6 * LONGEST_FLARE_S
    }

    fn is_flaring(&self) -> bool {
        self.flare_s() > 0.0
    }

    fn rough_attitude(&self) -> Attitude {
        Attitude { pitch_rad: 0.0, ..self.attitude() }
    }

    fn standoff(&self, usual: Standoff) -> Standoff {
        match self.stage() {
            Stage::AboveCloud => OVERHEAD,
            Stage::BelowCloud => {
                let velocity_mps = self.velocity_mps();
                let ahead_mps = velocity_mps.truncate().perp_dot(self.rotation().x_axis.truncate());
                let dip_rad = atan2(-velocity_mps.z, max(-ahead_mps, 1.0));
                let tilt_rad = -clamp(dip_rad, FALLING_DIP_RAD[0], FALLING_DIP_RAD[1]);
                Standoff { distance_m: FALLING_M, tilt_rad }
            }
            Stage::Canopy => usual,
        }
    }

    fn exertion(&self) -> Option<f32> {
        (self.stage() == Stage::Canopy).then(|| 1.0 - self.flare_s() / LONGEST_FLARE_S)
    }

    fn as_diver(&self) -> Option<&Skydiver> {
        Some(self)
    }

    fn as_diver_mut(&mut self) -> Option<&mut Skydiver> {
        Some(self)
    }
}
