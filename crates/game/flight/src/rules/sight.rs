//! What the pilot looks through to aim.

use updraft_craft::Tool;
use updraft_math::{Mat3, Vec3};
use updraft_sim::craft::State;
use updraft_world::pose::Pose;

use super::Flight;

/// The sine and cosine of 6°, by which the sight looks below the nose.
const SIGHT_DIP: (f32, f32) = (0.104_528_464, 0.994_521_9);
/// Likewise of 12°, for the viewfinder.
const VIEWFINDER_DIP: (f32, f32) = (0.207_911_69, 0.978_147_6);

impl Flight {
    /// Whether the aiming button drops things, in place of its usual work.
    pub(crate) fn has_cargo(&self) -> bool {
        self.has_cargo
    }

    /// Whether the pilot is looking through the sight or the viewfinder.
    pub fn is_aiming(&self) -> bool {
        self.holds_tool() && self.craft.spec().tool.has_sight()
    }

    /// Whether the pilot is holding the craft still with its brake.
    pub fn is_braking(&self) -> bool {
        self.holds_tool() && self.craft.spec().tool.brakes() && !self.is_dry()
    }

    pub(super) fn holds_tool(&self) -> bool {
        self.held.aim
            && !self.has_cargo
            && self.craft.state() == State::Airborne
            && self.outcome.is_none()
    }

    /// The sight along which missiles leave, or the viewfinder, which the pilot holds level.
    /// It depends on the craft alone.
    pub fn sight(&self) -> Pose {
        let (position_m, rotation) = (self.craft.position_m(), self.craft.rotation());
        let spec = self.craft.spec();
        let (held, (sine, cosine)) = match spec.tool {
            Tool::Missiles | Tool::Brake | Tool::None => (rotation, SIGHT_DIP),
            Tool::Camera => {
                (Pose::facing(position_m, rotation.y_axis, Vec3::Z).rotation, VIEWFINDER_DIP)
            }
        };
        let Mat3 { x_axis: right, y_axis: forward, z_axis: up } = held;
        let (forward, up) = (forward * cosine - up * sine, up * cosine + forward * sine);
        Pose {
            position_m: position_m
                + rotation * spec.chase.seat.map_or(Vec3::ZERO, |seat| seat.eye_m),
            rotation: Mat3::from_cols(right, forward, up),
        }
    }
}
