//! What the belt has, and its figures.

use updraft_formats::overlay::Picture;
use updraft_math::vec2;
use updraft_sim::belt::{self, TUMBLE_MPS};

use super::{controls, look, voice};
use crate::{Chase, Drive, Gear, Spec, Tool};

pub(crate) static SPEC: Spec = Spec {
    word: "belt",
    noun: "a belt",
    short_name: "Belt",
    opening: "Light the jets",
    emblem: Picture::Belt,
    school_number: Some(2),
    handling: [
        "Mild jets, steady in a wind",
        "Strongest jets, most wind drift",
        "Even jets, even grip in turns",
    ],
    drive: Drive::Jets,
    gear: Gear::Legs,
    tool: Tool::Brake,
    ceiling_m: 900.0,
    fastest_mps: 35.0,
    origin_height_m: 1.3,
    body_radius_m: 0.5,
    reach_m: 1.5,
    gentle_mps: 3.0,
    too_hard_mps: TUMBLE_MPS,
    stick_for_response: belt::stick_for_response,
    // A full swing of the nozzles would leave no lift. With this much, half thrust flies about level.
    key_response: vec2(1.0, 0.58),
    draws_out_taps: false,
    stick_uses: ["Turn; forward flies forward", "Turn; back flies forward"],
    button_uses: controls::BUTTON_USES,
    chase: Chase {
        distance_m: 7.5,
        tilt_rad: -0.14,
        aim_height_m: 0.75,
        shares: [0.0, 0.0],
        follow_per_s: 6.0,
        seat: None,
    },
    dial_tick_mps: 40.0 / 3.6,
    descent: None,
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
