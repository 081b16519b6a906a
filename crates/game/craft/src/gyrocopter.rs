//! The gyrocopter.

use updraft_formats::scenery::Model;
use updraft_formats::sound::Tune;
use updraft_formats::task::Task;
use updraft_math::{atan2, attitude, vec3};
use updraft_sim::craft::{Attitude, Weight};
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::geometry::{LEFT_WHEEL_M, ORIGIN_HEIGHT_M, RIGHT_WHEEL_M};
use updraft_sim::gyro::{self, CRUISE_POWER, Ceiling, Gyro, HARD_LANDING_MPS, Setup};

use super::{Chase, Drive, Gear, Outset, Spec, Tool};

pub(super) const SPEC: Spec = Spec {
    word: "gyrocopter",
    short_name: "Gyro",
    handling: [
        "Even turns, even throttle",
        "Tightest turns, slowest throttle",
        "Quickest throttle, widest turns",
    ],
    drive: Drive::Engine,
    gear: Gear::Wheels,
    tool: Tool::Missiles,
    ceiling_m: 800.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    treads_m: &[LEFT_WHEEL_M, RIGHT_WHEEL_M],
    gentle_mps: 3.5,
    too_hard_mps: HARD_LANDING_MPS,
    stick_for_response: gyro::stick_for_response,
    draws_out_taps: true,
    button_uses: [
        Some("More power"),
        Some("Less power; brake"),
        Some("Hold to aim, let go to fire"),
    ],
    chase: Chase {
        distance_m: 8.6,
        tilt_rad: -0.12,
        aim_height_m: 1.2,
        shares: [0.6, 0.3],
        follow_per_s: 5.0,
        eye_m: vec3(0.0, 0.5, 0.66),
        eye_tilt_rad: -0.1,
        linger_steps: 54,
    },
    dial_tick_mps: 60.0 / 3.6,
    cockpit: Model::Cockpit,
    ghost: Model::GhostGyrocopter,
    tune: Tune::Gyrocopter,
    gale_mps: 100.0,
};

/// Parked, or cruising level.
pub(super) fn set_out(outset: Outset, task: &Task, weight: Weight) -> Gyro {
    let ceiling = if task.ceiling_pushes_down { Ceiling::PushDown } else { Ceiling::Hold };
    let setup = Setup { weight, ceiling, fuel: task.fuel };
    let (position_m, velocity_mps, heading_rad) = match outset {
        Outset::Ground { place_m, heading_rad, floor } => {
            return Gyro::parked(setup, place_m, heading_rad, &floor);
        }
        Outset::Air { position_m, heading_rad } => {
            (position_m, attitude(heading_rad, 0.0, 0.0).y_axis * CRUISE_SPEED_MPS, heading_rad)
        }
        Outset::Thrown { position_m, velocity_mps } => {
            (position_m, velocity_mps, atan2(-velocity_mps.x, velocity_mps.y))
        }
    };
    let level = Attitude { heading_rad, ..Attitude::default() };
    Gyro::flying(setup, position_m, velocity_mps, level, CRUISE_POWER)
}
