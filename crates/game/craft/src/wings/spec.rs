//! What the wings have, and their figures.

use updraft_formats::overlay::Picture;
use updraft_math::{Vec2, vec3};
use updraft_sim::glider::{self, LANDING_LIMIT_MPS};
use updraft_sim::wings::geometry::ORIGIN_HEIGHT_M;

use super::{controls, look, voice};
use crate::controls::BANKING_USES;
use crate::{Chase, Drive, Gear, Seat, Spec, Tool};

pub(crate) static SPEC: Spec = Spec {
    word: "wings",
    noun: "a pair of wings",
    short_name: "Wings",
    opening: "Spread your wings",
    emblem: Picture::Wings,
    school_number: None,
    handling: [
        "Rides thermals, turns gently",
        "Flaps and turns evenly",
        "Turns hardest, ignores thermals",
    ],
    drive: Drive::Flapping,
    gear: Gear::Tiptoes,
    tool: Tool::Camera,
    ceiling_m: 875.0,
    fastest_mps: 50.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    body_radius_m: 0.6,
    reach_m: 2.5,
    gentle_mps: 4.0,
    too_hard_mps: LANDING_LIMIT_MPS,
    stick_for_response: |shares| shares.map(glider::stick_for_response),
    key_response: Vec2::new(0.85, 0.5),
    draws_out_taps: false,
    stick_uses: BANKING_USES,
    button_uses: controls::BUTTON_USES,
    chase: Chase {
        distance_m: 7.0,
        tilt_rad: -0.24,
        aim_height_m: 0.9,
        shares: [0.45, 0.25],
        follow_per_s: 4.0,
        seat: Some(&Seat { eye_m: vec3(0.0, 0.7, 0.35), eye_tilt_rad: -0.15, linger_steps: 21 }),
    },
    dial_tick_mps: 40.0 / 3.6,
    descent: None,
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
