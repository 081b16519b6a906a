//! The tunes and the effects, each by itself.

use updraft_formats::sound::{Effect, Tune};
use updraft_mixer::{Channel, FULL, Mixer, Placement};
use updraft_protocol::audio::Block;

use crate::studio::{BAKED, BLOCK_S, bank, record, scores};

const THEMES: [Tune; 13] = [
    Tune::Title,
    Tune::Gyrocopter,
    Tune::Glider,
    Tune::March,
    Tune::Belt,
    Tune::Skydiver,
    Tune::Wings,
    Tune::Boots,
    Tune::Halcyon,
    Tune::Sirocco,
    Tune::Frostholm,
    Tune::Cinder,
    Tune::Giant,
];

fn playing(tune: Tune) -> Mixer<'static> {
    let mut mixer = Mixer::new(bank());
    mixer.play_tune(Some(tune.into()));
    mixer
}

#[test]
fn each_theme_plays_for_over_a_minute_and_loops_with_no_gap() {
    for tune in THEMES {
        let [once_s, loop_s] = bank().tune(tune).blocks().map(|it| it as f32 * BLOCK_S);
        assert!(loop_s >= 60.0, "{tune:?} loops after {loop_s} s");
        let (mut mixer, seam_s) = (playing(tune), once_s + loop_s);
        let sound = record(&mut mixer, seam_s + 2.1);
        assert_eq!(mixer.dropped_notes(), 0, "{tune:?} is too much work");
        assert!(sound.peak() < 0.85, "{tune:?} leaves no room for effects");
        let loudness_db = sound.loudness_db();
        assert!((-24.0..-18.0).contains(&loudness_db), "{tune:?} is at {loudness_db} dB");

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
fn each_islands_piece_lasts_three_minutes() {
    for tune in [Tune::Halcyon, Tune::Sirocco, Tune::Frostholm, Tune::Cinder] {
        let [_, blocks] = bank().tune(tune).blocks();
        assert!(blocks as f32 * BLOCK_S >= 180.0, "{tune:?}");
    }
}

#[test]
fn the_accompaniment_thins_out_and_swells_without_clipping() {
    for tune in [Tune::Gyrocopter, Tune::Glider, Tune::Belt, Tune::Halcyon] {
        let [thin, usual, full] = [15, 100, 135].map(|percent| {
            let mut mixer = playing(tune);
            mixer.fullness = FULL * percent / 100;
            record(&mut mixer, 30.0)
        });
        let [thin_db, usual_db, full_db] = [&thin, &usual, &full].map(|it| it.loudness_db());
        assert!(thin_db < usual_db - 1.0, "{tune:?}: {thin_db} and {usual_db}");
        assert!(full_db > usual_db + 1.0, "{tune:?}: {full_db} and {usual_db}");
        assert!(full.peak() < 0.99, "{tune:?} reaches {}", full.peak());
    }
}

#[test]
fn the_tempo_is_exact() {
    // 32 bars of four beats, at 116 a minute.
    let [_, blocks] = bank().tune(Tune::Title).blocks();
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

#[test]
fn every_tune_is_the_same_if_its_notes_are_read_only_once_a_second() {
    const BLOCKS_PER_S: usize = 173;
    for (name, tune) in Tune::NAMED {
        let (mut eager, mut tardy) = (playing(tune), playing(tune));
        let [once, round] = bank().tune(tune).blocks();
        let (mut expected, mut heard) = (Block::SILENT, Block::SILENT);
        for index in 0..once + 2 * round {
            eager.read_ahead(&mut scores());
            if index % BLOCKS_PER_S == 0 {
                tardy.read_ahead(&mut scores());
            }
            eager.mix(&mut expected);
            tardy.mix(&mut heard);
            assert!(heard.0 == expected.0, "{name} differs in block {index}");
        }
    }
}

#[test]
fn a_tune_waits_for_notes_that_have_not_been_read() {
    let (mut mixer, mut block) = (playing(Tune::March), Block::SILENT);
    (0..500).for_each(|_| mixer.mix(&mut block));
    assert!(mixer.has_tune() && block.0 == Block::SILENT.0);
    assert!(record(&mut mixer, 2.0).frames == record(&mut playing(Tune::March), 2.0).frames);
}

#[test]
fn the_bank_holds_no_tunes_notes() {
    assert!(BAKED.bank.len() <= 72 * 1024, "{} bytes", BAKED.bank.len());
}
