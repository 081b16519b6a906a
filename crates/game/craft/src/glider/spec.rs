//! What the glider has, and its figures.

use updraft_formats::overlay::Picture;
use updraft_math::{Vec2, vec3};
use updraft_sim::glider::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::glider::{self, LANDING_LIMIT_MPS, TRIM_SINK_MPS, TRIM_SPEED_MPS};

use super::{controls, hands, look, voice};
use crate::controls::BANKING_USES;
use crate::{Chase, Drive, Gear, Seat, Spec, Tool, Trim};

pub(crate) static SPEC: Spec = Spec {
    word: "glider",
    noun: "a glider",
    short_name: "Glider",
    opening: "Open the glider",
    emblem: Picture::Glider,
    school_number: Some(1),
    handling: [
        "Climbs fastest, turns gently",
        "Climbs and turns evenly",
        "Turns hardest, climbs slowly",
    ],
    drive: Drive::Soaring(Trim::new(TRIM_SPEED_MPS, TRIM_SINK_MPS)),
    gear: Gear::Feet { flare_m: 12.0 },
    tool: Tool::Camera,
    ceiling_m: 1100.0,
    fastest_mps: 40.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    body_radius_m: 1.5,
    reach_m: 3.5,
    gentle_mps: 2.0,
    too_hard_mps: LANDING_LIMIT_MPS,
    stick_for_response: |shares| shares.map(glider::stick_for_response),
    key_response: Vec2::ONE,
    // It only lags behind its stick, which keeps a tap in proportion.
    draws_out_taps: false,
    stick_uses: BANKING_USES,
    button_uses: controls::BUTTON_USES,
    // From above, or the wing would be a line; and loosely, so that it is seen to turn and flare.
    chase: Chase {
        distance_m: 12.6,
        tilt_rad: -0.22,
        aim_height_m: 1.7,
        shares: [0.45, 0.25],
        follow_per_s: 3.0,
        seat: Some(&Seat { eye_m: vec3(0.0, 0.35, 0.15), eye_tilt_rad: -0.2, linger_steps: 21 }),
    },
    dial_tick_mps: 28.0 / 3.6,
    descent: Some(&hands::DESCENT),
    appearance: look::APPEARANCE,
    sounds: voice::SOUNDS,
};
