//! A sheet of cloud in place of the sky, as bands along the horizon. They are opaque, and so cost
//! the RDP what plain ones do.

use updraft_geometry::{DrawList, Style, Vertex};
use updraft_island::LandTexture;
use updraft_math::{Vec2, clamp, max, min, nearest, to_integer, vec2};
use updraft_rdp::{Edge, primitive_colour};

use crate::sprites::Sprites;
use crate::{Landscape, bands, material};

/// The rises of the bands' edges. The texture fades towards the first, before it would shimmer.
const RISES: [f32; 6] = [0.04, 0.07, 0.11, 0.25, 0.52, 2.0];
/// The plain sky lies under the two thinnest bands, whose triangles mupen64plus sometimes drops.
pub const HIDES_FROM_RISE: f32 = RISES[2];
/// The sheet is drawn this far above the camera, and moves as one far higher would.
const DRAWN_M: f32 = 160.0;
const SEEMS_M: f32 = 700.0;
const TEXELS_PER_HEIGHT: f32 = 11.0;
const DRIFT_MPS: Vec2 = vec2(22.0, 6.0);

/// `skyward` is the way up on the screen, and a ray rises by `tilt` for each unit along it.
#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape, skyward: Vec2, tilt: f32) {
    let (view, half) = (landscape.view, landscape.view.half_size() * 1.03);
    let in_world = |way: Vec2| view.right() * way.x + view.up() * way.y;
    let (up, side) = (in_world(skyward), in_world(skyward.perp()) * skyward.perp().abs().dot(half));
    let (ahead, reach) = (view.forward().z, skyward.abs().dot(half));

    let layout @ (_, [period, _]) = LandTexture::Overcast.layout();
    list.rdp(&material::OVERCAST);
    list.rdp(&[primitive_colour([128; 4])]);
    let texels = landscape.art.texture(LandTexture::Overcast);
    material::load(list, texels, material::tile(layout, Edge::Repeat));
    let moved_m = view.eye_m().truncate() - DRIFT_MPS * landscape.time_s;
    let drift = (moved_m * (32.0 * TEXELS_PER_HEIGHT / SEEMS_M))
        .map(|part| (to_integer::<i32>(part) & (32 * i32::from(period) - 1)) as f32);
    // The darker the sky, the less it takes to mottle it.
    let contrast = 0.45 * f32::from(landscape.climate().sky[1]) + 14.0;

    let mut sprites = Sprites::new(list, view, 8192.0, Style::TEXTURED);
    let mut below: Option<(f32, [Vertex; 2])> = None;
    for rise in RISES {
        let along = clamp((rise - ahead) / tilt, -reach, reach);
        let rise = max(ahead + along * tilt, RISES[0]);
        let mut colour = bands::colour(landscape, rise, 1.0);
        colour[3] = nearest(contrast * min(7.0 * (rise - RISES[0]), 1.0));
        let [left, right] = [side, -side].map(|side| {
            let heights = (view.forward() + up * along + side) * (1.0 / rise);
            let texel = heights.truncate() * (32.0 * TEXELS_PER_HEIGHT) + drift;
            let position = sprites.locate(view.eye_m() + heights * DRAWN_M);
            Vertex { position, colour, texel: texel.to_array().map(nearest), ..Vertex::default() }
        });
        if let Some((reached, [low_left, low_right])) = below.replace((along, [left, right]))
            && along > reached
        {
            sprites.outline(&[low_left, low_right, right, left]);
        }
    }
}
