//! The land, and the buildings on it.

use updraft_geometry::{Baked, DrawList, Style, Transform};
use updraft_island::LandTexture;
use updraft_island::{
    CELL_M, CHUNK_CELLS, CHUNK_TEXELS, Chunk, HEIGHT_UNIT_M, MAP_HALF_M, Stretch,
};
use updraft_math::{min, vec3};
use updraft_rdp::{Edge, Format, SYNC_LOAD, SYNC_TILE, Tile};

use crate::survey::{Plot, Square, Survey};
use crate::{Landscape, material, windows};

/// The grain is strongest under the camera, and gone before it would shimmer.
const GRAIN_STRENGTH: f32 = 0.42;
/// The grain's tile shift and range, for a camera near the ground and for one in the air.
const FINE_GRAIN: (i8, i32) = (0, 140);
const COARSE_GRAIN: (i8, i32) = (2, 400);
/// At this height one grain gives way to the other, fading out and in over a few metres.
const GRAIN_CHANGE_M: f32 = 11.0;
const GRAIN_FADE_M: f32 = 4.0;
/// Only a frame that fetches less than this fetches ahead.
const QUIET_FRAME_BYTES: u32 = 12 * 1024;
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
const GRAIN: Tile =
    Tile { start_word: 384, ..material::tile(LandTexture::Ground.layout(), Edge::Repeat) };

/// Sets the tile through which [`load_colours`] loads.
const LOADING_TILE: u64 = COLOURS.load(0)[0];

const FAR: Style = Style::CULL_BACK.union(Style::HAZED);
const NEAR: Style = FAR.union(Style::DEPTH);

/// Without depth, each chunk's buildings must follow its own ground.
pub fn draw_far(list: &mut DrawList, landscape: &Landscape, survey: &Survey) {
    let (ground, props) = (ground_transform(landscape), landscape.prop_transform());
    list.rdp(&material::FAR_LAND);
    list.rdp(&[SYNC_TILE, LOADING_TILE]);
    list.rdp(&const { COLOURS.describe() });
    list.transform(&ground);
    for plot in &survey.far {
        draw_ground(list, landscape, plot, FAR | Style::FLAT);
        if plot.contents & Chunk::PROPS != 0 {
            list.rdp_if_drawn(&material::FAR_PROP);
            list.transform(&props);
            draw_buildings(list, landscape, survey, plot, FAR | Style::FLAT);
            list.rdp(&material::FAR_LAND);
            list.transform(&ground);
        }
    }
}

/// The level water in near chunks. It follows [`draw_far`], and keeps its tiles and transform.
pub fn draw_shallows(
    list: &mut DrawList,
    landscape: &Landscape,
    survey: &Survey,
    writes_depth: bool,
) {
    list.rdp(if writes_depth { &material::SHALLOWS_WITH_DEPTH } else { &material::SHALLOWS });
    let style = if writes_depth { NEAR } else { FAR };
    for plot in survey.near.iter().filter(|plot| plot.contents & Chunk::SHALLOWS != 0) {
        load_colours(list, plot);
        draw_stretch(list, plot, &landscape.chunk(plot.chunk).shallows, style);
    }
}

/// Back to front, so that depth need only be written.
pub fn draw_near(list: &mut DrawList, landscape: &Landscape, survey: &Survey) {
    let above_change_m = landscape.above_ground_m - GRAIN_CHANGE_M;
    let (shift, range_m) = if above_change_m < 0.0 { FINE_GRAIN } else { COARSE_GRAIN };
    let grain = Tile { shift, ..GRAIN };
    material::load(list, landscape.art.texture(LandTexture::Ground), grain);
    list.rdp(&const { Tile { index: 1, ..COLOURS }.describe() });
    list.rdp(&[SYNC_TILE, LOADING_TILE]);
    list.transform(&ground_transform(landscape));
    let strength = GRAIN_STRENGTH * min(above_change_m.abs() / GRAIN_FADE_M, 1.0);
    list.ground_detail(strength, range_m as f32);
    let mut had_grain = None;
    for plot in &survey.near {
        // The grain takes a second cycle.
        let has_grain = plot.distance_m2 < range_m * range_m;
        if had_grain.replace(has_grain) != Some(has_grain) {
            list.rdp(if has_grain { &material::NEAR_LAND } else { &material::PLAIN_LAND });
            // Flat triangles change the primitive colour.
            list.rdp(&[SYNC_TILE, const { updraft_rdp::primitive_colour(MID_GREY) }]);
            list.rdp(&if has_grain { grain.describe() } else { const { COLOURS.describe() } });
        }
        draw_ground(list, landscape, plot, if has_grain { NEAR } else { NEAR | Style::FLAT });
    }
}

/// The buildings on near land.
pub fn draw_props(list: &mut DrawList, landscape: &Landscape, survey: &Survey) {
    let plots = survey.near.iter().rev().filter(|plot| plot.contents & Chunk::PROPS != 0);
    let mut levels = plots.clone().fold(0, |levels, plot| levels | 1 << plot.square.level);
    if levels != 0 {
        list.transform(&landscape.prop_transform());
    }
    while levels != 0 {
        let (level, style) = if levels & 1 != 0 {
            list.rdp(&material::PATTERNED);
            let facades = material::tile(LandTexture::Facades.layout(), Edge::Repeat);
            material::load(list, landscape.art.texture(LandTexture::Facades), facades);
            (0, NEAR | Style::TEXTURED | windows::begin(list, landscape))
        } else {
            list.rdp(&material::SOLID);
            (1, NEAR)
        };
        levels ^= 1 << level;
        for plot in plots.clone().filter(|plot| plot.square.level == level) {
            draw_buildings(list, landscape, survey, plot, style);
        }
        windows::end(list, landscape);
    }
}

/// Fetches buildings that will soon be drawn, since a village is more than one frame can fetch.
pub fn fetch_ahead(landscape: &Landscape, survey: &Survey) {
    let quarters = survey.nearing.iter().flat_map(|&chunk| &landscape.chunk(chunk).children);
    for quarter in quarters.map(|index| index.get()).filter(|&index| index != 0) {
        for piece in landscape.chunk(quarter).props.of(landscape.island.pieces()) {
            landscape.supply.foresee(landscape.close_up_offset, piece, QUIET_FRAME_BYTES);
        }
    }
}

/// One transform serves every chunk, so that shared corners land on the same point.
fn ground_transform(landscape: &Landscape) -> Transform {
    landscape.view.scaled(vec3(CELL_M, CELL_M, HEIGHT_UNIT_M), vec3(-MAP_HALF_M, -MAP_HALF_M, 0.0))
}

fn draw_ground(list: &mut DrawList, landscape: &Landscape, plot: &Plot, style: Style) {
    let chunk = landscape.chunk(plot.chunk);
    if chunk.ground.bytes.get() != 0 {
        load_colours(list, plot);
        let mut skirts = plot.skirts;
        for skirt in &chunk.skirts {
            if skirts & 1 != 0 {
                draw_stretch(list, plot, skirt, style);
            }
            skirts >>= 1;
        }
        draw_stretch(list, plot, &chunk.ground, style);
    }
}

/// A chunk whose box is in view may still have no triangle there.
fn load_colours(list: &mut DrawList, plot: &Plot) {
    let [_, image, load] = COLOURS.load(plot.address);
    list.rdp_if_drawn(&[SYNC_LOAD, image, load]);
}

fn draw_stretch(list: &mut DrawList, plot: &Plot, stretch: &Stretch, style: Style) {
    let Square { column, row, level } = plot.square;
    let cells = |squares: u8| u16::from(squares) << CHUNK_CELLS.ilog2();
    if stretch.bytes.get() != 0 {
        let address = plot.address.wrapping_add(stretch.offset.get().into());
        let baked = Baked { address, bytes: stretch.bytes.get().into() };
        list.ground(baked, cells(column), cells(row), level, style | Style::TEXTURED);
    }
}

/// Ground comes first, so after a cut these may be some frames later than it.
fn draw_buildings(
    list: &mut DrawList,
    landscape: &Landscape,
    survey: &Survey,
    plot: &Plot,
    style: Style,
) {
    let pieces = landscape.chunk(plot.chunk).props.of(landscape.island.pieces());
    let kept = survey.half_built.filter(|it| it.0 == plot.chunk).map_or(u16::MAX, |it| it.1);
    for piece in pieces.iter().take(kept.into()) {
        if let Some(mesh) =
            landscape.supply.want(landscape.close_up_offset, piece, survey.most_bytes)
        {
            list.mesh(mesh, style);
        }
    }
}
