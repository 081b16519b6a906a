//! Texture files: layers of paint, measured in texels. `docs/courses/art.md` describes them.

pub mod encode;
pub mod stages;
pub mod tiling;

use miette::Result;
use serde::Deserialize;
use updraft_math::{Vec2, Vec3, lerp, smoothstep, vec2, vec3};
use updraft_rdp::Format;

use self::encode::{Texel, encode};
use crate::line::depth_inside;
use crate::noise::Noise;
use crate::source::Source;
use crate::value::{Colour, Several, Within};

/// Samples along each side of a texel.
const SAMPLES: u8 = 4;
/// Shapes are lit from the top left.
const TOWARDS_LIGHT: Vec2 = vec2(-0.45, -0.89);

type Texels = Within<-128, 256>;
type Share = Within<0, 1>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Picture {
    /// Fills the picture; without it the picture starts clear.
    background: Option<Colour>,
    layer: Several<Layer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Layer {
    /// Brush strokes, each through `[x, y, radius]`s; one point makes a ball.
    Strokes {
        colour: Colour,
        /// The colour on the side away from the light.
        shade: Option<Colour>,
        opacity: Option<Share>,
        /// How far inside its edge a stroke is fully opaque.
        #[serde(default)]
        softness: Within<0, 64>,
        /// How far its edge wanders.
        #[serde(default)]
        raggedness: Within<0, 16>,
        paths: Several<Several<[Texels; 3]>>,
    },
    /// Rectangles, each `[left, top, right, bottom]`.
    Boxes { colour: Colour, boxes: Several<[Texels; 4]> },
    /// Lightens and darkens with noise that tiles, with this many cells across and down.
    Noise(Tiling),
    /// Likewise with broken stones.
    Stones(Tiling),
    /// Likewise with round heaps.
    Billows(Tiling),
    /// Likewise with courses of blocks.
    Blocks(Tiling),
    /// Stretches brightness so that `black` and `white` become the extremes.
    Levels { black: Share, white: Share },
    /// Fades everything from opaque at one height to clear at another.
    Fade { opaque_at: Texels, clear_at: Texels },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tiling {
    cells: [Within<1, 64>; 2],
    amount: Share,
}

/// Paints a texture and encodes it, with a seed for its ragged edges.
pub fn paint(source: &Source, (format, size): (Format, [u16; 2]), seed: i32) -> Result<Vec<u8>> {
    let painter = Painter::new(source, size, seed)?;
    Ok(encode(format, size, |column, row| painter.texel(vec2(column.into(), row.into()))))
}

struct Painter {
    picture: Picture,
    size: Vec2,
    rags: Noise,
}

impl Painter {
    fn new(source: &Source, size: [u16; 2], seed: i32) -> Result<Self> {
        let (size, rags) = (Vec2::from(size.map(f32::from)), Noise::rolling(seed, 7.0, 3));
        Ok(Self { picture: source.parse()?, size, rags })
    }

    fn texel(&self, corner: Vec2) -> Texel {
        let (colour, opacity) = self.average(corner, 1.0);
        // Filtering mixes a clear texel's colour into its neighbours, so it takes theirs.
        (if opacity > 0.02 { colour } else { self.average(corner - 1.5, 4.0).0 }, opacity)
    }

    fn average(&self, corner: Vec2, side: f32) -> Texel {
        let step = side / f32::from(SAMPLES);
        let offsets = || (0..SAMPLES).map(|sample| (f32::from(sample) + 0.5) * step);
        let samples = offsets().flat_map(|y| offsets().map(move |x| self.at(corner + vec2(x, y))));
        let (sum, weight) = samples.fold((Vec3::ZERO, 0.0), |(sum, weight), (colour, opacity)| {
            (sum + colour * opacity, weight + opacity)
        });
        (sum / weight.max(1e-6), weight / f32::from(SAMPLES * SAMPLES))
    }

    fn at(&self, point: Vec2) -> Texel {
        let start = self.picture.background.map_or((Vec3::ZERO, 0.0), |colour| (colour.0, 1.0));
        let layers = self.picture.layer.0.iter().zip(0..);
        layers.fold(start, |below, (layer, seed)| self.paint(layer, seed, point, below))
    }

    fn paint(&self, layer: &Layer, seed: i32, point: Vec2, below: Texel) -> Texel {
        let tiled = |pattern: fn(i32, Vec2, Vec2) -> f32, Tiling { cells, amount }: &Tiling| {
            let cells = vec2(cells[0].0, cells[1].0).round();
            (below.0 + pattern(seed, point / self.size, cells) * amount.0, below.1)
        };
        match layer {
            Layer::Strokes { colour, shade, opacity, softness, raggedness, paths } => {
                let point = point + self.rags.offset(point) * raggedness.0;
                paths.0.iter().fold(below, |below, path| {
                    let path: Vec<_> = path.0.iter().map(|[x, y, r]| vec3(x.0, y.0, r.0)).collect();
                    let depth = depth_inside(&path, point);
                    let reach = path.iter().map(|point| point.z).fold(0.1, f32::max) * 0.7;
                    let facing =
                        (depth - depth_inside(&path, point + TOWARDS_LIGHT * reach)) / reach;
                    let lit =
                        shade.unwrap_or(*colour).0.lerp(colour.0, smoothstep(-1.0, 0.8, facing));
                    let cover = smoothstep(0.0, softness.0.max(0.01), depth);
                    over((lit, cover * opacity.map_or(1.0, |share| share.0)), below)
                })
            }
            Layer::Boxes { colour, boxes } => {
                let holds = |[left, top, right, bottom]: &[Texels; 4]| {
                    (left.0..right.0).contains(&point.x) && (top.0..bottom.0).contains(&point.y)
                };
                if boxes.0.iter().any(holds) { (colour.0, 1.0) } else { below }
            }
            Layer::Noise(keys) => tiled(tiling::noise, keys),
            Layer::Stones(keys) => tiled(tiling::stones, keys),
            Layer::Billows(keys) => tiled(tiling::billows, keys),
            Layer::Blocks(keys) => tiled(tiling::blocks, keys),
            Layer::Levels { black, white } => {
                ((below.0 - black.0) / (white.0 - black.0).max(1e-3), below.1)
            }
            Layer::Fade { opaque_at, clear_at } => {
                (below.0, below.1 * smoothstep(clear_at.0, opaque_at.0, point.y))
            }
        }
    }
}

fn over((colour, opacity): Texel, (under, under_opacity): Texel) -> Texel {
    let together = lerp(under_opacity, 1.0, opacity);
    (under.lerp(colour, opacity / together.max(1e-6)), together)
}
