//! The rings that a rotor or jets blow across grass and water.

use updraft_craft::Drive;
use updraft_formats::scenery::Model;
use updraft_game::Spectacle;
use updraft_geometry::DrawList;
use updraft_landscape::colour::rgba;
use updraft_math::{Vec3, lerp, to_integer, vec3};
use updraft_sim::craft::State;
use updraft_sim::ground::{Ground, Surface};
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

use super::shadow::draw_outline;
use crate::world::Stage;

/// The wash reaches the ground from this height.
const HEIGHT_M: f32 = 12.0;
const RIPPLES_PER_S: f32 = 1.6;
const BENT_GRASS: Vec3 = vec3(0.9, 0.95, 0.7);

/// How hard the craft blows on the land or the sea under it, from 0 to 1.
pub fn strength(spectacle: &Spectacle, terrain: &Terrain) -> f32 {
    let craft = spectacle.scene.flight.craft();
    let blows = matches!(craft.spec().drive, Drive::Engine | Drive::Jets)
        && craft.state() == State::Airborne
        && craft.engine().is_some_and(|engine| engine.running);
    if !blows {
        return 0.0;
    }
    let at_m = craft.position_m();
    let height_m = at_m.z - terrain.height_m(at_m.truncate());
    if (0.0..HEIGHT_M).contains(&height_m) { 1.0 - height_m * (1.0 / HEIGHT_M) } else { 0.0 }
}

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, strength: f32) {
    let place_m = stage.craft.position_m.truncate();
    let ground = stage.flight().floor(&stage.content.terrain).at(place_m);
    let tint = match ground.surface {
        Surface::Water => Vec3::ONE,
        Surface::Rough => BENT_GRASS,
        Surface::Runway | Surface::Lava => return,
    };
    let ripples = stage.time_s * RIPPLES_PER_S;
    let age = ripples - to_integer::<i32>(ripples) as f32;
    let up = ground.normal;
    let ring = Pose::facing(place_m.extend(ground.height_m), up.cross(Vec3::X), up);
    let radius_m = stage.flight().craft().spec().appearance.radius_m * lerp(0.8, 2.0, age);
    let colour = rgba(tint * stage.land.outlook.brightness(), strength * 3.0 * age * (1.0 - age));
    let ring = ring.turned(2, ripples).scaled(Vec3::splat(radius_m));
    draw_outline(list, stage, &ring, Model::Wash, colour);
}
