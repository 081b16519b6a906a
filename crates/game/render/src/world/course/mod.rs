//! What the task puts in the world.

mod adventure;
mod bouncers;
mod bounds;
mod landing;
mod path;
mod perches;
mod rings;
mod round;
mod sights;
pub mod targets;
pub mod thermals;

use updraft_flight::{Objective, ObjectiveKind};
use updraft_geometry::DrawList;
use updraft_math::{Mat3, Vec3};
use updraft_world::pose::Pose;

pub use self::sights::plume;
use super::Stage;

/// The radius of the models that are scaled to fit a task.
const MODEL_RADIUS_M: f32 = 10.0;

/// What is opaque. Each kind of thing is a function of its own, so that a task without it does
/// not fetch its code.
pub fn draw_solid(list: &mut DrawList, stage: &Stage) {
    let task = stage.content.task;
    if !task.pads.is_empty() {
        landing::draw_pads(list, stage);
    }
    if !task.subjects.is_empty() {
        sights::draw_figures(list, stage);
    }
    if !task.secrets.is_empty() {
        sights::draw_secrets(list, stage);
    }
    if !task.rings.is_empty() {
        rings::draw(list, stage);
    }
    if !task.targets.is_empty() {
        targets::draw(list, stage);
    }
    if !task.perches.is_empty() {
        perches::draw(list, stage);
    }
    if !task.splitters.is_empty() {
        bouncers::draw_splitters(list, stage);
    }
    if !task.balls.is_empty() {
        bouncers::draw_ball(list, stage);
    }
    if task.has_adventure() {
        adventure::draw_solid(list, stage);
    }
    if stage.flight().missiles().next().is_some() {
        targets::draw_missiles(list, stage);
    }
    if !task.fuel_zones.is_empty() {
        sights::draw_fuel_zones(list, stage);
    }
}

/// What is seen through.
pub fn draw_translucent(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.flight(), stage.content.task);
    if !task.weather.thermals.is_empty() {
        thermals::draw(list, stage, &task.weather.thermals, flight.atmosphere().thermal_width());
    }
    if let Some(path_m @ [_, ..]) = stage.spectacle.coach.map(|coach| coach.path_m()) {
        path::draw(list, stage, path_m);
    }
    if task.has_cargo() {
        adventure::draw_translucent(list, stage);
    }
    let bounds = flight.craft().springs().is_some();
    match flight.objective() {
        // Nobody lands in a bout.
        _ if stage.spectacle.is_backdrop || stage.spectacle.bout.is_some() => {}
        Some(Objective::Land) | None if bounds && task.is_scored() && !task.pads.is_empty() => {
            bounds::draw_goal(list, stage, &flight.foothold(task, &stage.content.terrain));
        }
        Some(Objective::Land) if bounds => {}
        Some(Objective::Land) => landing::draw_guides(list, stage),
        Some(Objective::Do(ObjectiveKind::Perch, index)) => {
            landing::draw_beacons(list, stage, &[task.perches[index].centre_m]);
        }
        Some(Objective::Do(ObjectiveKind::Ball, _)) => bouncers::draw_goal(list, stage),
        _ => {}
    }
    if bounds && !stage.spectacle.is_backdrop && flight.outcome().is_none() {
        bounds::draw_mark(list, stage);
    }
}

/// The indices of the few nearest of many things, nearest first.
#[derive(Default)]
pub struct Nearest(pub heapless::Vec<(f32, usize), { Self::MOST }>);

impl Nearest {
    const MOST: usize = 5;

    pub fn offer(&mut self, away_m: f32, index: usize) {
        // Swapping down a few is quicker than `insert`, which calls `memmove`.
        let mut moving = (away_m, index);
        for kept in self.0.iter_mut().skip_while(|kept| kept.0 <= away_m) {
            core::mem::swap(kept, &mut moving);
        }
        self.0.push(moving).ok();
    }
}

/// The pose of a model that stands unturned, enlarged by a factor.
fn upright(position_m: Vec3, scale: f32) -> Pose {
    Pose { position_m, rotation: Mat3::from_diagonal(Vec3::splat(scale)) }
}

/// The pose that turns a model's z to the camera, and gives it this radius.
fn facing_camera(stage: &Stage, position_m: Vec3, radius_m: f32) -> Pose {
    let view = stage.view;
    let axes = Mat3::from_cols(view.right(), view.up(), -view.forward());
    Pose { position_m, rotation: axes * (radius_m / MODEL_RADIUS_M) }
}

/// Lights a model from over the camera's shoulder, so that what must be found is bright at any
/// hour. `towards` is in the model's axes.
fn spotlight(list: &mut DrawList, towards: Vec3) {
    list.light(towards, Vec3::splat(0.5), Vec3::splat(0.68));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_are_kept_in_order() {
        let mut nearest = Nearest::default();
        for (index, away_m) in [5.0, 9.0, 1.0, 7.0, 3.0, 8.0, 2.0, 10.0].into_iter().enumerate() {
            nearest.offer(away_m, index);
        }
        assert!(nearest.0.iter().map(|&(_, index)| index).eq([2, 6, 4, 0, 3]));
    }
}
