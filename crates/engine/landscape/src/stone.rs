//! The textures of rock and masonry, for cliffs and for what is built.

use updraft_geometry::DrawList;
use updraft_island::{LandTexture, MASONRY_SHIFT, ROCK_FACE_LAYOUT, ROCK_FACE_SHIFT};
use updraft_rdp::{Edge, Tile, primitive_colour};

use crate::{Landscape, material};

/// It lies between a chunk's colours and the grain, so it is loaded once for all the cliffs.
pub const GRIT: Tile =
    Tile { start_word: 304, ..material::tile(LandTexture::Grit.layout(), Edge::Repeat) };
/// It takes the place of a chunk's colours.
const ROCK_FACE: Tile =
    Tile { index: 1, shift: ROCK_FACE_SHIFT, ..material::tile(ROCK_FACE_LAYOUT, Edge::Repeat) };
const MASONRY: Tile = Tile {
    index: 1,
    shift: MASONRY_SHIFT,
    ..material::tile(LandTexture::Masonry.layout(), Edge::Repeat)
};

/// The grit's strength out of 256, on rock and on masonry.
pub const ROUGH: i32 = 168;
pub const SMOOTH: i32 = 56;
/// The grit is gone on a chunk this far off, where it would shimmer.
const GRIT_RANGE_M: i32 = 200;

pub fn load_grit(list: &mut DrawList, landscape: &Landscape) {
    material::load(list, landscape.art.texture(LandTexture::Grit), GRIT);
}

pub fn load_rock_face(list: &mut DrawList, landscape: &Landscape) {
    material::load(list, landscape.island.header.rock_face.of(landscape.island.bytes), ROCK_FACE);
}

pub fn load_masonry(list: &mut DrawList, landscape: &Landscape) {
    material::load(list, landscape.art.texture(LandTexture::Masonry), MASONRY);
}

/// The command that sets mid grey, and the grit's strength for a chunk at some distance.
pub fn grit(strength: i32, distance_m2: i32) -> u64 {
    const RANGE_M2: i32 = GRIT_RANGE_M * GRIT_RANGE_M;
    let [alpha, ..] = (strength * (RANGE_M2 - distance_m2).max(0) / RANGE_M2).to_le_bytes();
    primitive_colour([128, 128, 128, alpha])
}
