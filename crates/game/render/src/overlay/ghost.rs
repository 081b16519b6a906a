//! A mark on the ghost, which is a speck from a few lengths behind it.

use updraft_canvas::{Area, Canvas, Ink};
use updraft_formats::overlay::Icon;
use updraft_landscape::View;
use updraft_math::{Vec3, to_integer};

use super::room::Room;

/// The mark is this far above or below the ghost's middle, clear of its rotor or its wing.
const CLEARANCE_M: f32 = 2.5;
const HALF_SIZE: i32 = 7;
/// Nearer than this, the ghost is in the player's own craft.
const NEAREST_M: f32 = 14.0;

/// Above the ghost, or below it if the `pointer` or anything else is in the way.
pub fn draw(canvas: &mut Canvas, view: &View, ghost_m: Vec3, room: &Room, pointer: Option<Area>) {
    let mark = |side: i8| {
        let [x, y] =
            canvas.point_at(view.project(ghost_m - view.up() * (f32::from(side) * CLEARANCE_M))?);
        let at = [x, y + i32::from(side) * (HALF_SIZE + 1)];
        let area = Area::round(at, [HALF_SIZE; 2]);
        let is_on_screen = canvas.left() < area.0.start && area.0.end < canvas.right();
        let is_covered = pointer.as_ref().is_some_and(|pointer| pointer.meets(&area));
        (is_on_screen && room.holds(&area) && !is_covered).then_some(at)
    };
    if let Some(at) = mark(-1).or_else(|| mark(1)) {
        let opacity = to_integer(32.0 * (view.to_camera(ghost_m).z - NEAREST_M));
        canvas.faded(opacity, |canvas| canvas.icon(Icon::Ghost, at, Ink::ICE));
    }
}
