//! The water that falls before a cave's first mouth.

use updraft_geometry::{DrawList, Style, Transform};
use updraft_island::{PROP_UNIT_M, Passage, STREAM_LAYOUT};
use updraft_landscape::colour::{rgb, rgba};
use updraft_landscape::material::{self, Material};
use updraft_math::{Magnitude, Vec3, to_integer, vec3};
use updraft_rdp::Input::{Environment, Primitive, Shade, Texel};
use updraft_rdp::{
    Edge, Mix, Modes, SYNC_PIPE, Tile, combine, environment_colour, primitive_colour,
};

use super::{Within, draw_mesh};
use crate::world::Stage;
use crate::world::fixtures::is_shown;

const RANGE_M: f32 = 2200.0;
/// It and its stream lie within this of the mouth.
const RADIUS_M: f32 = 150.0;
/// In quarters of a texel a second, which is 15 m/s.
const FLOW: f32 = 120.0;
/// Keeps the stream clear of the land that it runs on.
const PULL: f32 = 0.98;
const THIN: Vec3 = vec3(0.1, 0.55, 0.8);
const STREAKS: Tile = material::tile(STREAM_LAYOUT, Edge::Repeat);
/// From the primitive colour to the environment's, and from clear to opaque, by the texture.
const WATER: Material = [
    SYNC_PIPE,
    Modes::OPAQUE.perspective().filtered().translucent().depth_tested().command(),
    combine(Mix::blend(Primitive, Environment, Texel), Mix::product(Texel, Shade)),
];

/// They come last, since the craft flies through them.
#[inline(never)]
pub fn draw_waterfalls(list: &mut DrawList, stage: &Stage, within: &Within) {
    let land = stage.land;
    for cave in land.island.caves.iter().filter(|it| it.has_waterfall != 0 && within.sees_out) {
        let passage = Passage::new(cave, land.island.bytes);
        let Some(lip) = passage.sections.get(passage.inside().start) else { continue };
        let top_m = lip.foot_m() + Vec3::Z * lip.height_m();
        if is_shown(stage, top_m, RADIUS_M, RANGE_M)
            && let Some(texels) = land.supply.need(land.close_up_offset, &cave.pictures[2])
        {
            let clarity = land.visibility((top_m - stage.view.eye_m()).magnitude());
            let (haze, brightness) = (rgb(land.climate().haze), land.outlook.brightness());
            let [thin, foam] = [THIN, Vec3::ONE].map(|it| haze.lerp(it * brightness, clarity));
            let [slide, ..] = to_integer::<u32>(stage.time_s * FLOW).to_le_bytes();
            list.rdp(&WATER);
            list.rdp(&[primitive_colour(rgba(thin, 1.0)), environment_colour(rgba(foam, 1.0))]);
            material::load(list, texels, STREAKS);
            list.rdp(&[STREAKS.slide([0, slide.into()])]);
            let transform = stage.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO);
            list.transform(&Transform { depth_pull: PULL, ..transform });
            draw_mesh(list, stage, &cave.waterfall, Style::DEPTH | Style::TEXTURED);
        }
    }
}
