//! A flight's craft and course, in the order that they are painted.

use updraft_geometry::DrawList;

use super::{Stage, cannon, course, craft, puffs};

/// What lies flat on the ground, drawn before buildings and trees.
pub fn draw_on_ground(list: &mut DrawList, stage: &Stage) {
    craft::draw_shadow(list, stage, craft::Under::Land);
}

/// The rest, drawn last.
pub fn draw(list: &mut DrawList, stage: &Stage) {
    if let Some(level) = stage.spectacle.level {
        cannon::draw_beacons(list, stage, level);
    }
    course::draw_solid(list, stage);
    if !stage.content.task.pads.is_empty() {
        craft::draw_shadow(list, stage, craft::Under::Pad);
    }
    course::draw_translucent(list, stage);
    if let Some(level) = stage.spectacle.level {
        cannon::draw_flames(list, stage, level);
    }
    if let Some(pose) = stage.spectacle.ghost {
        craft::draw_ghost(list, stage, stage.content.task.craft, pose);
    }
    craft::draw(list, stage);
    puffs::draw(list, stage, stage.effects().puffs());
}
