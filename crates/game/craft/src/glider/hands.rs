//! The autopilot's hands on the glider's bar.

use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, vec2};
use updraft_sim::glider::{Glider, TRIM_SINK_MPS, control_power, wind_factor};

use crate::bar::Bar;
use crate::hands::Hands;
use crate::{Action, Agility, Descent, Grip, LEAST_SPEED_MPS, Manoeuvre, height_for_m};

const BAR: Bar = Bar { full_bank_tangent: 0.91, pull_per_rad: 1.04, pull_per_rate_s: 0.94 };
/// The bar leads the bank and the pitch by this many times their errors.
const BANK_LEAD: f32 = 0.5;
const PITCH_LEAD: f32 = 0.2;
/// The nose may rise this far for each m/s that there is to spare, and drops as far to regain one.
const PITCH_PER_SPEED_RAD_S_PER_M: f32 = 0.04;
const STEEPEST_CLIMB_RAD: f32 = 0.35;
const STEEPEST_DIVE_RAD: f32 = 0.55;
const STEEPEST_RECOVERY_RAD: f32 = 0.25;
/// The push that holds the nose against a flare, for each unit of control power.
const FLARE_PUSH: f32 = 0.42;
/// A flare takes most of the roll away, and the bar makes up for some of that.
const BRAKING_EFFORT: f32 = 2.0;
/// The push in a landing flare for each m/s by which the craft sinks too slowly.
const FLARE_GAIN_S_PER_M: f32 = 0.2;
/// Any more pull than this would balloon into a stall.
const GREATEST_FLARE_PULL: f32 = 0.4;
/// It can trade its speed down to this for height, and takes this long over it.
const ZOOM_SPEED_MPS: f32 = 15.0;
const ZOOM_S: f32 = 8.0;

pub(super) const DESCENT: Descent =
    Descent { slope: 0.09, final_m: 200.0, steepest_slope: 0.3, circuit_slope: 0.18 };

impl Hands for Glider {
    fn agility(&self, speed_mps: f32, updraft_mps: f32) -> Agility {
        let (tightest_radps, turning) = BAR.turn(&self.rotation(), self.weight(), speed_mps);
        let lift_mps = wind_factor(self.weight()) * updraft_mps;
        let zoom_mps = height_for_m(speed_mps, ZOOM_SPEED_MPS) / ZOOM_S;
        Agility { tightest_radps, turning, best_climb_mps: lift_mps + zoom_mps - TRIM_SINK_MPS }
    }

    fn grip(&self, wish: &Manoeuvre, _: Vec3) -> Grip {
        let is_flaring = matches!(wish.action, Action::Brake | Action::Flare);
        Grip { response: response(self, wish), power: is_flaring.into(), is_by_less: false }
    }

    /// Any power at all is a flare.
    fn buttons(&self, grip: &Grip, _: u32) -> [bool; 2] {
        [grip.power > 0.0, false]
    }

    /// It is left standing: in free flight, A would launch it again.
    fn ground_buttons(&self, _: bool) -> [bool; 2] {
        [false; 2]
    }
}

/// The shares of full bank and pitch to ask for.
fn response(craft: &Glider, wish: &Manoeuvre) -> Vec2 {
    let speed_mps = max(craft.velocity_mps().magnitude(), LEAST_SPEED_MPS);
    let (tightest_radps, turning) = BAR.turn(&craft.rotation(), craft.weight(), speed_mps);
    let left = clamp(wish.turn_radps / tightest_radps, -1.0, 1.0);
    let effort = if wish.action == Action::Brake { BRAKING_EFFORT } else { 1.0 };
    let left = effort * (left + BANK_LEAD * (left - turning));

    let shortfall_mps = wish.climb_mps - craft.velocity_mps().z;
    let push = if wish.action == Action::Flare {
        max(-FLARE_GAIN_S_PER_M * shortfall_mps, -GREATEST_FLARE_PULL)
    } else {
        // The sine stands in for the angle.
        let now_rad = craft.rotation().y_axis.z;
        let spare_rad = PITCH_PER_SPEED_RAD_S_PER_M * (speed_mps - wish.speed_mps);
        let highest_rad = clamp(spare_rad, -STEEPEST_RECOVERY_RAD, STEEPEST_CLIMB_RAD);
        let pitch_rad =
            max(min(now_rad + shortfall_mps / speed_mps, highest_rad), -STEEPEST_DIVE_RAD);
        let holding =
            if wish.action == Action::Brake { FLARE_PUSH * max(craft.flare(), 0.0) } else { 0.0 };
        let pitch_rad = pitch_rad + PITCH_LEAD * (pitch_rad - now_rad);
        holding - BAR.pull(&craft.rotation(), pitch_rad, tightest_radps * turning)
    };
    vec2(-left, push / control_power(craft.weight())).map(|share| clamp(share, -1.0, 1.0))
}
