//! The hang glider.

use updraft_formats::scenery::Model;
use updraft_formats::sound::Tune;
use updraft_math::vec3;
use updraft_sim::craft::Weight;
use updraft_sim::glider::geometry::{FEET_M, ORIGIN_HEIGHT_M};
use updraft_sim::glider::{self, Glider, LANDING_LIMIT_MPS};

use super::{Chase, Drive, Gear, Outset, Spec, Tool};

/// It cannot take off, so a start on the ground becomes one this far above it.
const RELEASE_HEIGHT_M: f32 = 100.0;

pub(super) const SPEC: Spec = Spec {
    word: "glider",
    short_name: "Glider",
    handling: [
        "Climbs fastest, turns gently",
        "Climbs and turns evenly",
        "Turns hardest, climbs slowly",
    ],
    drive: Drive::Soaring,
    gear: Gear::Feet,
    tool: Tool::Camera,
    ceiling_m: 1100.0,
    origin_height_m: ORIGIN_HEIGHT_M,
    treads_m: &[FEET_M],
    gentle_mps: 2.0,
    too_hard_mps: LANDING_LIMIT_MPS,
    stick_for_response: glider::stick_for_response,
    // It only lags behind its stick, which keeps a tap in proportion.
    draws_out_taps: false,
    button_uses: [
        Some("Hold to flare, and land on foot"),
        None,
        Some("Hold to frame, let go to shoot"),
    ],
    // From above, or the wing would be a line; and loosely, so that it is seen to turn and flare.
    chase: Chase {
        distance_m: 12.6,
        tilt_rad: -0.22,
        aim_height_m: 1.7,
        shares: [0.45, 0.25],
        follow_per_s: 3.0,
        eye_m: vec3(0.0, 0.35, 0.15),
        eye_tilt_rad: -0.2,
        linger_steps: 21,
    },
    dial_tick_mps: 28.0 / 3.6,
    cockpit: Model::GliderCockpit,
    ghost: Model::GhostGlider,
    tune: Tune::Glider,
    gale_mps: 50.0,
};

/// In a steady glide, or just opened.
pub(super) fn set_out(outset: Outset, weight: Weight) -> Glider {
    match outset {
        Outset::Ground { place_m, heading_rad, floor } => {
            let position_m = place_m.extend(floor.height_m(place_m) + RELEASE_HEIGHT_M);
            Glider::launched(weight, position_m, heading_rad)
        }
        Outset::Air { position_m, heading_rad } => {
            Glider::launched(weight, position_m, heading_rad)
        }
        Outset::Thrown { position_m, velocity_mps } => {
            Glider::opened(weight, position_m, velocity_mps)
        }
    }
}
