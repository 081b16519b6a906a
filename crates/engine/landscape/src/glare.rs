//! What the sun does to a camera that looks at it.

use updraft_geometry::{DrawList, Style};
use updraft_island::{Island, LandTexture};
use updraft_math::{Vec3, min, nearest, smoothstep};
use updraft_rdp::Edge;

use crate::colour::with_alpha;
use crate::skyline::height_near_m;
use crate::sprites::Sprites;
use crate::view::View;
use crate::{Landscape, material};

/// The cosines of the angles off the view's middle at which the glare begins and is complete.
const FACING: [f32; 2] = [0.76, 0.96];
/// How far along the way to the sun the hills are tried.
const SAMPLES_M: [f32; 8] = [50.0, 110.0, 200.0, 330.0, 520.0, 800.0, 1200.0, 1800.0];
/// The glare is complete once the sun is this many radians clear of them.
const CLEAR_RAD: f32 = 0.06;
/// The lens's ghosts: their share of the way from the picture's middle to the sun, their radius at
/// a metre ahead, and their colour.
const GHOSTS: [(f32, f32, [u8; 4]); 5] = [
    (0.62, 0.022, [255, 230, 150, 120]),
    (0.4, 0.05, [170, 255, 200, 56]),
    (0.22, 0.014, [255, 255, 255, 120]),
    (-0.3, 0.032, [255, 190, 120, 70]),
    (-0.62, 0.07, [190, 170, 255, 50]),
];
const DRAWN_M: f32 = 100.0;

/// From 0, if the sun is out of view or behind a hill, to 1.
pub fn strength(island: &Island, view: &View, towards_sun: Vec3) -> f32 {
    let facing = view.forward().dot(towards_sun);
    if facing <= FACING[0] {
        return 0.0;
    }
    let mut clear_rad = CLEAR_RAD;
    for along_m in SAMPLES_M {
        let point_m = view.eye_m() + towards_sun * along_m;
        if let Some(height_m) = height_near_m(island, point_m.truncate()) {
            clear_rad = min(clear_rad, (point_m.z - height_m) / along_m);
        }
    }
    smoothstep(FACING[0], FACING[1], facing) * smoothstep(0.0, CLEAR_RAD, clear_rad)
}

impl Landscape<'_> {
    /// Draws the sun's ghosts in the lens, over all that is there.
    #[inline]
    pub fn draw_flare(&self, list: &mut DrawList) {
        if self.outlook.glare > 0.05 && self.detail.has_waves() && !self.is_map {
            draw_ghosts(list, self);
        }
    }
}

#[inline(never)]
fn draw_ghosts(list: &mut DrawList, landscape: &Landscape) {
    let (view, outlook) = (landscape.view, landscape.outlook);
    let ahead_m = view.forward() * DRAWN_M;
    let to_sun_m =
        outlook.towards_disc * (DRAWN_M / view.forward().dot(outlook.towards_disc)) - ahead_m;
    list.rdp(&material::GHOST);
    let layout = LandTexture::Flare.layout();
    material::load(
        list,
        landscape.art.texture(LandTexture::Flare),
        material::tile(layout, Edge::Clamp),
    );
    let mut sprites = Sprites::new(list, view, 2.0 * DRAWN_M, Style::TEXTURED);
    for (share, radius, [colour @ .., alpha]) in GHOSTS {
        let axes_m = [view.right(), view.up()].map(|axis| axis * (radius * DRAWN_M));
        let colour = with_alpha(colour, nearest(f32::from(alpha) * outlook.glare));
        sprites.picture(layout, view.eye_m() + ahead_m + to_sun_m * share, axes_m, colour);
    }
}
