//! What sets each kind of cave apart: its outline, its colours and its pictures.

use updraft_island::{CaveStyle, Layout, SECTION_CORNERS, STREAM_LAYOUT, WALL_LAYOUT};
use updraft_math::{Vec2, Vec3, smoothstep, vec2, vec3};

use crate::texture::encode::encode;
use crate::texture::tiling::{noise, stones};

pub struct Style {
    pub kind: CaveStyle,
    /// The right half of a section, from the stream's edge to the crown, in half widths and heights.
    outline: [[f32; 2]; SECTION_CORNERS / 2],
    /// Its height, as a share of its width.
    pub tallness: f32,
    /// The share by which a wall wanders in and out.
    pub roughness: f32,
    /// The walls are patches of these two colours.
    pub walls: [Vec3; 2],
    pub banks: Vec3,
    pub stream: Vec3,
    /// The light that is everywhere.
    pub ambient: Vec3,
    /// The light that the stream gives. One that gives any needs none.
    pub glow: Vec3,
    /// What the distance fades into.
    pub gloom: Vec3,
    /// The light on a craft, with no lamp near.
    pub tint: Vec3,
}

pub const STYLES: [(&str, &Style); 4] =
    [("sea", &SEA), ("ice", &ICE), ("lava", &LAVA), ("mine", &MINE)];

const SEA: Style = Style {
    kind: CaveStyle::Sea,
    outline: [[0.8, 0.0], [0.87, 0.03], [1.0, 0.2], [0.9, 0.58], [0.56, 0.87], [0.16, 1.0]],
    tallness: 0.78,
    roughness: 0.13,
    walls: [vec3(0.62, 0.6, 0.58), vec3(0.44, 0.5, 0.62)],
    banks: vec3(0.6, 0.6, 0.48),
    stream: vec3(0.12, 0.72, 0.8),
    ambient: vec3(0.2, 0.22, 0.38),
    glow: vec3(0.2, 1.25, 1.2),
    gloom: vec3(0.01, 0.07, 0.17),
    tint: vec3(0.42, 0.76, 0.9),
};
const ICE: Style = Style {
    kind: CaveStyle::Ice,
    outline: [[0.3, 0.0], [0.72, 0.06], [1.0, 0.3], [0.9, 0.62], [0.58, 0.88], [0.18, 1.0]],
    tallness: 0.82,
    roughness: 0.12,
    walls: [vec3(0.12, 0.34, 0.8), vec3(0.5, 0.86, 0.96)],
    banks: vec3(0.78, 0.86, 0.96),
    stream: vec3(0.16, 0.6, 0.8),
    ambient: vec3(0.62, 0.7, 0.82),
    glow: vec3(0.04, 0.14, 0.16),
    gloom: vec3(0.02, 0.1, 0.34),
    tint: vec3(0.62, 0.8, 1.0),
};
const LAVA: Style = Style {
    kind: CaveStyle::Lava,
    outline: [[0.36, 0.0], [0.72, 0.09], [1.0, 0.34], [0.92, 0.66], [0.62, 0.9], [0.22, 1.0]],
    tallness: 0.7,
    roughness: 0.08,
    walls: [vec3(0.3, 0.28, 0.4), vec3(0.56, 0.46, 0.44)],
    banks: vec3(0.4, 0.36, 0.32),
    stream: vec3(0.98, 0.86, 0.3),
    ambient: vec3(0.22, 0.19, 0.32),
    glow: vec3(2.3, 1.05, 0.1),
    gloom: vec3(0.16, 0.02, 0.03),
    tint: vec3(1.0, 0.6, 0.42),
};
const MINE: Style = Style {
    kind: CaveStyle::Mine,
    outline: [[0.16, 0.0], [0.94, 0.0], [1.0, 0.3], [0.98, 0.66], [0.9, 0.97], [0.3, 1.0]],
    tallness: 0.8,
    roughness: 0.03,
    walls: [vec3(0.72, 0.4, 0.26), vec3(0.84, 0.62, 0.42)],
    banks: vec3(0.7, 0.54, 0.4),
    stream: vec3(0.62, 0.52, 0.44),
    ambient: vec3(0.2, 0.17, 0.22),
    glow: Vec3::ZERO,
    gloom: vec3(0.06, 0.03, 0.03),
    tint: vec3(0.56, 0.47, 0.42),
};

/// Which of the six corners of a half a corner is, and 1 on the right or −1 on the left.
pub fn mirrored(corner: usize) -> (usize, f32) {
    match corner % SECTION_CORNERS {
        0 => (0, -1.0),
        right @ ..=6 => (right - 1, 1.0),
        left => (SECTION_CORNERS - left, -1.0),
    }
}

impl Style {
    /// A corner, in half widths to the right and heights up.
    pub fn corner(&self, corner: usize) -> Vec2 {
        let (rank, side) = mirrored(corner);
        Vec2::from(self.outline[rank]) * vec2(side, 1.0)
    }

    /// The pictures on its walls and on its stream. Columns run round the cave, and rows along it.
    pub fn pictures(&self, seed: i32) -> [Vec<u8>; 2] {
        let stones = |own, place, across, along| stones(seed + own, place, vec2(across, along));
        let noise = |own, place, across, along| noise(seed + own, place, vec2(across, along));
        let walls = |at: Vec2| match self.kind {
            CaveStyle::Sea => 0.36 * stones(0, at, 6.0, 3.0) + 0.16 * noise(1, at, 20.0, 4.0),
            // Scallops, whose edges catch the light.
            CaveStyle::Ice => -0.34 * stones(0, at, 5.0, 4.0) + 0.1 * noise(1, at, 3.0, 3.0),
            // The marks that the flow left as it sank.
            CaveStyle::Lava => 0.3 * stones(0, at, 9.0, 3.0) + 0.24 * noise(1, at, 26.0, 2.0),
            CaveStyle::Mine => 0.3 * stones(0, at, 9.0, 7.0) + 0.2 * noise(1, at, 12.0, 2.0),
        };
        let stream = |at: Vec2| match self.kind {
            CaveStyle::Sea => {
                // Ripples of light, where two swells cross.
                let ripple = |own| smoothstep(0.3, 0.0, noise(own, at, 4.0, 9.0).abs());
                0.2 * (ripple(2) + ripple(4)) - 0.12 + 0.1 * noise(3, at, 2.0, 3.0)
            }
            CaveStyle::Ice => -0.3 * stones(2, at, 2.0, 3.0) + 0.14 * noise(3, at, 8.0, 2.0),
            CaveStyle::Lava => {
                -0.5 * stones(2, at, 3.0, 4.0) + 0.34 * noise(3, at, 3.0, 3.0) + 0.06
            }
            CaveStyle::Mine => {
                let rail = smoothstep(0.05, 0.02, ((at.x - 0.5).abs() - 0.27).abs());
                let is_sleeper = (at.y * 16.0).fract() < 0.5 && (at.x - 0.5).abs() < 0.44;
                if rail > 0.3 { 0.5 * rail } else { -0.42 * f32::from(is_sleeper) }
            }
        };
        [picture(WALL_LAYOUT, |at| 0.5 + walls(at)), picture(STREAM_LAYOUT, |at| 0.5 + stream(at))]
    }
}

/// A grey picture, from its brightness at each share of its size.
pub fn picture((format, size): Layout, brightness: impl Fn(Vec2) -> f32) -> Vec<u8> {
    encode(format, size, |column, row| {
        let place = (vec2(column.into(), row.into()) + 0.5) / Vec2::from(size.map(f32::from));
        (Vec3::splat(brightness(place)), 1.0)
    })
}
