//! The glider's wind, its stall horn and its pilot's feet.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::{lerp, to_integer};
use updraft_sim::craft::State;
use updraft_sim::glider::Glider;
use updraft_sim::ground::Surface;
use updraft_world::floor::Floor;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 50.0;
/// The stall horn's blasts a second, and its pitch.
const STALL_RATE_HZ: f32 = 5.0;
const STALL_PITCH: f32 = 9.0;

/// It has no tyres to squeal, and nothing to explode.
pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Glider, paved_touchdown: Effect::Thud, wreck: Effect::Tumble };

impl Voiced for Glider {
    fn sound(&self, situation: &Situation, _: &Floor, voice: &mut Voice) {
        match self.state() {
            _ if situation.is_over => return,
            // Feet sound the same on anything.
            State::OnWheels => voice.roll(Surface::Rough, self.velocity_mps()),
            State::Airborne if situation.is_stalling => {
                if to_integer::<u32>(situation.time_s * 2.0 * STALL_RATE_HZ).is_multiple_of(2) {
                    voice.hold(Drone::Stall, 1.0, STALL_PITCH);
                }
            }
            State::Airborne => voice.has_variometer = true,
            State::AtRest | State::Tumbling(_) | State::Wrecked(_) => {}
        }
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        voice.add(Source::Winds, share * share * 0.7 + share * 0.3, lerp(-12.0, 5.0, share));
    }

    fn sound_from_afar(&self, _: &Situation, _: &mut Voice) {}
}
