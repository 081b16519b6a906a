//! How the boots start, and what the controls do to them.

use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec3, atan2, clamp, max, smoothstep};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::boots::{BOOST_S, Boots, Phase};
use updraft_sim::craft::{Air, Attitude, Engine, Events, State, Weight};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::Standoff;
use crate::controls::{Controlled, Controls};
use crate::outset::Outset;

/// At the top of a jump the camera looks this far down, and further for each m/s of the fall, up to
/// a limit. That keeps the landing in the picture.
const APEX_DIP_RAD: f32 = 0.33;
const DIP_RAD_S_PER_M: f32 = 0.007;
const DEEPEST_DIP_RAD: f32 = 1.3;
/// A jump straight up adds this, and one that goes ahead at this speed nothing.
const STEEP_DIP_RAD: f32 = 0.85;
const FLAT_JUMP_MPS: f32 = 45.0;

pub(super) const BUTTON_USES: [Option<&str>; 3] =
    [Some("Hold from the crouch to boost"), Some("Hold for a short, high bound"), None];

impl Controlled for Boots {
    fn set_out(outset: Outset, _: &Task, weight: Weight) -> Self {
        match outset {
            Outset::Ground { place_m, heading_rad, floor } => {
                Self::standing(weight, place_m, heading_rad, &floor)
            }
            Outset::Air { position_m, heading_rad } => {
                Self::falling(weight, position_m, Vec3::ZERO, heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => Self::falling(
                weight,
                position_m,
                velocity_mps,
                atan2(-velocity_mps.x, velocity_mps.y),
            ),
        }
    }

    fn obey(&mut self, controls: Controls, air: Air, floor: &Floor, _: Footing) -> Events {
        self.step(controls.into(), air, floor, STEP_S)
    }

    fn meet(&mut self, solid: Solid) -> Events {
        self.hit_wall(solid.clear_m, solid.normal, solid.velocity_mps)
    }

    fn fuelled_engine(&self) -> Option<Engine> {
        None
    }

    fn is_near_stall(&self) -> bool {
        false
    }

    fn is_flaring(&self) -> bool {
        false
    }

    fn rough_attitude(&self) -> Attitude {
        Attitude { pitch_rad: 0.0, ..self.attitude() }
    }

    fn standoff(&self, usual: Standoff) -> Standoff {
        if self.state() != State::Airborne {
            return usual;
        }
        let velocity_mps = self.velocity_mps();
        let steepness = 1.0 - smoothstep(0.0, FLAT_JUMP_MPS, velocity_mps.truncate().magnitude());
        let dip_rad = APEX_DIP_RAD - DIP_RAD_S_PER_M * velocity_mps.z + STEEP_DIP_RAD * steepness;
        Standoff { tilt_rad: clamp(-dip_rad, -DEEPEST_DIP_RAD, 0.0), ..usual }
    }

    fn exertion(&self) -> Option<f32> {
        Some(match self.phase() {
            Phase::Crouching | Phase::Springing => 1.0,
            _ if self.is_boosting() => max(1.0 - self.phase_s() / BOOST_S, 0.0),
            _ => 0.0,
        })
    }

    fn as_springs(&self) -> Option<&Boots> {
        Some(self)
    }

    fn has_perched(&self) -> bool {
        matches!(self.phase(), Phase::Crouching | Phase::Fallen)
    }

    fn rebound(&mut self, solid: Solid, share: f32) {
        self.bounce(solid, share);
    }
}
