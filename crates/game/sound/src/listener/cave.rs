//! What a pilot hears of caves: their echo, a waterfall, lava, and less of the rain.

use updraft_flight::scene::Scene;
use updraft_formats::sound::Drone;
use updraft_math::{Magnitude, lerp, max, smoothstep};
use updraft_world::cave::{CaveStyle, Passage};
use updraft_world::terrain::Terrain;

use super::desk::{Desk, Tone};

/// A waterfall is heard from this far, and half as loud at this distance.
const WATERFALL_RANGE_M: f32 = 420.0;
const WATERFALL_HALF_M: f32 = 60.0;
const LAVA_LEVEL: f32 = 0.6;
const LAVA_PITCH: f32 = -7.0;

/// Plays what caves add, and returns the share of the open air's sounds that reaches the pilot.
#[inline]
pub fn hear(desk: &mut Desk, scene: &Scene, terrain: &Terrain) -> f32 {
    match terrain.is_near_cave(scene.flight.craft().position_m(), WATERFALL_RANGE_M) {
        true => hear_nearby(desk, scene, terrain),
        false => 1.0,
    }
}

#[inline(never)]
fn hear_nearby(desk: &mut Desk, scene: &Scene, terrain: &Terrain) -> f32 {
    let (at_m, island) = (scene.flight.craft().position_m(), terrain.island());
    let mut shelter = 0.0;
    if let Some(vault) = terrain.vault(at_m) {
        shelter = vault.shelter(at_m.truncate());
        desk.resound(shelter);
        if vault.passage.cave.style() == CaveStyle::Lava {
            desk.hold(Drone::Fire, Tone::new(LAVA_LEVEL * shelter, LAVA_PITCH));
        }
    }
    let mut loudest = 0.0;
    for cave in island.caves.iter().filter(|it| it.has_waterfall != 0) {
        let passage = Passage::new(cave, island.bytes);
        let Some(lip) = passage.sections.get(passage.inside().start) else { continue };
        let distance_m = (lip.middle_m() - at_m).magnitude();
        let level = WATERFALL_HALF_M / (WATERFALL_HALF_M + distance_m)
            * smoothstep(WATERFALL_RANGE_M, 0.5 * WATERFALL_RANGE_M, distance_m);
        if level > loudest {
            // It is all round one who flies through it.
            let ears = scene.camera.pose();
            let place_m = lip.middle_m() + ears.rotation.y_axis * WATERFALL_HALF_M / 2.0;
            desk.hold(
                Drone::Waterfall,
                Tone::new(level, lerp(-3.0, 0.0, level)).at(place_m, &ears),
            );
        }
        loudest = max(loudest, level);
    }
    1.0 - shelter
}
