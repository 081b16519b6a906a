//! What the boots have, and their figures.

use updraft_formats::overlay::Picture;
use updraft_math::{vec2, vec3};
use updraft_sim::boots::{self, ORIGIN_HEIGHT_M};

use super::{controls, look, voice};
use crate::{Chase, Drive, Gear, Seat, Spec, Tool};

/// No landing is too hard for springs, and none comes near this.
const ANY_LANDING_MPS: f32 = 400.0;

pub(crate) static SPEC: Spec = Spec {
    word: "boots",
    noun: "a pair of boots",
    short_name: "Boots",
    opening: "Strap on the boots",
    emblem: Picture::Boots,
    school_number: None,
    handling: ["Floats highest and furthest", "Quickest from bound to bound", "Bounds evenly"],
    drive: Drive::Bounding,
    gear: Gear::Springs,
    tool: Tool::None,
    ceiling_m: 1000.0,
    fastest_mps: 60.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    body_radius_m: 0.5,
    reach_m: 2.0,
    gentle_mps: ANY_LANDING_MPS,
    too_hard_mps: ANY_LANDING_MPS,
    stick_for_response: boots::stick_for_response,
    // The longest jump that has no somersault to finish.
    key_response: vec2(0.5, 0.89),
    draws_out_taps: false,
    stick_uses: ["Turn; forward aims further", "Turn; back aims further"],
    button_uses: controls::BUTTON_USES,
    chase: Chase {
        distance_m: 7.0,
        tilt_rad: -0.08,
        aim_height_m: 1.2,
        shares: [0.0, 0.0],
        follow_per_s: 9.0,
        seat: Some(&Seat { eye_m: vec3(0.0, 0.35, 0.5), eye_tilt_rad: -0.25, linger_steps: 0 }),
    },
    dial_tick_mps: 80.0 / 3.6,
    descent: None,
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
