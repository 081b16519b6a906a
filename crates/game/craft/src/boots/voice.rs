//! The springs as they squash and let go, the whistle of a boost, and a fall.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::lerp;
use updraft_sim::boots::{BOOST_S, Boots, Phase};
use updraft_sim::craft::Weight;
use updraft_sim::ground::Surface;
use updraft_world::floor::Floor;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 110.0;
/// A boost whistles from the first pitch up to the second, at which it runs out.
const BOOST_PITCH: [f32; 2] = [12.0, 29.0];

pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Boots, paved_touchdown: Effect::Thud, wreck: Effect::Flop };

impl Voiced for Boots {
    fn sound(&self, situation: &Situation, _: &Floor, voice: &mut Voice) {
        if situation.is_over {
            return;
        }
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        voice.add(Source::Winds, 0.7 * share, lerp(-10.0, 6.0, share));
        if self.is_boosting() {
            let pitch = lerp(BOOST_PITCH[0], BOOST_PITCH[1], self.phase_s() / BOOST_S);
            voice.hold(Drone::Whistle, 0.5, pitch);
        } else if self.phase() == Phase::Sliding {
            voice.roll(Surface::Rough, self.velocity_mps());
        }
        self.sound_from_afar(situation, voice);
    }

    fn sound_from_afar(&self, situation: &Situation, voice: &mut Voice) {
        if situation.is_over || self.phase_s() > 0.0 {
            return;
        }
        let pitch = match self.weight() {
            Weight::Light => 5.0,
            Weight::Medium => 0.0,
            Weight::Heavy => -5.0,
        };
        let (effect, pitch) = match self.phase() {
            Phase::Crouching => (Effect::Squash, pitch),
            // A flatter jump has a higher note, so that no two in a row need be alike.
            Phase::Leaping => (Effect::Leap, pitch + 4.0 * self.slewed_stick().y),
            Phase::Tumbling => (Effect::Boing, pitch),
            Phase::Fallen => (Effect::Flop, 0.0),
            Phase::Returning => (Effect::Change, 0.0),
            Phase::Springing | Phase::Sliding => return,
        };
        voice.add(Source::Effect(effect), 0.85, pitch);
    }
}
