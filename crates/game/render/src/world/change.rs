//! The puff of smoke in which a relay's craft changes. It goes along with the craft.

use updraft_formats::scenery::Texture;
use updraft_geometry::DrawList;
use updraft_geometry::Style;
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Vec3, cosmetic_direction, lerp, min, sqrt, vec3};
use updraft_rdp::{Edge, primitive_colour};

use super::Stage;

/// How long it lasts.
pub const SMOKE_S: f32 = 0.6;
const PUFFS: u8 = 7;
/// For each metre from the camera: the puffs' radius, and how far they are from the craft at
/// first and at last. Together they cover under half of the screen.
const PUFF_SHARE: f32 = 0.135;
const SPREAD_SHARES: [f32; 2] = [0.03, 0.4];
const SHADES: [Vec3; 3] = [vec3(1.0, 0.55, 0.7), vec3(1.0, 0.8, 0.3), vec3(0.45, 0.75, 1.0)];

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, age_s: f32) {
    let (view, age) = (stage.view, age_s / SMOKE_S);
    let ahead_m = view.to_camera(stage.craft.position_m).z;
    if ahead_m < 2.0 {
        return;
    }
    list.rdp(&material::CLOUD);
    list.rdp(&[primitive_colour([255; 4])]);
    stage.load_texture(list, Texture::CloudHeap, Edge::Clamp);
    let mut sprites = Sprites::new(list, view, 4.0 * ahead_m, Style::TEXTURED);
    let (right_m, up_m) = (view.right() * ahead_m, view.up() * ahead_m);
    for puff in 0..PUFFS {
        let way =
            cosmetic_direction(f32::from(puff) * (core::f32::consts::TAU / f32::from(PUFFS)) + age);
        let aside = way * lerp(SPREAD_SHARES[0], SPREAD_SHARES[1], sqrt(age) * 0.5 + age * 0.5);
        let middle_m = stage.craft.position_m + right_m * aside.x + up_m * (0.8 * aside.y);
        let size = PUFF_SHARE * (1.0 - 0.5 * age * age);
        let colour = rgba(SHADES[usize::from(puff) % SHADES.len()], min(2.0 * (1.0 - age), 1.0));
        sprites.picture(
            Texture::CloudHeap.layout(),
            middle_m,
            [right_m * size, up_m * size],
            colour,
        );
    }
}
