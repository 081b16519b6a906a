//! The gyrocopter's engine, its rotor and its wheels.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::lerp;
use updraft_sim::craft::{Crash, State};
use updraft_sim::ground::Ground;
use updraft_sim::gyro::Gyro;
use updraft_world::floor::Floor;

use crate::voice::{Voiced, gale_share};
use crate::{Situation, Sounds, Source, Voice};

const GALE_MPS: f32 = 100.0;
/// The engine's pitch in semitones, at idle and at full power.
const ENGINE_PITCH: [f32; 2] = [-8.0, 9.0];
/// After each cough on low fuel, the engine misses for this long.
const MISFIRE_STEPS: u32 = 12;

pub(super) const SOUNDS: Sounds =
    Sounds { tune: Tune::Gyrocopter, paved_touchdown: Effect::Touchdown, wreck: Effect::Crash };

impl Voiced for Gyro {
    fn sound(&self, situation: &Situation, floor: &Floor, voice: &mut Voice) {
        match self.state() {
            State::Wrecked(crash) if crash != Crash::Water => {
                return voice.hold(Drone::Fire, 0.6, -3.0);
            }
            _ if situation.is_over => return,
            State::OnWheels => {
                voice.roll(floor.at(self.position_m().truncate()).surface, self.velocity_mps());
            }
            State::Airborne | State::AtRest | State::Tumbling(_) | State::Wrecked(_) => {}
        }
        // Behind an engine, one wind does as well as two.
        let share = gale_share(self.velocity_mps(), situation, GALE_MPS);
        voice.hold(Drone::WindLeft, share * 0.8, lerp(-8.0, 6.0, share));
        let engine = self.engine();
        if engine.running || situation.is_aloft {
            let power = engine.output();
            voice.hold(Drone::Rotor, lerp(0.45, 0.8, power), lerp(-4.0, 4.0, power));
        }
        self.sound_from_afar(situation, voice);
    }

    /// Only the engine carries.
    fn sound_from_afar(&self, situation: &Situation, voice: &mut Voice) {
        let engine = self.engine();
        if !engine.running || situation.is_over {
            return;
        }
        let pitch = lerp(ENGINE_PITCH[0], ENGINE_PITCH[1], engine.power);
        match situation.steps_since_cough {
            Some(0..MISFIRE_STEPS) => voice.hold(Drone::Engine, 0.2, pitch - 5.0),
            _ => voice.hold(Drone::Engine, lerp(0.7, 1.0, engine.power), pitch),
        }
        if situation.steps_since_cough == Some(0) {
            voice.add(Source::Effect(Effect::Backfire), 1.0, 0.0);
        }
    }
}
