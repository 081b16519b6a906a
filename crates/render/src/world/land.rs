//! The land, and the buildings on it.

use updraft_formats::Span;
use updraft_formats::island::{CELL_M, CHUNK_TEXELS, HEIGHT_UNIT_M, MAP_HALF_M};
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Style, Transform};
use updraft_math::{min, vec3};
use updraft_rdp::{Edge, Format, SYNC_LOAD, SYNC_TILE, Tile};

use super::survey::{Plot, Survey};
use super::{Stage, material};

/// The grain is strongest under the camera, and gone before it would shimmer.
const GRAIN_STRENGTH: f32 = 0.42;
/// The grain's tile shift and range, for a camera near the ground and for one in the air.
const FINE_GRAIN: (i8, f32) = (0, 140.0);
const COARSE_GRAIN: (i8, f32) = (2, 400.0);
/// At this height one grain gives way to the other, fading out and in over a few metres.
const GRAIN_CHANGE_M: f32 = 11.0;
const GRAIN_FADE_M: f32 = 4.0;
const MID_GREY: [u8; 4] = [128; 4];

/// A chunk's colours. Its coordinates run to 512, of which the grain uses the low bits.
#[expect(clippy::cast_possible_truncation, reason = "a small constant")]
const COLOURS: Tile = Tile {
    index: 0,
    format: Format::Rgba16,
    start_word: 0,
    size: [CHUNK_TEXELS as u16; 2],
    edge: Edge::Clamp,
    shift: 4,
};
const GRAIN: Tile = Tile { start_word: 384, ..material::tile(Texture::Ground, Edge::Repeat) };

const FAR: Style = Style::CULL_BACK.union(Style::HAZED);
const NEAR: Style = FAR.union(Style::DEPTH);

/// Without depth, each chunk's buildings must follow its own ground.
pub fn draw_far(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    let (ground, props) = (ground_transform(stage), stage.prop_transform());
    list.rdp(&material::FAR_LAND);
    list.rdp(&[SYNC_TILE]);
    list.rdp(&COLOURS.describe());
    list.transform(&ground);
    for plot in &survey.far {
        draw_ground(list, stage, plot, FAR);
        if !plot.chunk.props.is_empty() {
            list.rdp(&material::FAR_PROP);
            list.transform(&props);
            list.mesh(plot.chunk.props.of(stage.island().bytes), FAR);
            list.rdp(&material::FAR_LAND);
            list.transform(&ground);
        }
    }
}

/// The level water in near chunks. It follows [`draw_far`], and keeps its tile and transform.
pub fn draw_shallows(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    list.rdp(&material::SHALLOWS);
    for plot in survey.near.iter().filter(|plot| !plot.chunk.shallows.is_empty()) {
        load_colours(list, plot);
        draw_span(list, stage, plot, plot.chunk.shallows, FAR);
    }
}

/// Front to back, since a hidden pixel is cheaper than one that is drawn over.
pub fn draw_near(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    list.rdp(&material::NEAR_LAND);
    list.rdp(&[updraft_rdp::primitive_colour(MID_GREY)]);
    let eye_m = stage.view.eye_m();
    let above_change_m =
        eye_m.z - stage.content.terrain.height_m(eye_m.truncate()) - GRAIN_CHANGE_M;
    let (shift, range_m) = if above_change_m < 0.0 { FINE_GRAIN } else { COARSE_GRAIN };
    material::load(list, stage.scenery, Texture::Ground, Tile { shift, ..GRAIN });
    list.rdp(&Tile { index: 1, ..COLOURS }.describe());
    list.transform(&ground_transform(stage));
    list.ground_detail(GRAIN_STRENGTH * min(above_change_m.abs() / GRAIN_FADE_M, 1.0), range_m);
    for plot in survey.near.iter().rev() {
        draw_ground(list, stage, plot, NEAR);
    }
}

/// The buildings on near land.
pub fn draw_props(list: &mut DrawList, stage: &Stage, survey: &Survey) {
    let meshes = |level| {
        let plots = survey.near.iter().rev().filter(move |plot| plot.square.level == level);
        plots.map(|plot| plot.chunk.props.of(stage.island().bytes)).filter(|it| !it.is_empty())
    };
    list.transform(&stage.prop_transform());
    list.rdp(&material::PATTERNED);
    let facades = material::tile(Texture::Facades, Edge::Repeat);
    material::load(list, stage.scenery, Texture::Facades, facades);
    meshes(0).for_each(|mesh| list.mesh(mesh, NEAR | Style::TEXTURED));
    list.rdp(&material::SOLID);
    meshes(1).for_each(|mesh| list.mesh(mesh, NEAR));
}

/// One transform serves every chunk, so that shared corners land on the same point.
fn ground_transform(stage: &Stage) -> Transform {
    stage.view.scaled(vec3(CELL_M, CELL_M, HEIGHT_UNIT_M), vec3(-MAP_HALF_M, -MAP_HALF_M, 0.0))
}

fn draw_ground(list: &mut DrawList, stage: &Stage, plot: &Plot, style: Style) {
    let ground = plot.chunk.ground[usize::from(plot.facing)];
    if !ground.is_empty() {
        load_colours(list, plot);
        for edge in (0..4).filter(|edge| plot.skirts >> edge & 1 != 0) {
            draw_span(list, stage, plot, plot.chunk.skirts[edge], style);
        }
        draw_span(list, stage, plot, ground, style);
    }
}

fn load_colours(list: &mut DrawList, plot: &Plot) {
    let [tile, image, load] = COLOURS.load(plot.texture_address);
    list.rdp(&[SYNC_LOAD, SYNC_TILE, tile, image, load]);
}

fn draw_span(list: &mut DrawList, stage: &Stage, plot: &Plot, span: Span, style: Style) {
    let ([column, row], level) = (plot.square.origin, plot.square.level);
    if !span.is_empty() {
        list.ground(span.of(stage.island().bytes), column, row, level, style | Style::TEXTURED);
    }
}
