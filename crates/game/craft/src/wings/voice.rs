//! The beat of the wings, and the soft wind of a glide.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::{lerp, smoothstep};
use updraft_sim::craft::State;
use updraft_sim::wings::{GREATEST_EFFORT, Wings};
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 70.0;
/// Wings that work less hard than this are silent.
const LEAST_EFFORT: f32 = 0.5;
/// A beat is heard from this far through it, as the wings gather speed downward.
const HEARD_PHASE: f32 = 0.1;

pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Wings, paved_touchdown: Effect::Thud, wreck: Effect::Flop };

impl Voiced for Wings {
    fn sound(&self, situation: &Situation, _: &Floor, voice: &mut Voice) {
        if situation.is_over {
            return;
        }
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        voice.add(Source::Winds, share * (0.3 + 0.5 * share), lerp(-13.0, 4.0, share));
        // Feathers ruffle in a tumble, and when they brake at speed.
        let braking = smoothstep(0.15, 0.8, self.stroke_rad()) * smoothstep(0.05, 0.35, share);
        let ruffle = if matches!(self.state(), State::Tumbling(_)) { 0.9 } else { 0.7 * braking };
        if ruffle > 0.05 {
            voice.hold(Drone::Cloth, ruffle, 12.0);
        }
        self.sound_from_afar(situation, voice);
    }

    fn sound_from_afar(&self, situation: &Situation, voice: &mut Voice) {
        let (effort, past) = (self.effort(), self.beat_phase() - HEARD_PHASE);
        if !situation.is_over && effort > LEAST_EFFORT && (0.0..effort * STEP_S).contains(&past) {
            let share = effort / GREATEST_EFFORT;
            let pitch = lerp(-2.0, 3.0, share) + 3.0 * self.stroke_rad();
            voice.add(Source::Effect(Effect::Flap), lerp(0.35, 0.9, share), pitch);
        }
    }
}
