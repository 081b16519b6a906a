//! Soft points of light, each one triangle turned to the camera.

use updraft_geometry::{DrawList, Stamps};
use updraft_island::LandTexture;
use updraft_rdp::Edge;

use crate::{Landscape, material};

/// The triangle round a circle of radius 1: right, up, and the texel in 32nds.
const CORNERS: [(f32, f32, [i16; 2]); 3] =
    [(0.0, 2.0, [240, -240]), (-1.73, -1.0, [-175, 480]), (1.73, -1.0, [655, 480])];

/// Loads the texture, and gives stamps whose size is their radius.
#[inline(never)]
pub fn begin(list: &mut DrawList, landscape: &Landscape) -> Stamps {
    let tile = material::tile(LandTexture::Spark.layout(), Edge::Clamp);
    material::load(list, landscape.art.texture(LandTexture::Spark), tile);
    let view = landscape.view;
    Stamps::new(CORNERS.map(|(right, up, texel)| (view.right() * right + view.up() * up, texel)))
}
