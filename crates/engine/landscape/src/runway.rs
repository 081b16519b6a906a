//! The runway, drawn over the blurred one in the land's texture.

use updraft_geometry::{DrawList, Style, Transform};
use updraft_island::LandTexture;
use updraft_math::{Magnitude, Vec2};
use updraft_rdp::Edge;

use crate::{Landscape, material};

/// From further off, the land's texture shows it well enough.
const RANGE_M: f32 = 2600.0;
/// From further off, lines narrower than a pixel would only glitter.
const MARKING_RANGE_M: f32 = 1150.0;
/// Within this of its nearer end, the ground may have a hole for it.
const NEAR_M: f32 = 940.0;
/// Lifts what lies on the ground clear of the ground's own depth.
pub const DECAL_PULL: f32 = 0.96;

#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape) {
    let (island, airfield) = (landscape.island, landscape.island.airfield());
    let centre_m = airfield.centre_m.extend(airfield.height_m + 2.0);
    let half_size_m =
        airfield.forward.abs() * (airfield.length_m / 2.0) + Vec2::splat(airfield.width_m);
    let distance_m = (centre_m - landscape.view.eye_m()).magnitude();
    let is_shown = distance_m < RANGE_M
        && landscape.view.sees_box(centre_m, half_size_m.extend(2.0))
        && (distance_m - airfield.length_m / 2.0 < NEAR_M || landscape.has_sight_of(centre_m));
    if !is_shown {
        return;
    }
    let style = Style::DEPTH | Style::HAZED;
    list.transform(&Transform { depth_pull: DECAL_PULL, ..landscape.prop_transform() });
    list.rdp(&material::PAVING);
    let asphalt = material::tile(LandTexture::Asphalt.layout(), Edge::Repeat);
    material::load(list, landscape.art.texture(LandTexture::Asphalt), asphalt);
    list.mesh(island.header.paving.of(island.bytes), style | Style::TEXTURED);
    if distance_m < MARKING_RANGE_M {
        list.rdp(&material::MARKING);
        list.mesh(island.header.markings.of(island.bytes), style);
    }
}
