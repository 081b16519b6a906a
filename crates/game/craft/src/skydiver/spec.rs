//! What the sky diver has, and its figures.

use updraft_formats::overlay::Picture;
use updraft_math::vec2;
use updraft_sim::skydiver::{LANDING_LIMIT_MPS, ORIGIN_HEIGHT_M};

use super::{controls, look, voice};
use crate::{Chase, Drive, Gear, Spec, Tool};

pub(crate) static SPEC: Spec = Spec {
    word: "skydiver",
    noun: "a skydiver",
    short_name: "Diver",
    opening: "Spread your arms",
    emblem: Picture::Skydiver,
    school_number: None,
    handling: [
        "Turns and sinks evenly",
        "Turns fastest, glides furthest",
        "Sinks fastest, and must flare",
    ],
    drive: Drive::Falling,
    gear: Gear::Feet { flare_m: 14.5 },
    tool: Tool::None,
    ceiling_m: 1000.0,
    fastest_mps: 60.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    body_radius_m: 0.6,
    reach_m: 2.5,
    gentle_mps: 3.5,
    too_hard_mps: LANDING_LIMIT_MPS,
    stick_for_response: |shares| shares,
    // Full stick would dive straight down. This much goes ahead at nine tenths of the best speed.
    key_response: vec2(0.7, 0.6),
    draws_out_taps: false,
    stick_uses: ["Turn; half forward goes furthest", "Turn; half back goes furthest"],
    button_uses: controls::BUTTON_USES,
    // Under the canopy, low enough that the cloth hides nothing ahead.
    chase: Chase {
        distance_m: 15.0,
        tilt_rad: -0.38,
        aim_height_m: 1.4,
        shares: [0.0, 0.0],
        follow_per_s: 5.0,
        seat: None,
    },
    dial_tick_mps: 80.0 / 3.6,
    descent: None,
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
