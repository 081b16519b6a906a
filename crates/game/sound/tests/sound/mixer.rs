//! Pitch, placing, smoothness and overload.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_mixer::{Channel, FULL, Mixer, OCTAVE, Placement, SEMITONE};

use crate::studio::{BAKED, bank, record};

fn at(semitones: i32) -> Placement {
    Placement { pitch: semitones * SEMITONE, ..Placement::PLAIN }
}

#[test]
fn a_drone_sounds_the_pitch_that_it_is_given() {
    for (semitones, frequency_hz) in [(-3, 220.0), (9, 440.0), (28, 1318.5)] {
        let mut mixer = Mixer::new(bank());
        mixer.steer(Drone::Variometer, at(semitones));
        let heard_hz = record(&mut mixer, 0.4).pitch_hz(150.0..1600.0);
        assert!((heard_hz / frequency_hz - 1.0).abs() < 0.002, "{heard_hz} Hz");
    }
}

#[test]
fn starting_stopping_and_changing_level_make_no_click() {
    let mut mixer = Mixer::new(bank());
    let mut sound = record(&mut mixer, 0.05);
    mixer.steer(Drone::Variometer, at(-12));
    sound.frames.extend(record(&mut mixer, 0.3).frames);
    let steady = sound.part(0.2..0.3).greatest_jump();
    for (index, level) in [0, FULL, FULL / 3, FULL].into_iter().enumerate() {
        mixer.set_level(Channel::World, level);
        sound.frames.extend(record(&mut mixer, 0.11).frames);
        mixer.release(Drone::Variometer);
        sound.frames.extend(record(&mut mixer, 0.02 + 0.05 * index as f32).frames);
        mixer.steer(Drone::Variometer, Placement { pan: -127, ..at(-12) });
    }
    assert!(sound.greatest_jump() < 1.3 * steady);
}

#[test]
fn twelve_voices_sound_at_once() {
    let alone = Drone::NAMED.map(|(_, drone)| {
        let mut mixer = Mixer::new(bank());
        mixer.steer(drone, Placement { level: FULL / 4, ..at(1) });
        record(&mut mixer, 0.2)
    });
    let mut mixer = Mixer::new(bank());
    for (_, drone) in Drone::NAMED {
        mixer.steer(drone, Placement { level: FULL / 4, ..at(1) });
    }
    assert!(alone.len() >= 12 && alone.iter().all(|sound| sound.peak() > 0.01));
    for (index, [left, _]) in record(&mut mixer, 0.2).frames.into_iter().enumerate() {
        let sum: i16 = alone.iter().map(|sound| sound.frames[index][0]).sum();
        assert!((left - sum).abs() < 24, "frame {index} is {left}, not {sum}");
    }
}

#[test]
fn an_effect_is_panned_and_delayed() {
    let mut mixer = Mixer::new(bank());
    let placement = Placement { pan: 127, delay_blocks: 50, ..Placement::PLAIN };
    mixer.play(Effect::Thud, Channel::World, placement);
    let frames = record(&mut mixer, 1.0).frames;
    assert_eq!(frames.iter().position(|&frame| frame != [0, 0]).map(|it| it / 128), Some(50));
    let [left, right] = [0, 1].map(|side| frames.iter().map(|it| it[side]).max().unwrap());
    assert!(left < right / 50);
}

#[test]
fn a_damaged_bank_is_refused() {
    for length in [0, 20, 48, BAKED.bank.len() / 2] {
        assert!(updraft_mixer::Bank::parse(&BAKED.bank[..length]).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_din_reaches_full_scale_or_leaves_a_voice_stuck(
        cues in prop::collection::vec((0..99_usize, -4 * OCTAVE..4 * OCTAVE, any::<i8>()), 60),
    ) {
        let mut mixer = Mixer::new(bank());
        mixer.play_tune(Some(Tune::March.into()));
        for (index, pitch, pan) in cues {
            let placement = Placement { pitch, pan, ..Placement::PLAIN };
            mixer.play(Effect::NAMED[index % Effect::NAMED.len()].1, Channel::World, placement);
            mixer.steer(Drone::NAMED[index % Drone::NAMED.len()].1, placement);
            prop_assert!(record(&mut mixer, 0.012).peak() < 0.99);
        }
        mixer.play_tune(None);
        Drone::NAMED.into_iter().for_each(|(_, drone)| mixer.release(drone));
        record(&mut mixer, 4.0);
        prop_assert!(mixer.is_idle());
    }
}
