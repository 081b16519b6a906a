//! The hang glider from outside, and its shadow.

use updraft_formats::scenery::{MODEL_UNIT_M, Model};
use updraft_geometry::{DrawList, Style, Transform};
use updraft_landscape::material;
use updraft_math::{Vec3, cosmetic_direction, lerp, vec3};
use updraft_rdp::primitive_colour;
use updraft_sim::glider::geometry::ORIGIN_HEIGHT_M;
use updraft_world::pose::Pose;

use super::SHADOW_PULL;
use super::parts::{DYED, Jointed, attach, dye, light, place};
use super::pilot::{self, Looks, Posture};
use crate::world::Stage;

/// Where the sail lies on the keel, and how far its nose is raised.
const KEEL_M: Vec3 = vec3(0.0, 0.0, 1.18);
const KEEL_RAD: f32 = 0.185;
/// The pilot holds the bar when prone, and the uprights when standing.
const BAR_M: Vec3 = vec3(0.0, 0.62, -0.38);
const UPRIGHTS_M: Vec3 = vec3(0.0, 0.55, 0.15);
/// How far forward the pilot lies from upright.
const PRONE_RAD: f32 = 1.36;
/// How far the chest moves right and forward at full stick.
const SHIFT_M: [f32; 2] = [0.36, 0.2];
const STRIDE_RAD: f32 = 0.8;

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, looks: &Looks) {
    let (craft, effects) = (&stage.craft, stage.effects());
    let (lean, standing) = (effects.lean(), effects.legs());
    list.rdp(&DYED);
    light(list, stage, &craft.rotation);
    attach(list, stage, Model::Glider, craft, looks.craft);

    // Load fills both halves, and the pilot's weight the one on the inside of a turn.
    let keel = craft.moved(KEEL_M).turned(0, KEEL_RAD);
    let ripple = cosmetic_direction(23.0 * stage.time_s) * (0.04 + 0.25 * effects.flutter());
    for (side, ripple) in [(-1.0, ripple.x), (1.0, ripple.y)] {
        let billow = 1.0 + 0.5 * effects.sail_flex() + 0.35 * side * lean.x + ripple;
        place(list, stage, &keel.scaled(vec3(side, 1.0, billow)));
        dye(list, stage, Model::Sail, looks.craft, Style::DEPTH | Style::LIT);
    }

    let shift = lean * (1.0 - 0.7 * standing);
    let stoop_m = standing * ORIGIN_HEIGHT_M * (looks.build.z - 1.0);
    let forward_m = SHIFT_M[1] * shift.y - 0.15 * effects.flare();
    let hanging = craft.moved(vec3(SHIFT_M[0] * shift.x, forward_m, stoop_m));
    let posture = Posture {
        // The feet swing further than the chest.
        chest: hanging.turned(2, 0.4 * shift.x).turned(0, lerp(-PRONE_RAD, -0.08, standing)),
        gaze: hanging.turned(2, -0.6 * lean.x).rotation,
        grip_m: craft.moved(BAR_M.lerp(UPRIGHTS_M, standing)).position_m,
        stride_rad: standing * STRIDE_RAD * cosmetic_direction(effects.stride_rad()).y,
    };
    pilot::draw(list, stage, looks, &posture);
}

pub fn draw_shadow(list: &mut DrawList, stage: &Stage, ground: &Pose, colour: [u8; 4]) {
    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour(colour)]);
    let transform = stage.view.transform(ground.rotation * MODEL_UNIT_M, ground.position_m);
    list.transform(&Transform { depth_pull: SHADOW_PULL, ..transform });
    stage.mesh(list, Model::GliderShadow, Style::DEPTH);
}
