//! How the screen is divided among several who fly at once, and what each of them sees.

use heapless::Vec;
use updraft_landscape::{View, Viewport};
use updraft_party::{Bout, Gunner, SEATS};
use updraft_world::pose::Pose;

const HALVES: [[u16; 4]; 2] = [[0, 0, 320, 120], [0, 120, 320, 240]];
/// With three views, the last quarter is left for the overlay to fill.
pub const QUARTERS: [[u16; 4]; 4] =
    [[0, 0, 160, 120], [160, 0, 320, 120], [0, 120, 160, 240], [160, 120, 320, 240]];
/// Half the screen is too shallow for the craft and the horizon, so it is wider-angled and looks down a little.
const HALF_WIDENING: f32 = 1.35;
const HALF_DIP_RAD: f32 = -0.06;

/// One player's part of the screen.
pub struct Pane {
    pub seat: usize,
    /// The index among the bout's fliers of their craft, or for a gunner the glider's.
    pub flier: usize,
    pub is_gunner: bool,
    pub view: View,
}

/// A pane for each person. The picture is of `back_s` before the latest step.
#[inline(never)]
pub fn divide(bout: &Bout, is_wide: bool, back_s: f32, panes: &mut Vec<Pane, SEATS>) {
    let count = bout.viewers().count();
    for (place, seat) in bout.viewers().enumerate() {
        let (flier, gunner) = (bout.index_of(seat), bout.gunner().filter(|it| it.seat == seat));
        let watched = &bout.fliers[flier];
        let camera = gunner.map_or(watched.scene.camera.pose(), Gunner::camera);
        let (edges, widening, dip_rad) = match count {
            ..=1 => (Viewport::whole(is_wide).edges(), 1.0, 0.0),
            2 => (HALVES[place], HALF_WIDENING, HALF_DIP_RAD),
            _ => (QUARTERS[place], 1.0, 0.0),
        };
        let Pose { position_m, rotation } = camera.turned(0, dip_rad);
        let viewport = Viewport::new(edges, is_wide).unwrap_or(Viewport::whole(is_wide));
        let view = View::widened(
            position_m - watched.velocity_mps() * back_s,
            rotation,
            viewport,
            widening,
        );
        let _ = panes.push(Pane { seat, flier, is_gunner: gunner.is_some(), view });
    }
}
