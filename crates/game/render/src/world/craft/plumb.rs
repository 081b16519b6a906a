//! The height of a craft that hovers, shown where its pilot is looking: a dashed line from the feet
//! to the floor, and a hoop there that closes on the shadow as the feet come down.

use core::f32::consts::TAU;

use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::rgba;
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Vec3, cosmetic_direction, max, min, smoothstep};
use updraft_sim::craft::State;

use super::shadow::SHADOW_PULL;
use crate::world::Stage;

/// It fades out between these heights, and between these speeds over the map.
const FADING_M: [f32; 2] = [30.0, 45.0];
const FADING_MPS: [f32; 2] = [14.0, 22.0];
/// There is a dash in every so many metres, counted from the floor.
const PITCH_M: f32 = 2.0;
const MOST_DASHES: u8 = 10;
/// Half a stroke's width for each metre from the camera: a pixel.
const HALF_STROKE: f32 = 0.0038;
/// The hoop's radius at touchdown, and how much wider it is for each metre of height.
const HOOP_M: f32 = 0.8;
const HOOP_SLOPE: f32 = 0.16;
const HOOP_DASHES: u8 = 10;
const LIGHT: Vec3 = Vec3::ONE;
const DARK: Vec3 = Vec3::new(0.06, 0.12, 0.28);

#[inline(never)]
pub fn draw_plumb(list: &mut DrawList, stage: &Stage) {
    let (flight, view, at_m) = (stage.flight(), stage.view, stage.craft.position_m);
    let foot_m = at_m.with_z(flight.floor(&stage.content.terrain).height_m(at_m.truncate()));
    let height_m = at_m.z - flight.craft().origin_height_m() - foot_m.z;
    let speed_mps = flight.craft().velocity_mps().truncate().magnitude();
    let fading = max(
        smoothstep(FADING_M[0], FADING_M[1], height_m),
        smoothstep(FADING_MPS[0], FADING_MPS[1], speed_mps),
    );
    if fading > 0.95 || height_m < 0.2 || flight.craft().state() != State::Airborne {
        return;
    }
    list.rdp(&material::VEIL);
    list.rdp(&[updraft_rdp::primitive_colour([255; 4])]);
    let mut sprites = Sprites::pulled(list, view, 256.0, Style::DEPTH, SHADOW_PULL);
    // Light and dark by turns, to show on any ground.
    let colours = [LIGHT, DARK].map(|it| rgba(it, 0.9 * (1.0 - fading)));
    let colour = |index: u8| colours[usize::from(index % 2)];
    let half_m = |point_m: Vec3| HALF_STROKE * max(view.to_camera(point_m).z, 1.0);

    for dash in (0..MOST_DASHES).take_while(|&dash| f32::from(dash) * PITCH_M < height_m) {
        let low_m = f32::from(dash) * PITCH_M;
        let [from_m, to_m] =
            [low_m, min(low_m + 0.6 * PITCH_M, height_m)].map(|it| foot_m + Vec3::Z * it);
        let side_m = view.right() * half_m(from_m);
        let corners_m = [from_m - side_m, from_m + side_m, to_m + side_m, to_m - side_m];
        sprites.plain(&corners_m.map(|corner_m| (corner_m, colour(dash))));
    }
    let inner_m = HOOP_M + HOOP_SLOPE * height_m;
    let outer_m = inner_m + 3.0 * half_m(foot_m);
    let way =
        |dash: u8| cosmetic_direction(f32::from(dash) * (TAU / f32::from(HOOP_DASHES))).extend(0.0);
    let mut to = way(0);
    for dash in 0..HOOP_DASHES {
        let from = core::mem::replace(&mut to, way(dash + 1));
        let corners_m = [from * inner_m, from * outer_m, to * outer_m, to * inner_m];
        sprites.plain(&corners_m.map(|corner_m| (foot_m + corner_m, colour(dash))));
    }
}
