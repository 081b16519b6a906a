//! The land, and the buildings on it.

use updraft_geometry::{Baked, DrawList, Style, Transform};
use updraft_island::LandTexture;
use updraft_island::{
    CELL_M, CHUNK_CELLS, CHUNK_TEXELS, Chunk, Finish, HEIGHT_UNIT_M, MAP_HALF_M, PROP_UNIT_M,
    Stretch, morph_step_m,
};
use updraft_math::{nearest, vec3};
use updraft_rdp::{Edge, Format, SYNC_LOAD, SYNC_TILE, Tile, environment_colour};

use crate::blend::Stage;
use crate::grain::Grain;
use crate::plot::{Plot, Role, Square};
use crate::survey::{Dressing, Survey};
use crate::{Landscape, material, stone, windows};

/// Only a frame that fetches less than this fetches ahead.
const QUIET_FRAME_BYTES: u32 = 12 * 1024;
/// About a village. A city would crowd what is in view out of the stock.
const MOST_PIECES_AHEAD: usize = 20;
/// Land that is further off than this covers little of the picture, and is often its skyline.
const SMOOTH_FROM_M: i32 = 400;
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

/// Sets the tile through which [`load_colours`] loads.
const LOADING_TILE: u64 = COLOURS.load(0)[0];

const FAR: Style = Style::CULL_BACK.union(Style::HAZED);
const NEAR: Style = FAR.union(Style::DEPTH);

/// Without depth, each chunk's buildings must follow its own ground.
#[inline(never)]
pub fn draw_far(list: &mut DrawList, landscape: &Landscape, survey: &Survey) {
    let (ground, props) = (ground_transform(landscape), landscape.prop_transform());
    list.rdp(&[SYNC_TILE, LOADING_TILE]);
    list.rdp(&const { COLOURS.describe() });
    list.transform(&ground);
    // Whether the material that is set has smooth edges, if it is land's at all.
    let mut is_smooth = None;
    for plot in &survey.far {
        if let Role::Veil(stage) = plot.role {
            draw_veil(list, landscape, plot, &landscape.chunk(plot.chunk).ground, stage);
            is_smooth = None;
            continue;
        }
        let smooths = plot.distance_m2 >= survey.hard_range_m * survey.hard_range_m;
        if is_smooth.replace(smooths) != Some(smooths) {
            list.rdp(if smooths { &material::FAR_LAND } else { &material::HARD_FAR_LAND });
        }
        morphed(list, plot, HEIGHT_UNIT_M, |list| {
            draw_ground(list, landscape, plot, FAR | Style::FLAT)
        });
        if plot.contents & Chunk::PROPS != 0 {
            list.rdp_if_drawn(&material::FAR_PROP);
            list.transform(&props);
            draw_buildings(list, landscape, survey, plot, Finish::Paint, FAR | Style::FLAT);
            is_smooth = None;
            list.transform(&ground);
        }
    }
}

/// The level water in near chunks. It follows [`draw_far`], and keeps its tiles and transform.
#[inline(never)]
pub fn draw_shallows(
    list: &mut DrawList,
    landscape: &Landscape,
    survey: &Survey,
    writes_depth: bool,
) {
    let material = if writes_depth { &material::SHALLOWS_WITH_DEPTH } else { &material::SHALLOWS };
    list.rdp(material);
    let style = if writes_depth { NEAR } else { FAR };
    for plot in survey.near.iter().filter(|plot| plot.contents & Chunk::SHALLOWS != 0) {
        let shallows = &landscape.chunk(plot.chunk).shallows;
        if let Role::Veil(stage) = plot.role {
            draw_veil(list, landscape, plot, shallows, stage);
            list.rdp(material);
        } else {
            load_colours(list, plot);
            morphed(list, plot, HEIGHT_UNIT_M, |list| draw_stretch(list, plot, shallows, style));
        }
    }
}

/// Back to front, so that depth need only be written.
#[inline(never)]
pub fn draw_near(list: &mut DrawList, landscape: &Landscape, survey: &Survey) {
    let grain = Grain::seen_in(landscape);
    grain.load(list, landscape);
    if survey.near.iter().any(|plot| plot.contents & Chunk::CLIFFS != 0) {
        stone::load_grit(list, landscape);
    }
    list.rdp(&[SYNC_TILE, LOADING_TILE]);
    list.transform(&ground_transform(landscape));
    let mut brush = Brush { landscape, grain, surface: None };
    for plot in &survey.near {
        if let Role::Veil(stage) = plot.role {
            describe_colours(list);
            draw_veil(list, landscape, plot, &landscape.chunk(plot.chunk).ground, stage);
            brush.surface = None;
            continue;
        }
        // The grain takes a second cycle, and smooth edges may take a read of the picture.
        let is_beyond = |range_m: i32| plot.distance_m2 >= range_m * range_m;
        let surface = match survey.dressing {
            Dressing::Bare => Surface::Bare,
            Dressing::Thin if is_beyond(Dressing::THIN_FROM_M) => Surface::Bare,
            Dressing::Full if !is_beyond(grain.range_m) => Surface::Grainy,
            Dressing::Full if survey.has_smooth_edges && is_beyond(SMOOTH_FROM_M) => {
                Surface::Smooth
            }
            Dressing::Full | Dressing::Plain | Dressing::Thin => Surface::Plain,
        };
        morphed(list, plot, HEIGHT_UNIT_M, |list| {
            if plot.contents & Chunk::CLIFFS == 0 {
                brush.take(list, surface);
                draw_ground(list, landscape, plot, surface.style());
            } else {
                brush.draw_rugged(list, plot, surface);
            }
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Bare,
    Smooth,
    Plain,
    Grainy,
    Cliff,
}

impl Surface {
    fn style(self) -> Style {
        match self {
            Self::Bare => FAR | Style::FLAT,
            Self::Smooth | Self::Plain => NEAR | Style::FLAT,
            Self::Grainy | Self::Cliff => NEAR,
        }
    }
}

/// Changes the RDP's settings for near land only when the surface does.
struct Brush<'a> {
    landscape: &'a Landscape<'a>,
    grain: Grain,
    surface: Option<Surface>,
}

impl Brush<'_> {
    #[inline]
    fn take(&mut self, list: &mut DrawList, surface: Surface) {
        if self.surface.replace(surface) != Some(surface) {
            self.change(list, surface);
        }
    }

    fn change(&self, list: &mut DrawList, surface: Surface) {
        match surface {
            Surface::Bare | Surface::Smooth | Surface::Plain => {
                list.rdp(match surface {
                    Surface::Bare => &material::HARD_FAR_LAND,
                    Surface::Smooth => &material::SMOOTH_LAND,
                    _ => &material::PLAIN_LAND,
                });
                describe_colours(list);
            }
            Surface::Grainy => {
                let [layout, extent] = const { Tile { index: 1, ..COLOURS }.describe() };
                let [grain_layout, grain_extent] = self.grain.describe();
                list.rdp(&material::NEAR_LAND);
                // Flat triangles change the primitive colour.
                let grey = const { updraft_rdp::primitive_colour(MID_GREY) };
                list.rdp(&[SYNC_TILE, grey, layout, extent, grain_layout, grain_extent]);
            }
            Surface::Cliff => {
                list.rdp(&material::CLIFF);
                // It starts where the colours do, so this leaves the loading tile as it was.
                stone::load_rock_face(list, self.landscape);
                list.rdp(&const { stone::GRIT.describe() });
            }
        }
    }

    /// A chunk whose ground and cliffs take turns.
    fn draw_rugged(&mut self, list: &mut DrawList, plot: &Plot, surface: Surface) {
        let chunk = self.landscape.chunk(plot.chunk);
        if plot.skirts != 0 {
            self.take(list, surface);
            load_colours(list, plot);
            draw_skirts(list, plot, chunk, surface.style());
        }
        self.draw_slopes(list, plot, &chunk.ground, surface);
        for [cliffs, ground] in &chunk.cliffs {
            if cliffs.bytes.get() != 0 {
                self.take(list, Surface::Cliff);
                list.rdp(&[stone::grit(stone::ROUGH, plot.distance_m2)]);
                list.mesh(baked(plot, cliffs), NEAR | Style::TEXTURED);
            }
            self.draw_slopes(list, plot, ground, surface);
        }
    }

    fn draw_slopes(
        &mut self,
        list: &mut DrawList,
        plot: &Plot,
        ground: &Stretch,
        surface: Surface,
    ) {
        if ground.bytes.get() != 0 {
            self.take(list, surface);
            load_colours(list, plot);
            draw_stretch(list, plot, ground, surface.style());
        }
    }
}

/// The buildings on near land.
#[inline(never)]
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
            list.rdp(&material::FACETED);
            (1, NEAR | Style::FLAT)
        };
        levels ^= 1 << level;
        for plot in plots.clone().filter(|plot| plot.square.level == level) {
            draw_buildings(list, landscape, survey, plot, Finish::Paint, style);
        }
        windows::end(list, landscape);
    }
    let finishes = plots.fold(0, |finishes, plot| finishes | plot.contents);
    if finishes & Finish::STONE != 0 {
        draw_stonework(list, landscape, survey, finishes);
    }
}

/// The parts of those buildings that are rock or masonry.
#[inline(never)]
fn draw_stonework(list: &mut DrawList, landscape: &Landscape, survey: &Survey, finishes: u8) {
    list.rdp(&material::STONE);
    stone::load_grit(list, landscape);
    for finish in Finish::ALL.into_iter().filter(|finish| finishes & finish.bit() != 0) {
        let strength = match finish {
            Finish::Paint => continue,
            Finish::Rock => {
                stone::load_rock_face(list, landscape);
                stone::ROUGH
            }
            Finish::Masonry => {
                stone::load_masonry(list, landscape);
                stone::SMOOTH
            }
        };
        let wanted = Chunk::PROPS | finish.bit();
        for plot in survey.near.iter().rev().filter(|plot| plot.contents & wanted == wanted) {
            list.rdp(&[stone::grit(strength, plot.distance_m2)]);
            draw_buildings(list, landscape, survey, plot, finish, NEAR | Style::TEXTURED);
        }
    }
}

/// Fetches buildings that will soon be drawn, since a village is more than one frame can fetch.
pub fn fetch_ahead(landscape: &Landscape, survey: &Survey) {
    let quarters = survey.nearing.iter().flat_map(|&chunk| &landscape.chunk(chunk).children);
    let pieces = (quarters.map(|index| index.get()).filter(|&index| index != 0))
        .flat_map(|quarter| landscape.chunk(quarter).props.of(landscape.island.pieces()));
    for piece in pieces.take(MOST_PIECES_AHEAD) {
        landscape.supply.foresee(landscape.close_up_offset, piece, QUIET_FRAME_BYTES);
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
        draw_skirts(list, plot, chunk, style);
        draw_stretch(list, plot, &chunk.ground, style);
    }
}

#[inline]
fn draw_skirts(list: &mut DrawList, plot: &Plot, chunk: &Chunk, style: Style) {
    let mut skirts = plot.skirts;
    for skirt in &chunk.skirts {
        if skirts & 1 != 0 {
            draw_stretch(list, plot, skirt, style);
        }
        skirts >>= 1;
    }
}

/// A coarse chunk's ground or water, fading over its quarters. It changes the material.
#[inline(never)]
fn draw_veil(
    list: &mut DrawList,
    landscape: &Landscape,
    plot: &Plot,
    part: &Stretch,
    stage: Stage,
) {
    let [red, green, blue, _] = landscape.haze();
    list.rdp(&material::FADING_LAND);
    list.rdp(&[environment_colour([red, green, blue, nearest(255.0 * stage.coarseness())])]);
    load_colours(list, plot);
    draw_stretch(list, plot, part, FAR | Style::FLAT);
}

/// Draws part of a plot in the shape that it has just now. `unit_m` is that of the part's heights.
#[inline(always)]
fn morphed(list: &mut DrawList, plot: &Plot, unit_m: f32, draw: impl FnOnce(&mut DrawList)) {
    if let Role::Quarter(stage) = plot.role {
        list.morph(stage.coarseness() * morph_step_m(plot.square.level) * (1.0 / unit_m));
    }
    draw(list);
    if let Role::Quarter(_) = plot.role {
        list.morph(0.0);
    }
}

/// Makes a chunk's colours tile 0.
fn describe_colours(list: &mut DrawList) {
    let [layout, extent] = const { COLOURS.describe() };
    list.rdp(&[SYNC_TILE, layout, extent]);
}

/// A chunk whose box is in view may still have no triangle there.
fn load_colours(list: &mut DrawList, plot: &Plot) {
    let [_, image, load] = COLOURS.load(plot.address);
    list.rdp_if_drawn(&[SYNC_LOAD, image, load]);
    list.charge(material::LOAD_CYCLES);
}

fn draw_stretch(list: &mut DrawList, plot: &Plot, stretch: &Stretch, style: Style) {
    let Square { column, row, level } = plot.square;
    let cells = |squares: u8| u16::from(squares) << CHUNK_CELLS.ilog2();
    if stretch.bytes.get() != 0 {
        list.ground(
            baked(plot, stretch),
            cells(column),
            cells(row),
            level,
            style | Style::TEXTURED,
        );
    }
}

fn baked(plot: &Plot, stretch: &Stretch) -> Baked {
    let address = plot.address.wrapping_add(stretch.offset.get().into());
    Baked { address, bytes: stretch.bytes.get().into() }
}

/// Ground comes first, so after a cut these may be some frames later than it.
fn draw_buildings(
    list: &mut DrawList,
    landscape: &Landscape,
    survey: &Survey,
    plot: &Plot,
    finish: Finish,
    style: Style,
) {
    let (island, props) = (landscape.island, &landscape.chunk(plot.chunk).props);
    let has_finish = |index: &usize| {
        plot.contents & Finish::STONE == 0
            || island.header.finishes.of(island.bytes).get(*index) == Some(&finish.bit())
    };
    let kept = survey.half_built.filter(|it| it.0 == plot.chunk).map_or(u16::MAX, |it| it.1);
    let pieces = props.of(island.pieces()).iter().zip(usize::from(props.first.get())..);
    morphed(list, plot, PROP_UNIT_M, |list| {
        for (piece, _) in pieces.take(kept.into()).filter(|(_, index)| has_finish(index)) {
            if let Some(mesh) =
                landscape.supply.want(landscape.close_up_offset, piece, survey.most_bytes)
            {
                list.mesh(mesh, style);
            }
        }
    });
}
