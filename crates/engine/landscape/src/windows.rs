//! Lit windows in near buildings.
//!
//! The haze would dim them with their walls. So while they are drawn it starts clear, and the walls
//! are dimmed as much by their light and the combiner.

use updraft_geometry::{DrawList, Style};
use updraft_island::{LandTexture, Light};
use updraft_math::Vec3;
use updraft_rdp::{Edge, SYNC_PIPE, Tile, environment_colour, primitive_colour};

use crate::{Landscape, material};

pub const LAMPLIGHT: [u8; 4] = [255, 196, 84, 255];
const PANES: Tile = Tile {
    index: 1,
    start_word: 256,
    ..material::tile(LandTexture::LitWindows.layout(), Edge::Repeat)
};

/// Follows the set-up for patterned buildings, and gives what their style needs besides.
pub fn begin(list: &mut DrawList, landscape: &Landscape) -> Style {
    if landscape.outlook.light == Light::Day {
        return Style::empty();
    }
    list.rdp(&material::LIT_WINDOWS);
    list.rdp(&[primitive_colour(LAMPLIGHT), environment_colour(landscape.dimmed([0; 3]))]);
    material::load(list, landscape.art.texture(LandTexture::LitWindows), PANES);
    list.light(Vec3::Z, Vec3::ZERO, Vec3::splat(landscape.clear_share()));
    list.haze(landscape.haze_m());
    Style::LIT
}

/// Puts the haze back.
pub fn end(list: &mut DrawList, landscape: &Landscape) {
    if landscape.outlook.light != Light::Day {
        list.rdp(&[SYNC_PIPE, environment_colour(landscape.haze())]);
        list.gloom(landscape.clear_share(), landscape.haze_m());
    }
}
