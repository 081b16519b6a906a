//! Traces the font's skeletons with each face's pen.

use std::collections::BTreeMap;

use miette::Result;
use resvg::tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Point, Shader, SpreadMode, Stroke, Transform,
};
use serde::Deserialize;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use toml::Spanned;
use updraft_canvas::art::CHARACTERS;
use updraft_math::round_to_integer;

use super::image::{Image, SAMPLES};
use crate::source::Source;
use crate::value::Within;

/// The skeletons' y on the baseline.
const BASELINE: f32 = 7.5;
/// Room for the largest glyph that the ranges below allow, and the pen's place in it.
const CELL: [u32; 2] = [48, 40];
const PEN: [i16; 2] = [8, 28];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    faces: Spanned<BTreeMap<String, Style>>,
    glyphs: BTreeMap<char, (Within<0, 12>, Spanned<String>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Style {
    scale: [Within<1, 2>; 2],
    pen: [Within<1, 4>; 2],
    slant: Within<0, 1>,
    gap: Within<0, 4>,
    outline: Within<0, 2>,
    shadow: Within<0, 2>,
    foot_intensity: Within<0, 1>,
    characters: Spanned<String>,
}

/// One character of one face.
pub struct Glyph {
    pub character: char,
    pub image: Image,
    pub advance: u8,
}

/// A face's glyphs in the order that it lists them. There is always a question mark.
pub fn trace(source: &Source, face: &str) -> Result<Vec<Glyph>> {
    let file: File = source.parse()?;
    let style = file.faces.get_ref().get(face);
    let style =
        style.ok_or_else(|| source.error(file.faces.span(), format!("add [faces.{face}]")))?;
    let refuse = |message: String| source.error(style.characters.span(), message);
    if !style.characters.get_ref().contains('?') {
        return Err(refuse("add `?`, which stands for the characters that a face lacks".into()));
    }
    let glyph = |character: char| {
        if !u8::try_from(character).is_ok_and(|byte| CHARACTERS.contains(&byte)) {
            return Err(refuse(format!("remove {character:?}: the font is printable ASCII")));
        }
        let (width, data) = file
            .glyphs
            .get(&character)
            .ok_or_else(|| refuse(format!("add a skeleton for {character:?} under [glyphs]")))?;
        let skeleton = parse(data.get_ref())
            .map_err(|cause| source.error(data.span(), format!("not an SVG path: {cause}")))?;
        let advance = round_to_integer(width.0 * style.scale[0].0 + style.pen[0].0 + style.gap.0);
        Ok(Glyph { character, image: style.paint(skeleton.as_ref()), advance })
    };
    style.characters.get_ref().chars().map(glyph).collect()
}

/// Nothing for a path that draws nothing.
#[expect(clippy::cast_possible_truncation, reason = "coordinates need few digits")]
fn parse(data: &str) -> Result<Option<Path>, svgtypes::Error> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    Ok(path.finish())
}

impl Style {
    /// A white stroke over a black outline and its shadow.
    fn paint(&self, skeleton: Option<&Path>) -> Image {
        let [across, down] = self.scale.map(|it| it.0);
        let [pen_width, pen_height] = self.pen.map(|it| it.0);
        let height = BASELINE * down + pen_height;
        // The stroke's edges rest on the pen's left and on the baseline, which are pixel edges.
        let place = Transform::from_translate(0.0, -BASELINE / 2.0)
            .post_scale(across, down)
            .post_concat(Transform::from_skew(-self.slant.0, 0.0))
            .post_translate(pen_width / 2.0, -height / 2.0);
        let to_samples = Transform::from_translate(PEN[0].into(), PEN[1].into())
            .post_scale(SAMPLES.into(), SAMPLES.into());
        let black = Shader::SolidColor(Color::BLACK);
        let layers = [
            (self.outline.0, self.shadow.0, black.clone()),
            (self.outline.0, 0.0, black),
            (0.0, 0.0, self.shading(height)),
        ];
        Image::paint(CELL, PEN.map(i32::from), |pixmap| {
            for (margin, drop, shader) in layers {
                let pen = [pen_width, pen_height].map(|size| size + 2.0 * margin);
                if let Some(shape) = skeleton.and_then(|path| sweep(path, place, pen)) {
                    let paint = Paint { shader, ..Paint::default() };
                    let transform = to_samples.pre_translate(0.0, drop);
                    pixmap.fill_path(&shape, &paint, FillRule::Winding, transform, None);
                }
            }
        })
    }

    /// White above, and fading to `foot_intensity` on the baseline.
    fn shading(&self, height: f32) -> Shader<'static> {
        let level = self.foot_intensity.0;
        let foot = Color::from_rgba(level, level, level, 1.0).unwrap_or(Color::WHITE);
        let stops = vec![GradientStop::new(0.35, Color::WHITE), GradientStop::new(1.0, foot)];
        let top = Point::from_xy(0.0, -height);
        LinearGradient::new(top, Point::zero(), stops, SpreadMode::Pad, Transform::identity())
            .unwrap_or(Shader::SolidColor(Color::WHITE))
    }
}

/// The shape that an oval pen leaves: a round pen's, in a space where the oval is round.
fn sweep(skeleton: &Path, place: Transform, [width, height]: [f32; 2]) -> Option<Path> {
    let stroke =
        Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    let squashed = skeleton.clone().transform(place.post_scale(1.0 / width, 1.0 / height))?;
    squashed
        .stroke(&stroke, f32::from(SAMPLES) * width)?
        .transform(Transform::from_scale(width, height))
}
