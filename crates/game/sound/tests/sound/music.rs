//! The tunes and the effects, each by itself.

use updraft_formats::sound::{Effect, Tune};
use updraft_mixer::{Channel, Mixer, Placement};

use crate::studio::{BLOCK_S, bank, record};

const THEMES: [Tune; 4] = [Tune::Title, Tune::Gyrocopter, Tune::Glider, Tune::March];

fn playing(tune: Tune) -> Mixer<'static> {
    let mut mixer = Mixer::new(bank());
    mixer.play_tune(Some(tune.into()));
    mixer
}

#[test]
fn each_theme_plays_for_over_a_minute_and_loops_with_no_gap() {
    for tune in THEMES {
        let [once_s, loop_s] = bank().blocks_in(bank().tune(tune)).map(|it| it as f32 * BLOCK_S);
        assert!(loop_s >= 60.0, "{tune:?} loops after {loop_s} s");
        let (mut mixer, seam_s) = (playing(tune), once_s + loop_s);
        let sound = record(&mut mixer, seam_s + 2.1);
        assert_eq!(mixer.dropped_notes(), 0, "{tune:?} is too much work");
        assert!(sound.peak() < 0.85, "{tune:?} leaves no room for effects");
        assert!((-24.0..-18.0).contains(&sound.loudness_db()), "{tune:?} is out of balance");

        for twentieth in -10..10 {
            let start_s = seam_s + twentieth as f32 / 20.0;
            assert!(sound.part(start_s..start_s + 0.05).loudness_db() > -42.0, "{tune:?} stops");
        }
        // The second time round is as loud as the first, beat for beat.
        for tenth in 4..20 {
            let [first, second] = [once_s, seam_s].map(|start_s| {
                let start_s = start_s + tenth as f32 / 10.0;
                sound.part(start_s..start_s + 0.1).loudness_db()
            });
            assert!((first - second).abs() < 3.0, "{tune:?}: {first} dB, then {second} dB");
        }
    }
}

#[test]
fn the_tempo_is_exact() {
    // 32 bars of four beats, at 116 a minute.
    let [_, blocks] = bank().blocks_in(bank().tune(Tune::Title));
    assert!((blocks as f32 * BLOCK_S - 128.0 * 60.0 / 116.0).abs() < 0.02);
}

#[test]
fn jingles_and_effects_are_heard_and_end_in_silence() {
    let jingles = Tune::NAMED.into_iter().filter(|(_, tune)| !THEMES.contains(tune));
    let effects = Effect::NAMED.map(|(name, effect)| {
        let mut mixer = Mixer::new(bank());
        mixer.play(effect, Channel::World, Placement::PLAIN);
        (name, mixer)
    });
    for (name, mut mixer) in jingles.map(|(name, tune)| (name, playing(tune))).chain(effects) {
        let sound = record(&mut mixer, 9.0);
        assert!(sound.peak() > 0.15, "{name} is too faint");
        assert!(mixer.is_idle() && mixer.dropped_notes() == 0, "{name}");
        assert!(sound.part(8.5..8.9).peak() < 1e-4, "{name} goes on");
    }
}
