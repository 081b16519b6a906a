//! A cannon game's guns, targets, shots and arcs.

use updraft_geometry::DrawList;

use super::Stage;

/// What lies flat on the ground, drawn before buildings and trees.
pub fn draw_on_ground(_: &mut DrawList, _: &Stage) {}

/// The rest, drawn last.
pub fn draw(_: &mut DrawList, _: &Stage) {}
