//! The sky and the open sea, as bands along the horizon. They stand in for a clear.
//!
//! On a level sea, lines of equal haze run along the horizon too, so a few wide triangles are
//! exact. A ray's *rise* is the height that it gains for each metre ahead.

use updraft_geometry::{DepthRows, DrawList, Quad, Quads, Style, Transform, Vertex, haze};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, clamp, max, min, nearest, vec2};

use crate::colour::{rgb, rgba};
use crate::view::View;
use crate::viewport::HALF_SCREEN;
use crate::{Landscape, material, overcast};

/// The rises at which the climate's sky colour shows, and its zenith's.
const SKY_RISE: f32 = 0.11;
const ZENITH_RISE: f32 = 0.52;
/// The sea's bands end at these shares of the haze's range.
const SEA_BANDS: [f32; 6] = [0.02, 0.09, 0.22, 0.42, 0.68, 1.0];
const UNITS: f32 = 8192.0;
/// Any distance beyond the near plane would do.
const W_M: f32 = 64.0;

/// The whole depth buffer.
pub const ALL_ROWS: DepthRows = [240; 4];

/// The sea is left out nearer ahead than `sea_from_m`.
#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape, sea_from_m: i32) {
    let (view, half) = (landscape.view, landscape.view.half_size());
    // A ray `along` the screen towards the sky rises by `ahead + along * tilt`.
    let skyward = vec2(view.right().z, view.up().z);
    let (ahead, tilt) = (view.forward().z, max(skyward.magnitude(), 1e-6));
    let (skyward, per_tilt) = (skyward.direction_or(Vec2::Y), 1.0 / tilt);
    let reach = skyward.abs().dot(half) * 1.02;
    let half_width: i16 = nearest(skyward.perp().abs().dot(half) * (1.02 * UNITS));

    let axis = |way: Vec2| (way / half).extend(0.0) * (W_M / UNITS);
    let axes = Mat3::from_cols(axis(-skyward.perp()), axis(skyward), Vec3::ZERO);
    list.rdp(&material::SKY);
    list.transform(&Transform::new(axes, Vec3::Z * W_M));

    // In ranges of the haze.
    let height = max(view.eye_m().z, 1.0) / landscape.haze_m();
    let bottom = clamp((lowest_rise(view, sea_from_m) - ahead) * per_tilt, -reach, reach);
    let is_overcast = landscape.outlook.is_overcast();
    let top_rise = if is_overcast { overcast::HIDES_FROM_RISE } else { 1e6 };
    let mut quads = Quads::new(list, Style::empty());
    let (mut below, mut reached) = (None, f32::MIN);
    for edge in 0..SEA_BANDS.len() + 5 {
        let rise = match edge {
            0 => -1e6,
            1..=6 => height * const { sea_rises() }[edge - 1],
            _ => [0.0, SKY_RISE, ZENITH_RISE, 1e6][edge - 7],
        };
        let along = min(max((min(rise, top_rise) - ahead) * per_tilt, bottom), reach);
        if along > reached {
            let colour = colour(landscape, ahead + along * tilt, height);
            let above = Vertex {
                position: [half_width, nearest(along * UNITS), 0],
                colour,
                ..Vertex::default()
            };
            if let Some(below) = below {
                let left = |right: Vertex| Vertex {
                    position: [-half_width, right.position[1], 0],
                    ..right
                };
                quads.add(&Quad::new(&[left(below), below, above, left(above)]));
            }
            (below, reached) = (Some(above), along);
        }
    }
    drop(quads);
    if is_overcast {
        overcast::draw(list, landscape, skyward, tilt);
    }
}

/// The rises of the ends of the sea's bands, for a camera as high as the haze's range.
const fn sea_rises() -> [f32; 6] {
    let (mut rises, mut band) = (SEA_BANDS, 0);
    while band < rises.len() {
        rises[band] = -1.0 / SEA_BANDS[band];
        band += 1;
    }
    rises
}

/// A ray that falls more steeply than this is below the sea before it is `ahead_m` ahead.
fn lowest_rise(view: &View, ahead_m: i32) -> f32 {
    // Shallows are drawn a little below the sea's level, and the last row may be only part covered.
    -(max(view.eye_m().z, 1.0) + 2.0) / max(ahead_m as f32 - 2.0, 1.0) - 0.01
}

/// The rows that need their depth cleared, if near ground writes it as far ahead as `ahead_m`.
pub fn depth_rows(view: &View, ahead_m: i32) -> DepthRows {
    let rise_per_half = vec2(view.right().z, view.up().z) * view.half_size();
    if rise_per_half.y < 0.01 || !view.viewport().is_whole() {
        return ALL_ROWS;
    }
    let rows_per_rise = HALF_SCREEN.y / rise_per_half.y;
    let middle = HALF_SCREEN.y + (view.forward().z - lowest_rise(view, ahead_m)) * rows_per_rise;
    let per_quarter = rise_per_half.x * rows_per_rise / 2.0;
    // Each quarter takes the lower of its two sides.
    let first = middle - 1.5 * per_quarter + per_quarter.abs() / 2.0 + 1.0;
    [0.0, 1.0, 2.0, 3.0]
        .map(|quarter| nearest::<u8>(first + quarter * per_quarter).min(ALL_ROWS[0]))
}

/// The colour of the sky or the sea at a rise, from a height in ranges of the haze.
#[inline]
pub fn colour(landscape: &Landscape, rise: f32, height: f32) -> [u8; 4] {
    let climate = landscape.climate();
    let (from, to, share) = if rise > SKY_RISE {
        (&climate.sky, &climate.zenith, (rise - SKY_RISE) * (1.0 / (ZENITH_RISE - SKY_RISE)))
    } else if rise > -height {
        (&climate.haze, &climate.sky, rise * (1.0 / SKY_RISE))
    } else {
        let clear = 1.0 - haze(height / max(-rise, 1e-6), 1.0);
        (&climate.haze, &landscape.island.header.climate.sea, clear * landscape.clear_share())
    };
    rgba(rgb(*from).lerp(rgb(*to), clamp(share, 0.0, 1.0)), 1.0)
}
