//! Floating pads.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_math::{Vec3, vec3};

use super::{MODEL_RADIUS_M, Nearest, spotlight, upright};
use crate::world::Stage;
use crate::world::craft::parts::{
    CLOSED, DYED, DYED_HARD, DYED_UNDERFOOT, Dyes, attach, dye, place,
};
use crate::world::fixtures::is_shown;

const RANGE_M: f32 = 1200.0;
/// Within this many of its radii a perch has hard edges.
const LARGE_RADII: f32 = 8.0;
const UNDERFOOT_RADII: f32 = 3.5;
const OPEN: Dyes = [0xFF_C820, 0xFF_6020];
const FUELLED: Dyes = [0x38_D860, 0xFF_C820];
const CLEARED: Dyes = [0xFF_FFFF, 0x60_F080];
const LOCKED: Dyes = [0x70_7890, 0x48_5068];

pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, perches) = (stage.flight(), &stage.content.task.perches);
    let mut nearest = Nearest::default();
    for (index, perch) in flight.vanished_perches().remaining(perches) {
        if stage.view.sees_ball(perch.centre_m, perch.radius_m) {
            nearest.offer(stage.view.to_camera(perch.centre_m).z, index);
        }
    }
    // The nearest may have no depth, so it comes last.
    for &(_, index) in nearest.0.iter().rev() {
        let perch = &perches[index];
        if !is_shown(stage, perch.centre_m, perch.radius_m, RANGE_M) {
            continue;
        }
        let (is_locked, is_cleared) =
            (flight.is_perch_locked(perch), flight.perches().contains(index));
        let dyes = match () {
            _ if is_cleared => CLEARED,
            _ if is_locked => LOCKED,
            _ if perch.fuel > 0.0 => FUELLED,
            _ => OPEN,
        };
        draw_perch(list, stage, perch.centre_m, perch.radius_m, dyes);
        let scale = perch.radius_m / MODEL_RADIUS_M;
        if is_locked {
            let bars = upright(perch.centre_m + Vec3::Z * 0.4, scale).turned(0, FRAC_PI_2);
            attach(list, stage, Model::RingBars, &bars, dyes);
        } else if perch.fuel > 0.0 && !is_cleared {
            // A small pump hangs under it.
            let pump = upright(perch.centre_m - Vec3::Z * 3.0, 0.6).turned(2, 1.5 * stage.time_s);
            attach(list, stage, Model::FuelCan, &pump, dyes);
        }
    }
}

/// A perch or a raised pad. It sets the material and the light.
pub fn draw_perch(list: &mut DrawList, stage: &Stage, centre_m: Vec3, radius_m: f32, dyes: Dyes) {
    let is_large = stage.view.to_camera(centre_m).z < LARGE_RADII * radius_m;
    let surface = if is_large { &DYED_HARD } else { &DYED };
    // Nothing can hide one that the pilot is about to come down on, and depth would cost 2 ms.
    let eye_m = stage.view.eye_m() - centre_m;
    let is_underfoot = eye_m.z > 0.0
        && stage.craft.position_m.z > centre_m.z
        && eye_m.length_squared() < UNDERFOOT_RADII * UNDERFOOT_RADII * radius_m * radius_m;
    list.rdp(if is_underfoot { &DYED_UNDERFOOT } else { surface });
    spotlight(list, vec3(0.0, -0.75, 0.66));
    let scale = radius_m / MODEL_RADIUS_M;
    place(list, stage, &upright(centre_m, 1.0).scaled(vec3(scale, scale, 1.0)));
    dye(list, stage, Model::Perch, dyes, if is_underfoot { CLOSED - Style::DEPTH } else { CLOSED });
    if is_underfoot {
        list.rdp(surface);
    }
}
