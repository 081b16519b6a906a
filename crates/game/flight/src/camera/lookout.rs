//! Where the camera looks, for a craft that has no cockpit.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_8};

use updraft_math::{Magnitude, Vec2, Vec3, atan2, clamp, smoothstep, vec2};
use updraft_rumble::Buttons;

/// How far C left and right look aside.
const ASIDE_RAD: f32 = 1.0;
/// C up and down step the view by an eighth of a half turn, up to so many steps up and down.
const STEPS_UP: i8 = 2;
const STEPS_DOWN: i8 = 4;
/// The view begins to dip towards a foothold at the first of these distances, and does so fully
/// from the second.
const DIPPING_M: [f32; 2] = [80.0, 35.0];
/// It dips by the angle down to the foothold from this far behind, and at most this. With the
/// camera's own tilt, that puts the foothold just over the pilot's head.
const BEHIND_M: f32 = 3.0;
const DEEPEST_DIP_RAD: f32 = 1.0;

/// The pilot's choice of view, and the camera's own while there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lookout {
    /// Positive looks up.
    steps: i8,
    held: Buttons,
    dip_rad: f32,
}

impl Lookout {
    /// Looks down for what the pilot must come down on, which would be under the picture's edge.
    pub fn regard(&mut self, offset_m: Vec3) {
        let distance_m = offset_m.truncate().magnitude();
        let nearness = 1.0 - smoothstep(DIPPING_M[1], DIPPING_M[0], distance_m);
        let dip_rad = atan2(-offset_m.z, distance_m + BEHIND_M);
        self.dip_rad = nearness * clamp(dip_rad, 0.0, DEEPEST_DIP_RAD);
    }

    /// How far to look left and up in this step.
    pub fn look_rad(&mut self, buttons: Buttons, is_overhead: bool) -> Vec2 {
        let pressed = buttons - core::mem::replace(&mut self.held, buttons);
        let by =
            |set: Buttons, more, less| i8::from(set.contains(more)) - i8::from(set.contains(less));
        self.steps =
            (self.steps + by(pressed, Buttons::C_UP, Buttons::C_DOWN)).clamp(-STEPS_DOWN, STEPS_UP);
        let up_rad = match self.steps {
            _ if is_overhead => -FRAC_PI_2,
            0 => -self.dip_rad,
            steps => f32::from(steps) * FRAC_PI_8,
        };
        vec2(ASIDE_RAD * f32::from(by(buttons, Buttons::C_LEFT, Buttons::C_RIGHT)), up_rad)
    }
}
