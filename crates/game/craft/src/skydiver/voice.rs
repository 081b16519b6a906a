//! The rush of the fall, the flapping of cloth, and the parachute as it opens.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::{lerp, max};
use updraft_sim::craft::State;
use updraft_sim::skydiver::{LONGEST_FLARE_S, Skydiver, Stage};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 60.0;

pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Skydiver, paved_touchdown: Effect::Thud, wreck: Effect::Flop };

impl Voiced for Skydiver {
    fn sound(&self, situation: &Situation, _: &Floor, voice: &mut Voice) {
        if situation.is_over || self.state() != State::Airborne {
            return;
        }
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        if self.stage() != Stage::Canopy {
            // The cloud muffles the wind, and spread limbs give it more to shake.
            let pitch = lerp(-6.0, 9.0, share) - 7.0 * self.whiteout();
            voice.add(Source::Winds, share * (2.0 - share), pitch);
            let level = max(0.8 * share, self.spread());
            return voice.hold(Drone::Cloth, level, lerp(6.0, 20.0, share));
        }
        if self.canopy_s() < 1.5 * STEP_S {
            voice.add(Source::Effect(Effect::Ripcord), 1.0, 0.0);
        }
        // The canopy flogs louder and more slowly as a flare runs out.
        let stall = self.flare_s() / LONGEST_FLARE_S;
        voice.add(Source::Winds, 0.6 * share, lerp(-12.0, 4.0, share));
        let level = max(0.25 + 0.25 * self.slewed_stick().x.abs(), stall);
        voice.hold(Drone::Cloth, level, lerp(5.0, -5.0, stall));
    }

    fn sound_from_afar(&self, _: &Situation, _: &mut Voice) {}
}
