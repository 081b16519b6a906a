//! The autopilot's legs in the boots.

use updraft_math::{Vec3, atan2, clamp, vec2};
use updraft_sim::boots::{Boots, FULL_AIM_RAD, FULL_TURN_RADPS, SHORT_AIM_SHARE};

use crate::hands::Hands;
use crate::{Action, Agility, Grip, Manoeuvre};

/// It turns only between jumps, so at any speed its path bends about as this circle does.
const TURN_RADIUS_M: f32 = 100.0;

impl Hands for Boots {
    fn agility(&self, speed_mps: f32, _: f32) -> Agility {
        let best_climb_mps = self.velocity_mps().z;
        Agility { tightest_radps: speed_mps / TURN_RADIUS_M, turning: 0.0, best_climb_mps }
    }

    fn grip(&self, wish: &Manoeuvre, _: Vec3) -> Grip {
        let aim = atan2(wish.speed_mps, wish.climb_mps) / FULL_AIM_RAD;
        let is_by_less = aim != 0.0 && aim.abs() < SHORT_AIM_SHARE;
        let push = if is_by_less { aim / SHORT_AIM_SHARE } else { aim };
        let response = vec2(-wish.turn_radps / FULL_TURN_RADPS, push);
        let power = (wish.action == Action::Boost).into();
        Grip { response: response.map(|it| clamp(it, -1.0, 1.0)), power, is_by_less }
    }

    fn buttons(&self, grip: &Grip, _: u32) -> [bool; 2] {
        [grip.power > 0.0, grip.is_by_less]
    }

    /// It jumps without being asked.
    fn ground_buttons(&self, _: bool) -> [bool; 2] {
        [false; 2]
    }
}
