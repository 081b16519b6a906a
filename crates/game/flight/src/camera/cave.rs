//! Keeping the camera out of a cave's rock.
//!
//! The eye is a ball that sets out from the craft for where it is wanted, and slides along whatever
//! rock it meets. So it is never in another space than the craft, and it moves as smoothly as the walls.

use updraft_math::{Magnitude, Vec3, max};
use updraft_world::floor::Floor;
use updraft_world::space::{Layers, Sweep};

use super::{CLEARANCE_M, above_ground};

/// How often it is pushed off a wall before it sets out, and how many walls it slides along.
const PUSHES: u8 = 5;
const SLIDES: u8 = 3;
/// It leaves this gap, or the next slide would end at once.
const GAP_M: f32 = 0.03;
/// An eye that is pressed up to the craft still looks at least this far ahead.
const LEAST_AHEAD_M: f32 = 3.0;

/// Where an eye can be that is wanted somewhere, to look at `aim_m`; and what it then looks at.
#[inline]
pub(super) fn settle(craft_m: Vec3, wanted_m: Vec3, aim_m: Vec3, floor: &Floor) -> (Vec3, Vec3) {
    let reach_m = (wanted_m - craft_m).abs().element_sum() + CLEARANCE_M;
    if !floor.terrain.is_near_cave(craft_m, reach_m) {
        return (above_ground(wanted_m, floor), aim_m);
    }
    slide(craft_m, wanted_m, aim_m, floor)
}

/// The same for an eye that already knows which way to look.
#[inline(never)]
pub(super) fn clear_m(craft_m: Vec3, wanted_m: Vec3, floor: &Floor) -> Vec3 {
    settle(craft_m, wanted_m, wanted_m, floor).0
}

#[cold]
fn slide(craft_m: Vec3, wanted_m: Vec3, aim_m: Vec3, floor: &Floor) -> (Vec3, Vec3) {
    let (terrain, space) = (floor.terrain, floor.terrain.space());
    let mut eye_m = craft_m;
    for _ in 0..PUSHES {
        let offset_m = space.off_rock_m(eye_m, CLEARANCE_M + GAP_M);
        let lack_m = CLEARANCE_M + GAP_M - offset_m.magnitude();
        if lack_m < GAP_M {
            break;
        }
        eye_m += offset_m.direction_or(Vec3::Z) * lack_m;
    }
    let is_inside = |at_m: Vec3| terrain.vault(at_m).is_some();
    let is_enclosed = is_inside(craft_m) || is_inside(wanted_m);
    let goal_m = if is_enclosed { wanted_m } else { above_ground(wanted_m, floor) };
    let mut to_m = goal_m;
    for _ in 0..SLIDES {
        let Some(hit) = space.sweep(&Sweep::ball(eye_m, to_m, CLEARANCE_M), Layers::CAVES) else {
            eye_m = to_m;
            break;
        };
        eye_m = hit.place_m;
        to_m -= hit.normal * ((to_m - eye_m).dot(hit.normal) - GAP_M);
    }
    if eye_m != goal_m || is_enclosed {
        eye_m = if is_inside(eye_m) { eye_m } else { above_ground(eye_m, floor) };
    }
    let ahead = (aim_m - wanted_m).direction_or(Vec3::Y);
    (eye_m, aim_m + ahead * max(LEAST_AHEAD_M - (aim_m - eye_m).dot(ahead), 0.0))
}
