//! The programs of examples/, each with its own script, and the tutorial that quotes them.

use std::fs;

use updraft_ares::Recording;

use crate::support::{EXAMPLES, Trial, root};

#[test]
fn hello_shows_its_text() {
    Trial::of_example("hello").passes();
}

/// On NTSC it is the test of a new project.
#[test]
fn the_cube_turns_by_the_clock_on_pal() {
    let rom = EXAMPLES.join("cube.z64");
    let mut trial = Trial::of_text("wait until angle > 1.5\n", &rom).with(&["--pal"]);
    let log = trial.passes();
    let angles = log.lines().filter_map(|line| line.strip_prefix("@state angle=")?.get(..4));
    let angles: Vec<f32> = angles.map(|angle| angle.parse().unwrap()).collect();
    // It turns by 1 rad a second.
    assert!((angles[30] - angles[5] - 0.5).abs() < 0.02, "{angles:?}");
}

#[test]
fn the_tone_is_heard_at_both_pitches() {
    let mut trial = Trial::of_example("tone");
    trial.passes();
    let mut heard = Recording::load(&trial.out.join("speaker.wav")).unwrap();
    // ares's own output has gaps wherever it falls behind, which are no part of the sound.
    heard.frames.retain(|frame| *frame != [0, 0]);
    let end_s = heard.seconds();
    for (start_s, wanted_hz) in [(0.3, 440.0), (end_s - 0.6, 880.0)] {
        let part = heard.part(start_s..start_s + 0.2);
        let (pitch_hz, loudness_db) = (part.pitch_hz(300.0..1200.0), part.loudness_db());
        assert!((pitch_hz / wanted_hz - 1.0).abs() < 0.01, "{pitch_hz} Hz, not {wanted_hz}");
        // A sine wave at a quarter of full scale.
        assert!((loudness_db + 15.0).abs() < 1.0, "{loudness_db} dB");
    }
}

#[test]
fn the_motor_follows_the_buttons_and_the_stick() {
    Trial::of_example("motor").passes();
}

#[test]
fn the_tutorial_quotes_only_what_the_examples_say() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let files = fs::read_dir(root().join("examples")).unwrap().map(|it| it.unwrap().path());
    let sources: Vec<_> = files.flat_map(fs::read_to_string).map(|it| unindented(&it)).collect();
    let tutorial = fs::read_to_string(root().join("docs/rust/tutorial.md")).unwrap();
    let blocks = tutorial.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
    let quotes: Vec<_> = blocks.filter(|&(language, _)| language != "sh").collect();
    assert!(quotes.len() > 10);
    for (_, quote) in quotes {
        let lines = unindented(quote);
        assert!(sources.iter().any(|source| source.contains(&lines)), "no example has:\n{quote}");
    }
}
