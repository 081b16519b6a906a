//! The path of the sun or the moon on the water.
//!
//! It is a strip from the horizon towards the camera, painted on the water before the land that
//! hides it. Shallows beyond far land are part of it, and have none.

use updraft_geometry::{DrawList, Style, Vertex};
use updraft_island::{LandTexture, Light, Sky};
use updraft_math::{Magnitude, Vec2, Vec3, max, nearest, smoothstep, sqrt, to_integer};
use updraft_rdp::{Edge, Tile, primitive_colour};

use crate::colour::{mixed, with_alpha};
use crate::skyline::height_near_m;
use crate::sprites::Sprites;
use crate::{Landscape, material};

/// From the horizon down: how far a ray falls for each metre, half the path's width likewise, its
/// opacity, and its texel. The texture is fixed to the sky, as the glints are.
const ROWS: [(f32, f32, f32, i16); 8] = [
    (0.002, 0.07, 0.45, 0),
    (0.02, 0.085, 0.9, 6),
    (0.05, 0.1, 1.0, 15),
    (0.09, 0.115, 1.0, 26),
    (0.15, 0.135, 0.95, 40),
    (0.23, 0.16, 0.8, 56),
    (0.34, 0.18, 0.55, 74),
    (0.52, 0.2, 0.0, 96),
];
const TEXELS_ACROSS: f32 = 170.0;
/// It has no depth, so any distance would do.
const DRAWN_M: f32 = 1000.0;
/// In quarter texels.
const SLIDE_PER_S: f32 = 13.0;

/// Land is looked for at this many steps beyond the near land, and this far to each side for each
/// metre.
const SHORE_STEPS: u8 = 10;
const SHORE_STEP_M: f32 = 130.0;
const SHORE_SIDES: [f32; 3] = [-0.07, 0.0, 0.07];

const GLINTS: Tile = material::tile(LandTexture::Glitter.layout(), Edge::Repeat);
const SWELL: Tile = Tile { index: 1, ..GLINTS };

/// The path is drawn in two parts, which fade into each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Water {
    /// Before the far land.
    Open,
    /// Before the near land.
    Near,
}

/// None of that water is in view nearer ahead than `from_m`.
#[inline]
pub fn draw(list: &mut DrawList, landscape: &Landscape, water: Water, from_m: i32) {
    let (outlook, view) = (landscape.outlook, landscape.view);
    let middle_m = view.eye_m() + outlook.towards_disc.with_z(-0.2) * DRAWN_M;
    if outlook.sky == Sky::Clear
        && view.sees_ball(middle_m, 0.3 * DRAWN_M)
        && landscape.detail.has_waves()
        && !landscape.is_map
    {
        draw_rows(list, landscape, water, from_m as f32);
    }
}

#[inline(never)]
fn draw_rows(list: &mut DrawList, landscape: &Landscape, water: Water, from_m: f32) {
    let (view, outlook) = (landscape.view, landscape.outlook);
    let way = outlook.towards_disc.truncate().direction_or(Vec2::X);
    let (height_m, near_m) = (max(view.eye_m().z, 1.0), unbroken_m(landscape, way));
    if water == Water::Near && max(from_m, height_m) > near_m {
        return;
    }
    let whiteness = if outlook.light == Light::Day { 200 } else { 110 };
    let colour = mixed(landscape.climate().sun, [255, 250, 225], whiteness);
    list.rdp(&material::WAVES);
    list.rdp(&[primitive_colour(with_alpha(colour, 255))]);
    material::load(list, landscape.art.texture(LandTexture::Glitter), GLINTS);
    let slide = u8::try_from(to_integer::<u32>(landscape.time_s * SLIDE_PER_S) % 256).unwrap_or(0);
    let [ahead, back] = [slide, slide.wrapping_neg()].map(u16::from);
    list.rdp(&[GLINTS.slide([0, ahead]), SWELL.describe()[0], SWELL.slide([100, back])]);

    let (way_m, across_m) = (way.extend(0.0) * DRAWN_M, way.perp().extend(0.0) * DRAWN_M);
    let mut sprites = Sprites::new(list, view, 2.0 * DRAWN_M, Style::TEXTURED);
    let (mut above, mut above_m) = (None::<[Vertex; 3]>, 1e6);
    for (fall, half_width, opacity, texel) in ROWS {
        // A row is near only if the one beyond it is, so that none of it lies over far land.
        let nearness = smoothstep(near_m, 0.7 * near_m, above_m);
        let share = if water == Water::Near { nearness } else { 1.0 - nearness };
        let middle_m = view.eye_m() + way_m - Vec3::Z * (fall * DRAWN_M);
        let corner = |side: f32, alpha: u8| Vertex {
            position: sprites.locate(middle_m + across_m * side),
            colour: [0, 0, 0, alpha],
            texel: [nearest(32.0 * (64.0 + TEXELS_ACROSS * side)), 32 * (64 + texel)],
            ..Vertex::default()
        };
        let alpha = nearest(255.0 * opacity * share);
        let row = [corner(half_width, 0), corner(0.0, alpha), corner(-half_width, 0)];
        if let Some(above) = above.replace(row)
            && alpha.max(above[1].colour[3]) > 0
        {
            sprites.outline(&[above[1], above[0], row[0], row[1]]);
            sprites.outline(&[above[1], row[1], row[2], above[2]]);
        }
        above_m = height_m * sqrt(1.0 + fall * fall) / fall;
        if above_m < from_m {
            break;
        }
    }
}

/// How far the path runs before it meets far land.
#[inline(never)]
fn unbroken_m(landscape: &Landscape, way: Vec2) -> f32 {
    let (eye_m, mut reached_m) = (landscape.view.eye_m().truncate(), landscape.depth_range_m());
    for _ in 0..SHORE_STEPS {
        let is_dry = |side: &f32| {
            let place_m = eye_m + (way + way.perp() * *side) * (reached_m + SHORE_STEP_M);
            height_near_m(landscape.island, place_m).is_some_and(|height_m| height_m > 0.0)
        };
        if SHORE_SIDES.iter().any(is_dry) {
            break;
        }
        reached_m += SHORE_STEP_M;
    }
    reached_m
}
