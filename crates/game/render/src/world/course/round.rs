//! Balloons and balls, which thin out when they come between the camera and the pilot.

use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_landscape::material;
use updraft_math::{Vec3, max, nearest, smoothstep};
use updraft_world::pose::Pose;

use crate::world::Stage;
use crate::world::craft::parts::{CLOSED, DYED_HARD, Dyes, dye_thinly, place};

/// One that is this far beyond the craft is solid, and one that is this far short of it has gone.
const PASSING_M: [f32; 2] = [1.0, -3.0];
/// Unless it is small: its radius over its distance is under the first. It is large from the second.
const BREADTHS: [f32; 2] = [0.08, 0.16];
/// Fainter than this, it is not worth its pixels.
pub const FAINTEST: u8 = 24;

/// How much there is to see of something round.
pub fn opacity(stage: &Stage, centre_m: Vec3, radius_m: f32) -> u8 {
    let [ahead_m, craft_m] =
        [centre_m, stage.craft.position_m].map(|it| stage.view.to_camera(it).z);
    // Its near side comes in front of the pilot well before its middle does.
    let passed = smoothstep(PASSING_M[0], PASSING_M[1], ahead_m - 0.5 * radius_m - craft_m);
    let large = smoothstep(BREADTHS[0], BREADTHS[1], radius_m / max(ahead_m, 0.1));
    let is_followed = !stage.spectacle.scene.camera.is_in_cockpit();
    nearest(255.0 * (1.0 - passed * large * f32::from(is_followed)))
}

/// Draws a closed model in the light that is already set. Unless it is solid it is beside the camera
/// and uses no depth, so the pilot is drawn over it.
pub fn draw_round(
    list: &mut DrawList,
    stage: &Stage,
    model: Model,
    pose: &Pose,
    radius_m: f32,
    dyes: Dyes,
) {
    let opacity = opacity(stage, pose.position_m, radius_m);
    if opacity >= FAINTEST {
        let (material, style) = match opacity {
            u8::MAX => (&DYED_HARD, CLOSED),
            _ => (&material::BLUR, CLOSED - Style::DEPTH),
        };
        list.rdp(material);
        place(list, stage, pose);
        dye_thinly(list, stage, model, dyes, style, opacity);
    }
}
