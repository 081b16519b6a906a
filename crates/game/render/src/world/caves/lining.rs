//! A stretch of a cave's walls, stream and furniture.

use updraft_geometry::{DrawList, Style};
use updraft_island::{
    CRAG_SECTIONS, CaveStyle, LandTexture, Lining, PROP_UNIT_M, Passage, STREAM_LAYOUT, WALL_LAYOUT,
};
use updraft_landscape::material;
use updraft_math::{Vec3, to_integer};
use updraft_rdp::{Edge, SYNC_TILE, Tile, fog_colour, primitive_colour};

use super::{clear_the_air, draw_mesh};
use crate::world::Stage;

/// All has faded into the gloom at this distance.
const GLOOM_M: f32 = 520.0;
/// Furniture is drawn in this many bays each way.
const FURNISHED_BAYS: usize = 11;
/// The brightness of a picture that leaves a colour as it is, and the grit's strength.
const ROCK: u64 = primitive_colour([128, 128, 128, 112]);
const WATER: u64 = primitive_colour([128, 128, 128, 0]);
/// Green and blue come in only where the picture is bright, so lava runs from red to yellow.
const LAVA: u64 = primitive_colour([128, 250, 255, 0]);
const STYLE: Style = Style::DEPTH.union(Style::CULL_BACK).union(Style::LIT).union(Style::HAZED);

// All three are in texture memory at once, and the last two take turns as tile 1.
const GRIT: Tile = material::tile(LandTexture::Grit.layout(), Edge::Repeat);
const WALLS: Tile =
    Tile { index: 1, start_word: 64, shift: 1, ..material::tile(WALL_LAYOUT, Edge::Repeat) };
const STREAM: Tile =
    Tile { index: 1, start_word: 320, shift: 1, ..material::tile(STREAM_LAYOUT, Edge::Repeat) };

/// Where the camera is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eye {
    /// Nothing can be nearer than the walls, so they need not be tested for depth.
    Inside,
    Outside,
}

/// Draws the bays from the first of `ends` to the second, for an eye that is nearest to `own`.
#[inline(never)]
pub fn draw(
    list: &mut DrawList,
    stage: &Stage,
    passage: &Passage,
    own: usize,
    ends: [usize; 2],
    eye: Eye,
) {
    let (land, cave) = (stage.land, passage.cave);
    let linings: &[Lining] = cave.linings.records(land.island.bytes).unwrap_or_default();
    let ([red, green, blue], brightness) = (cave.gloom, land.outlook.brightness());
    list.rdp(if eye == Eye::Inside { &material::CLIFF } else { &material::STONE });
    list.rdp(&[fog_colour([red, green, blue, u8::MAX])]);
    // From outside, the gloom must not start before the lip.
    list.haze(if eye == Eye::Inside { GLOOM_M } else { GLOOM_M + outside_m(stage, passage, own) });
    // The time of day dims only the daylight.
    list.light(Vec3::Z, Vec3::ONE - brightness, brightness);
    list.transform(&stage.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO));
    material::load(list, land.art.texture(LandTexture::Grit), GRIT);
    let tiles = const { [material::commands(WALLS), material::commands(STREAM)] };
    for (picture, commands) in cave.pictures.iter().zip(&tiles) {
        if let Some(texels) = land.supply.need(land.close_up_offset, picture) {
            material::send(list, texels, commands);
        }
    }
    // The flow is in quarters of a texel a second.
    let (flow, surface) = match cave.style() {
        CaveStyle::Sea => (14.0, WATER),
        CaveStyle::Lava => (30.0, LAVA),
        CaveStyle::Ice | CaveStyle::Mine => (0.0, ROCK),
    };
    let [slide, ..] = to_integer::<u32>(stage.time_s * flow).to_le_bytes();
    let ([walls, extent], [stream, _]) = const { (WALLS.describe(), STREAM.describe()) };

    // Back to front: from each end in turn, as far as the eye's own bay.
    let seen = |turn: usize| {
        let bay =
            if ends[0] + turn < own { ends[0] + turn } else { ends[1] + own - ends[0] - turn };
        let [low_m, high_m] = passage.bounds_m(bay);
        let is_seen = stage.view.sees_box(low_m.midpoint(high_m), (high_m - low_m) * 0.5 + 1.0);
        linings.get(bay - CRAG_SECTIONS).filter(|_| is_seen).map(|lining| (bay, lining))
    };
    let mut furnished = heapless::Vec::<_, { 2 * FURNISHED_BAYS }>::new();
    for (bay, lining) in (0..=ends[1] - ends[0]).filter_map(seen) {
        list.rdp_if_drawn(&[SYNC_TILE, surface, stream, STREAM.slide([0, slide.into()])]);
        draw_mesh(list, stage, &lining.stream, STYLE | Style::TEXTURED);
        list.rdp_if_drawn(&[SYNC_TILE, ROCK, walls, extent]);
        draw_mesh(list, stage, &lining.walls, STYLE | Style::TEXTURED);
        if bay.abs_diff(own) < FURNISHED_BAYS {
            furnished.push(&lining.furniture).ok();
        }
    }
    list.rdp(&material::SOLID);
    for furniture in furnished.iter().rev() {
        draw_mesh(list, stage, furniture, STYLE);
    }
    clear_the_air(list, stage);
}

/// The gloom is made longer by this, so that a lip is never deep in it.
fn outside_m(stage: &Stage, passage: &Passage, bay: usize) -> f32 {
    3.0 * passage.sections[bay].to_local(stage.view.eye_m().truncate()).y.abs()
}
