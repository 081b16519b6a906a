//! Keeping out of the way of the island's other pilots, its cable cars and its ships.

use updraft_flight::Flight;
use updraft_island::life::Troupe;
use updraft_math::{Magnitude, clamp, max};
use updraft_world::stirs::{body, visit_near};
use updraft_world::terrain::Terrain;

use crate::track::{Track, Wish};

/// Below this speed it is landing on something, or would only bump it.
pub const HARMLESS_MPS: f32 = 20.0;
/// It looks this long ahead, at what is within this on the map.
const AHEAD_S: f32 = 3.5;
const WATCHING_M: f32 = 240.0;
/// It keeps this clear of an actor's box, by turning, and by climbing or diving this much faster.
const MARGIN_M: f32 = 8.0;
const DODGING_MPS: f32 = 8.0;
const DODGING_RADPS: f32 = 0.4;
/// It turns or dives only with this much room above the ground.
const DIVING_ROOM_M: f32 = 60.0;

/// `wish`, but for a swerve if the craft is about to hit an actor.
#[inline(never)]
pub fn avoid(mut wish: Wish, flight: &Flight, terrain: &Terrain, track: &Track) -> Wish {
    let (life, time_s, craft) = (terrain.life(), flight.life_s(), flight.craft());
    visit_near(life, craft.position_m(), WATCHING_M, time_s, &mut |actor, troupe| {
        if !troupe.has(Troupe::SOLID) {
            return;
        }
        let solid = body(life, actor, time_s);
        let offset_m = solid.centre_m - craft.position_m();
        let closing_mps = craft.velocity_mps() - solid.velocity_mps;
        let nearest_s = offset_m.dot(closing_mps) / max(closing_mps.length_squared(), 1.0);
        let miss_m = offset_m - closing_mps * clamp(nearest_s, 0.0, AHEAD_S);
        if nearest_s > 0.0
            && miss_m.z.abs() < solid.half_size_m.z + MARGIN_M
            && miss_m.truncate().magnitude() < solid.half_size_m.truncate().magnitude() + MARGIN_M
        {
            let has_room = flight.height_above_ground_m(terrain) > DIVING_ROOM_M;
            if has_room {
                wish.turn_radps =
                    -DODGING_RADPS.copysign(track.direction.perp_dot(miss_m.truncate()));
            }
            let dives = has_room && miss_m.z > 0.0 && wish.climb_mps <= track.climb_mps + 1.0;
            wish.climb_mps = track.climb_mps + if dives { -DODGING_MPS } else { DODGING_MPS };
        }
    });
    wish
}
