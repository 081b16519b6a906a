//! Level hold, the speed limiter, and the vertical descent that stands in for a stall.

use core::f32::consts::PI;

use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, sin_cos};

use super::body::AttitudeRates;
use super::forces::Bank;
use super::{CRUISE_POWER, Gyro};
use crate::craft::GRAVITY_MPS2;
use crate::decay::lag;

/// The forward speed at which the limiter settles.
pub const TOP_SPEED_MPS: f32 = 99.206;
const LIMITER_FROM_MPS: f32 = 97.222;

/// Level hold needs the angles (rad) and their rates (rad/s) to be under this.
const STEADY: f32 = 0.001;
const SETTLED_MPS2: f32 = 0.08;
/// A hundred steps at thirty a second.
const LEVELLING_S: f32 = 100.0 / 30.0;

/// Below this forward speed, sinking with the stick back starts a vertical descent.
pub const STALL_SPEED_MPS: f32 = 7.5;
const DESCENT_CREEP_MPS: f32 = 0.146;
const DESCENT_BRAKING_PER_S: f32 = 0.59;
const DESCENT_GRAVITY_SHARE: f32 = 0.6;
const DESCENT_POWER_RELIEF: f32 = 0.2;
const GREATEST_DESCENT_MPS: f32 = 40.0;
const DESCENT_LEVELLING_PER_S: f32 = 0.637;
const RECOVERY_BLEND_PER_S: f32 = 6.0;
const RECOVERY_S: f32 = 3.0;
const RECOVERED_SINK_MPS: f32 = 2.0;

/// Which assist has the craft. Level hold needs a centred stick and a descent a pulled one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Assist {
    None,
    /// Level hold is on, and waits for the speed to settle.
    Settling,
    /// Level hold is easing the vertical speed away, or has done so.
    Levelling {
        from_mps: f32,
        elapsed_s: f32,
    },
    /// A vertical descent, or the recovery from one.
    Descent {
        upward_mps2: f32,
    },
}

impl Gyro {
    /// Whether level hold is on: still air, cruise power, and a craft left alone until level.
    pub fn holding_level(&self) -> bool {
        matches!(self.assist, Assist::Settling | Assist::Levelling { .. })
    }

    /// Whether the craft has stalled into a vertical descent, or is recovering from one.
    pub fn descending_vertically(&self) -> bool {
        matches!(self.assist, Assist::Descent { .. })
    }

    pub(super) fn watch_for_level_hold(&mut self, wind_mps: Vec3, rates: AttitudeRates) {
        let attitude = self.body.attitude;
        let motions = [attitude.pitch_rad, attitude.roll_rad, rates.pitch_radps, rates.roll_radps];
        let wanted = wind_mps == Vec3::ZERO
            && self.engine.output() == CRUISE_POWER
            && self.stick == Vec2::ZERO
            && motions.iter().all(|motion| motion.abs() < STEADY);
        if wanted && self.assist == Assist::None {
            self.assist = Assist::Settling;
        } else if !wanted && self.holding_level() {
            self.assist = Assist::None;
        }
    }

    /// Lets the assists change a step's acceleration, which is in body axes, and its rates.
    pub(super) fn assist(
        &mut self,
        acceleration: &mut Vec3,
        rates: &mut AttitudeRates,
        bank: Bank,
        dt_s: f32,
    ) {
        self.hold_level(acceleration, dt_s);
        let forward_mps = self.body.velocity_mps.dot(self.body.rotation.y_axis);
        if forward_mps > LIMITER_FROM_MPS && acceleration.y > 0.0 {
            let room = (TOP_SPEED_MPS - forward_mps) / (TOP_SPEED_MPS - LIMITER_FROM_MPS);
            acceleration.y *= max(room, -1.0);
        }
        if let Some(descent_mps2) = self.descend(dt_s) {
            *acceleration = self.body.local(descent_mps2);
            rates.pitch_radps = -DESCENT_LEVELLING_PER_S * self.body.attitude.pitch_rad * bank.cos;
            rates.heading_radps = -self.weight.spin_rate_radps() * bank.sin;
        }
    }

    fn hold_level(&mut self, acceleration: &mut Vec3, dt_s: f32) {
        let climb_mps = self.body.velocity_mps.z;
        if self.assist == Assist::Settling && acceleration.y.abs() < SETTLED_MPS2 {
            self.assist = Assist::Levelling { from_mps: climb_mps, elapsed_s: 0.0 };
        }
        if let Assist::Levelling { from_mps, elapsed_s } = &mut self.assist {
            *elapsed_s = min(*elapsed_s + dt_s, LEVELLING_S);
            let blend = 0.5 + 0.5 * sin_cos(PI * (*elapsed_s / LEVELLING_S)).1;
            acceleration.y *= blend;
            acceleration.z = (*from_mps * blend - climb_mps) / dt_s;
        }
    }

    /// The acceleration in world axes, during a vertical descent.
    fn descend(&mut self, dt_s: f32) -> Option<Vec3> {
        let ahead = self.body.rotation.y_axis.truncate().direction_or(Vec2::Y);
        let forward_mps = self.body.velocity_mps.truncate().dot(ahead);
        let sink_mps = -self.body.velocity_mps.z;
        let stick_back = self.stick.y < 0.0;
        let stalled = sink_mps > 0.0 && forward_mps < STALL_SPEED_MPS;
        let upward_mps2 = if stick_back && (stalled || self.descending_vertically()) {
            let share = DESCENT_GRAVITY_SHARE - DESCENT_POWER_RELIEF * self.engine.output();
            -clamp((GREATEST_DESCENT_MPS - sink_mps) / dt_s, 0.0, GRAVITY_MPS2 * share)
        } else if let Assist::Descent { upward_mps2 } = self.assist {
            if sink_mps < RECOVERED_SINK_MPS {
                self.assist = Assist::None;
                return None;
            }
            lag(upward_mps2, sink_mps / RECOVERY_S, RECOVERY_BLEND_PER_S, dt_s)
        } else {
            return None;
        };
        self.assist = Assist::Descent { upward_mps2 };
        let forward_mps2 = DESCENT_BRAKING_PER_S * (DESCENT_CREEP_MPS - forward_mps);
        Some((ahead * forward_mps2).extend(upward_mps2))
    }
}
