//! A flight's craft and course, in the order that they are painted.

use updraft_formats::task::Sky;
use updraft_geometry::DrawList;
use updraft_math::cosmetic_direction;

use super::{Stage, cannon, caves, change, cloud, course, craft, discoveries, formation, puffs};

/// What lies flat on the ground, drawn before buildings and trees.
pub fn draw_on_ground(list: &mut DrawList, stage: &Stage) {
    if stage.effects().skit().is_none_or(|skit| !skit.is_mishap()) {
        craft::draw_shadow(list, stage, craft::Under::Land);
    }
    if stage.land.wash.strength > 0.0 {
        craft::wash::draw(list, stage, stage.land.wash.strength);
    }
}

/// What is opaque of the course.
#[inline(never)]
pub fn draw_course(list: &mut DrawList, stage: &Stage) {
    if let Some(level) = stage.spectacle.level {
        cannon::draw_beacons(list, stage, level);
    }
    course::draw_solid(list, stage);
    if !stage.content.task.is_scored() {
        discoveries::draw(list, stage);
    }
    let perches = stage.flight().craft().spec().gear.perches();
    if perches && stage.spectacle.bout.is_none() || !stage.content.task.pads.is_empty() {
        craft::draw_shadow(list, stage, craft::Under::Pad);
    }
    if stage.flight().craft().spec().drive.hovers()
        && !stage.spectacle.is_backdrop
        && stage.spectacle.bout.is_none()
    {
        craft::draw_plumb(list, stage);
    }
}

/// What is seen through, and the weather.
pub fn draw_air(list: &mut DrawList, stage: &Stage) {
    course::draw_translucent(list, stage);
    if let Some(level) = stage.spectacle.level {
        cannon::draw_flames(list, stage, level, stage.flight().atmosphere().thermal_width());
    }
    if let Some(pose) = stage.spectacle.ghost {
        craft::draw_ghost(list, stage, stage.flight().craft().kind(), pose);
    }
    if stage.land.outlook.sky != Sky::Clear && !caves::is_under_cover(stage) {
        let wind = &stage.content.task.weather.wind;
        let mean_mps = cosmetic_direction(wind.heading_rad).perp().extend(0.0) * wind.speed_mps;
        stage.land.draw_precipitation(list, mean_mps, stage.flight().craft().velocity_mps());
    }
    if let Some(partners) = stage.flight().formation() {
        formation::draw(list, stage, partners);
    }
    cloud::draw_white(list, stage);
}

/// The craft and its smoke, which come last.
#[inline(never)]
pub fn draw_craft(list: &mut DrawList, stage: &Stage) {
    craft::draw(list, stage);
    if let Some(age_s @ ..change::SMOKE_S) = stage.effects().changed_s() {
        change::draw(list, stage, age_s);
    }
    puffs::draw(list, stage, stage.effects().puffs());
}
