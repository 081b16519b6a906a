//! The pilots' voices.

use updraft_formats::sound::Effect::{self, *};
use updraft_game::Spectacle;

use super::desk::{Desk, Tone};

/// Each pilot's joy, fright and daze.
const VOICES: [[Effect; 3]; 6] = [
    [PipJoy, PipFright, PipDaze],
    [SukiJoy, SukiFright, SukiDaze],
    [MarloJoy, MarloFright, MarloDaze],
    [JunoJoy, JunoFright, JunoDaze],
    [BrunoJoy, BrunoFright, BrunoDaze],
    [OdaJoy, OdaFright, OdaDaze],
];
/// A voice follows whatever caused it by this long, so that both are heard.
const BEAT_STEPS: u32 = 9;

#[inline]
pub fn hear(desk: &mut Desk, &Spectacle { scene, finery, .. }: &Spectacle) {
    if let Some((feeling, BEAT_STEPS)) = scene.effects.feeling() {
        let tone = Tone::new(1.0, 12.0 * f32::from(finery.has_helium));
        desk.play(VOICES[scene.pilot as usize][feeling as usize], tone);
    }
}
