//! Transform, light, haze and projection.

use core::ops::Range;

use updraft_math::{Vec2, Vec3, clamp, max, min, round_to_integer, to_integer, vec2, vec3};

use crate::command::halfwords;
use crate::layout::{DETAIL_WORD, GROUND_CELL_TEXELS, HAZE_WORD, MORPH_WORD, SETTING_WORDS};
use crate::{GroundVertex, NEAR_M, Style, Transform, Vertex, haze, setting};

/// Triangles are clipped where x/w or y/w passes this; within it the RDP's scissor trims them.
pub const GUARD_BAND: f32 = 2.0;
/// The RDP's depth at infinity.
const FARTHEST: f32 = 32_767.0;

/// A vertex before projection. All of it varies linearly along an edge.
#[derive(Clone, Copy)]
pub struct Point {
    /// x, y and w.
    pub position: Vec3,
    /// `None` for ground, whose colour depends on w alone.
    pub colour: Option<Vec3>,
    pub alpha: f32,
    /// In 1/32 texels.
    pub texel: Vec2,
}

/// A vertex on the screen.
pub struct Projected {
    /// Quarter pixels from the left.
    pub x: i32,
    /// Quarter pixels from the top.
    pub y: i32,
    pub w_m: f32,
    pub shade: [f32; 4],
    /// The RDP's s, t and w, before a triangle scales them to fill its range.
    pub texture: [f32; 3],
    pub depth: f32,
    /// Behind the near plane or outside the guard band. The rest then only serves for rejection.
    pub needs_clipping: bool,
}

/// The list's settings as numbers.
pub struct Settings {
    /// Its columns and its rows, in quarter pixels.
    pub viewport: [Range<i32>; 2],
    transform: Transform,
    light: [Vec3; 3],
    /// Each has a strength out of 255, and a range in metres.
    haze: (f32, f32),
    detail: (f32, f32),
    morph: u64,
}

impl Settings {
    pub fn new(words: &[u64; SETTING_WORDS]) -> Self {
        Self {
            viewport: setting::unpack_viewport(words),
            transform: setting::unpack_transform(words),
            light: setting::unpack_light(words),
            haze: setting::unpack_fade(words[HAZE_WORD]),
            detail: setting::unpack_fade(words[DETAIL_WORD]),
            morph: words[MORPH_WORD],
        }
    }

    pub fn mesh_point(&self, vertex: Vertex, style: Style) -> Point {
        let [red, green, blue, alpha] = vertex.colour.map(f32::from);
        let mut colour = vec3(red, green, blue);
        if style.contains(Style::LIT) {
            let [direction, sun, ambient] = self.light;
            let normal = Vec3::from(vertex.normal.map(f32::from)) / 128.0;
            let level = ambient + sun * clamp(normal.dot(direction), 0.0, 1.0);
            colour = (colour * level).map(|part| min(part, 255.0));
        }
        let [x, y, z] = vertex.position;
        Point {
            position: self.place(vec3(
                x.into(),
                y.into(),
                setting::morphed(z, vertex.morph, self.morph),
            )),
            colour: Some(colour),
            alpha,
            texel: vertex.texel.map(f32::from).into(),
        }
    }

    /// `placement` is the word that follows the ground command.
    pub fn ground_point(&self, vertex: GroundVertex, placement: u64) -> Point {
        let [origin_column, origin_row, cell, _] = halfwords(placement).map(f32::from);
        let corner = vec2(vertex.column.into(), vertex.row.into());
        let across = vec2(origin_column, origin_row) + corner * cell;
        Point {
            position: self.place(across.extend(setting::morphed(
                vertex.height,
                vertex.morph,
                self.morph,
            ))),
            colour: None,
            alpha: 255.0,
            // From 0, not centred on it: a tile cannot clamp at a negative coordinate.
            texel: corner * f32::from(GROUND_CELL_TEXELS) * 32.0,
        }
    }

    fn place(&self, position: Vec3) -> Vec3 {
        self.transform.matrix * position + self.transform.translation
    }

    pub fn project(&self, point: &Point, style: Style) -> Projected {
        // Points that land off one side with w held to the near plane really are off that side.
        let w_m = max(point.position.z, NEAR_M);
        let nearness = NEAR_M / w_m;
        let view = point.position.truncate() * nearness;
        let snap = |view: f32, extent: &Range<i32>| {
            let half = (extent.end - extent.start) / 2;
            let from_middle = clamp(view, -GUARD_BAND, GUARD_BAND) * half as f32;
            round_to_integer::<i32>(from_middle) + extent.start + half
        };
        let colour = point.colour.unwrap_or_else(|| {
            let (strength, range_m) = self.detail;
            Vec3::splat(strength * max(1.0 - w_m / range_m, 0.0))
        });
        let hazed = style.contains(Style::HAZED);
        let (clarity, range_m) = self.haze;
        let alpha = if hazed { 255.0 - clarity * (1.0 - haze(w_m, range_m)) } else { point.alpha };
        let texture = (point.texel.extend(32_768.0) * (nearness / 2.0)).to_array();
        Projected {
            x: snap(view.x, &self.viewport[0]),
            y: snap(-view.y, &self.viewport[1]),
            w_m: point.position.z,
            shade: colour.extend(alpha).to_array().map(|part| to_integer::<u8>(part + 0.5).into()),
            texture,
            depth: max(FARTHEST - 32_768.0 * nearness / self.transform.depth_pull, 0.0),
            needs_clipping: point.position.z < NEAR_M
                || max(view.x.abs(), view.y.abs()) >= GUARD_BAND,
        }
    }
}
