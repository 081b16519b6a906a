//! How the wings start, and what the controls do to them.

use updraft_formats::task::Task;
use updraft_math::{Magnitude, atan2, lerp, smoothstep};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::craft::{Air, Attitude, Engine, Events, State, Weight};
use updraft_sim::wings::{GREATEST_EFFORT, HOVER_STROKE_RAD, Wings};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::controls::{Controlled, Controls};
use crate::outset::Outset;
use crate::{Standoff, bar};

/// In a hover the camera looks down at what the feet are making for. It is back by this speed.
const HOVERING: Standoff = Standoff { distance_m: 9.0, tilt_rad: -0.62 };
const GLIDING_MPS: f32 = 20.0;

pub(super) const BUTTON_USES: [Option<&str>; 3] = [
    Some("Tap or hold to flap"),
    Some("Hold to settle; tap to rise"),
    Some("Hold to frame, let go to shoot"),
];

impl Controlled for Wings {
    fn set_out(outset: Outset, _: &Task, weight: Weight) -> Self {
        match outset {
            Outset::Ground { place_m, heading_rad, floor } => {
                Self::perched(weight, place_m, heading_rad, &floor)
            }
            Outset::Air { position_m, heading_rad } => {
                Self::launched(weight, position_m, heading_rad)
            }
            Outset::Thrown { position_m, velocity_mps } => Self::flying(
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
        self.hit_wall(solid)
    }

    fn fuelled_engine(&self) -> Option<Engine> {
        None
    }

    fn is_near_stall(&self) -> bool {
        false
    }

    fn is_flaring(&self) -> bool {
        self.stroke_rad() >= HOVER_STROKE_RAD
    }

    fn rough_attitude(&self) -> Attitude {
        bar::rough_attitude(self.rotation())
    }

    fn standoff(&self, usual: Standoff) -> Standoff {
        if !self.is_flaring() {
            return usual;
        }
        let share = smoothstep(0.0, GLIDING_MPS, self.velocity_mps().truncate().magnitude());
        Standoff {
            distance_m: lerp(HOVERING.distance_m, usual.distance_m, share),
            tilt_rad: lerp(HOVERING.tilt_rad, usual.tilt_rad, share),
        }
    }

    fn exertion(&self) -> Option<f32> {
        Some(self.effort() / GREATEST_EFFORT)
    }

    fn has_perched(&self) -> bool {
        self.state() == State::AtRest
    }

    fn rebound(&mut self, solid: Solid, share: f32) {
        self.bounce(solid, share);
    }
}
