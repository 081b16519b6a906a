//! A cannon game's guns, targets, shots and arcs, in the order that they are painted.

mod arcs;
mod pieces;
mod smoke;

use updraft_cannon::Cannon;
use updraft_formats::cannon::Kind;
use updraft_formats::task::{Light, Sky, Task};
use updraft_game::Spectacle;
use updraft_geometry::DrawList;
use updraft_math::{Magnitude, Vec3};

pub use self::arcs::draw_warning;
pub use self::pieces::draw_beacons;
pub use self::smoke::{draw_fire, draw_flames};
use super::Stage;
use super::course::thermals;

/// How many pixels a metre covers, a metre from the camera.
const PIXELS_PER_RAD: f32 = 263.0;

/// A Skyshot begins in the light and the weather of its flight, but no weather hides its map.
pub fn light_and_sky(spectacle: &Spectacle, task: &Task) -> (Light, Sky) {
    match spectacle.cannon.filter(|cannon| cannon.kind() == Kind::Skyshot) {
        Some(cannon) if cannon.field().is_surveying() => (task.light, Sky::Clear),
        Some(_) => (task.light, task.sky),
        None => (Light::Day, Sky::Clear),
    }
}

/// What lies flat on the ground, drawn before buildings and trees.
pub fn draw_on_ground(list: &mut DrawList, stage: &Stage) {
    if let Some(cannon) = stage.spectacle.cannon {
        pieces::draw_shadow(list, stage, cannon);
    }
}

/// The rest, drawn last.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage) {
    let Some((cannon, level)) = stage.spectacle.cannon.zip(stage.spectacle.level) else { return };
    pieces::draw(list, stage, cannon, level);
    if let Some(show) = cannon.giant(level) {
        super::giant::draw(list, stage, &show);
    }
    thermals::draw(list, stage, cannon.field().fires(), 1.0);
    arcs::draw(list, stage, cannon, level);
    smoke::draw(list, stage, cannon.field());
    if stage.land.outlook.sky != Sky::Clear && !cannon.field().is_following() {
        stage.land.draw_precipitation(list, cannon.wind_mps(), Vec3::ZERO);
    }
}

fn distance_m(stage: &Stage, at_m: Vec3) -> f32 {
    (at_m - stage.view.eye_m()).magnitude()
}

/// Where to draw a shot. On PAL the camera is between steps, and what it follows must keep up.
fn shot_m(stage: &Stage, cannon: &Cannon, position_m: Vec3) -> Vec3 {
    let lag_m = stage.view.eye_m() - cannon.camera().position_m;
    if cannon.field().is_following() { position_m + lag_m } else { position_m }
}
