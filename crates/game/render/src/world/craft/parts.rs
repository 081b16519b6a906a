//! Placing the parts of a model, and dyeing them.

use updraft_formats::scenery::{MODEL_UNIT_M, Model, WHOLE_BEND};
use updraft_geometry::{DrawList, Style};
use updraft_math::{Mat3, Vec3};
use updraft_rdp::Input::{One, Primitive, Shade};
use updraft_rdp::{Mix, Modes, SYNC_PIPE, combine, primitive_colour};
use updraft_world::pose::Pose;

use crate::world::{Stage, caves};
use updraft_landscape::colour::rgb;
use updraft_landscape::material::Material;

/// What a model's `"main"` and `"trim"` stand for, as 0xRRGGBB.
pub type Dyes = [u32; 2];

const DYE: u64 = combine(Mix::product(Shade, Primitive), Mix::just(One));
/// A near, opaque mesh with clean edges and no haze, tinted by the primitive colour.
pub const DYED: Material = [SYNC_PIPE, Modes::OPAQUE.anti_aliased().solid().command(), DYE];
/// Like [`DYED`], with hard edges.
pub const DYED_HARD: Material = [SYNC_PIPE, Modes::OPAQUE.solid().command(), DYE];
/// Like [`DYED_HARD`] at under two thirds of the cost, for a convex mesh in front of all that is drawn.
pub const DYED_LOOMING: Material = [SYNC_PIPE, Modes::OPAQUE.depth_written().command(), DYE];
/// Like [`DYED`], over whatever was drawn before it.
pub const DYED_FOREMOST: Material = [SYNC_PIPE, Modes::OPAQUE.smooth_edges().command(), DYE];
/// Like [`DYED_FOREMOST`], with hard edges.
pub const DYED_UNDERFOOT: Material = [SYNC_PIPE, Modes::OPAQUE.command(), DYE];
/// The style of a closed mesh under [`DYED`].
pub const CLOSED: Style = Style::DEPTH.union(Style::CULL_BACK).union(Style::LIT);

/// Sets the transform and keeps the light. The pose's axes may be stretched or skewed.
pub fn place(list: &mut DrawList, stage: &Stage, pose: &Pose) {
    list.transform(&stage.view.transform(pose.rotation * MODEL_UNIT_M, pose.position_m));
}

/// Sets the island's light for a pose, with more of it in the shade than things on the ground
/// get: sailcloth lets the sun through, and a pilot is mostly seen from behind. It dims
/// with the land.
pub fn light(list: &mut DrawList, stage: &Stage, rotation: &Mat3) {
    let [towards, sun, shade] = *stage.craft_light.get_or_init(|| find_light(stage));
    list.light(rotation.transpose() * towards, sun, shade);
}

#[inline(never)]
fn find_light(stage: &Stage) -> [Vec3; 3] {
    let (climate, brightness) =
        (&stage.land.island.header.climate, stage.land.outlook.brightness());
    let sun = rgb(climate.sunlight);
    let shade = (rgb(climate.ambient) * 1.3 + sun * 0.28) * brightness;
    let mut light = [stage.land.towards_sun(), sun * 0.6 * brightness, shade];
    caves::relight(stage, &mut light);
    light
}

/// Bends the models that follow along their z. It must be set back to 0.
pub fn bend(list: &mut DrawList, bend_m: f32) {
    list.morph(bend_m * (1.0 / (MODEL_UNIT_M * WHOLE_BEND)));
}

/// Draws each of a model's coats in its colour, the fixed colours last.
pub fn dye(list: &mut DrawList, stage: &Stage, model: Model, dyes: Dyes, style: Style) {
    dye_thinly(list, stage, model, dyes, style, u8::MAX);
}

/// Likewise with an opacity, for a material that blends.
pub fn dye_thinly(
    list: &mut DrawList,
    stage: &Stage,
    model: Model,
    [main, trim]: Dyes,
    style: Style,
    opacity: u8,
) {
    for (coat, colour) in [0xFF_FFFF, main, trim].iter().enumerate().rev() {
        let pieces = stage.scenery.coat(model, coat);
        if !pieces.is_empty() {
            list.rdp(&[primitive_colour((colour << 8 | u32::from(opacity)).to_be_bytes())]);
            stage.pieces(list, pieces, style);
        }
    }
}

/// Draws a closed model in the light that is already set.
pub fn attach(list: &mut DrawList, stage: &Stage, model: Model, pose: &Pose, dyes: Dyes) {
    place(list, stage, pose);
    dye(list, stage, model, dyes, CLOSED);
}
