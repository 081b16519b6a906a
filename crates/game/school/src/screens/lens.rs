//! A free camera, which keeps near the craft and out of the ground.

use updraft_math::{Magnitude, Vec3, atan2, attitude, clamp, max, wrap_angle};
use updraft_rumble::Buttons;
use updraft_world::pose::Pose;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use crate::shared::Shared;

const TURN_RADPS: f32 = 1.2;
const SPEED_MPS: f32 = 12.0;
const STEEPEST_RAD: f32 = 1.45;
/// It goes no further than this from where it began, and no nearer than this to anything.
const TETHER_M: f32 = 120.0;
const CLEARANCE_M: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    home_m: Vec3,
    position_m: Vec3,
    heading_rad: f32,
    pitch_rad: f32,
    /// Since it was taken up.
    pub steps: u32,
}

impl Lens {
    pub fn at(Pose { position_m, rotation }: Pose) -> Self {
        let forward = rotation.y_axis;
        let pitch_rad = atan2(forward.z, forward.truncate().magnitude());
        Self {
            home_m: position_m,
            position_m,
            heading_rad: atan2(-forward.x, forward.y),
            pitch_rad,
            steps: 0,
        }
    }

    pub fn pose(&self) -> Pose {
        Pose {
            position_m: self.position_m,
            rotation: attitude(self.heading_rad, self.pitch_rad, 0.0),
        }
    }

    /// The stick turns it, the C buttons move it about, and R and Z raise and lower it.
    #[inline(never)]
    pub fn step(&mut self, shared: &Shared, terrain: &Terrain) {
        let (turn_rad, buttons) =
            (shared.deflection() * (TURN_RADPS * STEP_S), shared.pad().buttons);
        self.steps = self.steps.saturating_add(1);
        self.heading_rad = wrap_angle(self.heading_rad - turn_rad.x);
        self.pitch_rad = clamp(self.pitch_rad - turn_rad.y, -STEEPEST_RAD, STEEPEST_RAD);
        let axis =
            |less, more| f32::from(buttons.contains(more)) - f32::from(buttons.contains(less));
        let axes = self.pose().rotation;
        let way = axes.x_axis * axis(Buttons::C_LEFT, Buttons::C_RIGHT)
            + axes.y_axis * axis(Buttons::C_DOWN, Buttons::C_UP)
            + Vec3::Z * axis(Buttons::Z, Buttons::R);
        let mut to_m = self.position_m + way * (SPEED_MPS * STEP_S);
        if terrain.hollow(to_m).is_none() && terrain.hollow(self.position_m).is_none() {
            to_m.z = max(to_m.z, terrain.height_m(to_m.truncate()) + CLEARANCE_M);
        }
        let path = Sweep::ball(self.position_m, to_m, CLEARANCE_M);
        if (to_m - self.home_m).magnitude() < TETHER_M
            && terrain.space().sweep(&path, Layers::SOLIDS).is_none()
        {
            self.position_m = to_m;
        }
    }
}
