//! The belt's jets, and the wind of its speed.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::lerp;
use updraft_sim::belt::Belt;
use updraft_sim::craft::State;
use updraft_sim::ground::Surface;
use updraft_world::floor::Floor;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 70.0;
/// The jets' pitch in semitones as they light and at full thrust, and under the brake.
const JET_PITCH: [f32; 2] = [-4.0, 6.0];
const BRAKE_PITCH: f32 = 10.0;
/// Less power than this is silent.
const LEAST_POWER: f32 = 0.02;

/// It has no tyres to squeal, and nothing to explode.
pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Belt, paved_touchdown: Effect::Thud, wreck: Effect::Tumble };

impl Voiced for Belt {
    fn sound(&self, situation: &Situation, _: &Floor, voice: &mut Voice) {
        match self.state() {
            _ if situation.is_over => return,
            State::OnWheels => voice.roll(Surface::Rough, self.velocity_mps()),
            State::Airborne | State::AtRest | State::Tumbling(_) | State::Wrecked(_) => {}
        }
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        voice.hold(Drone::WindLeft, share * 0.8, lerp(-10.0, 5.0, share));
        self.sound_from_afar(situation, voice);
    }

    fn sound_from_afar(&self, situation: &Situation, voice: &mut Voice) {
        let power = self.engine().output();
        if situation.is_over {
            return;
        }
        if self.hold() == 1.0 {
            // The nozzles flutter, and the note with them.
            voice.hold(Drone::Jets, 0.9, BRAKE_PITCH + 1.5 * self.nozzle_rad());
        } else if power > LEAST_POWER {
            voice.hold(Drone::Jets, power * (2.0 - power), lerp(JET_PITCH[0], JET_PITCH[1], power));
            if situation.steps_since_cough == Some(0) {
                voice.add(Source::Effect(Effect::Backfire), 0.7, 5.0);
            }
        }
    }
}
