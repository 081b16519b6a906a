//! What the gyrocopter has, and its figures.

use updraft_formats::overlay::Picture;
use updraft_math::{Vec2, vec3};
use updraft_sim::gyro::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::gyro::{self, HARD_LANDING_MPS};

use super::{controls, hands, look, voice};
use crate::controls::BANKING_USES;
use crate::{Chase, Drive, Gear, Seat, Spec, Tool};

pub(crate) static SPEC: Spec = Spec {
    word: "gyrocopter",
    noun: "a gyrocopter",
    short_name: "Gyro",
    opening: "Start the rotor",
    emblem: Picture::Gyrocopter,
    school_number: Some(0),
    handling: [
        "Even turns, even throttle",
        "Tightest turns, slowest throttle",
        "Quickest throttle, widest turns",
    ],
    drive: Drive::Engine,
    gear: Gear::Wheels,
    tool: Tool::Missiles,
    ceiling_m: 800.0,
    fastest_mps: 75.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    body_radius_m: 1.5,
    reach_m: 3.5,
    gentle_mps: 3.5,
    too_hard_mps: HARD_LANDING_MPS,
    stick_for_response: |shares| shares.map(gyro::stick_for_response),
    key_response: Vec2::ONE,
    draws_out_taps: true,
    stick_uses: BANKING_USES,
    button_uses: controls::BUTTON_USES,
    chase: Chase {
        distance_m: 8.6,
        tilt_rad: -0.12,
        aim_height_m: 1.2,
        shares: [0.6, 0.3],
        follow_per_s: 5.0,
        seat: Some(&Seat { eye_m: vec3(0.0, 0.5, 0.66), eye_tilt_rad: -0.1, linger_steps: 54 }),
    },
    dial_tick_mps: 60.0 / 3.6,
    descent: Some(&hands::DESCENT),
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
