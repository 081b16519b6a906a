//! Saves, replays and the journeys between islands.

use std::fs;

use crate::support::{GAME, Trial};

#[test]
fn a_medal_and_an_option_are_there_after_switching_off() {
    let mut first = Trial::of("save-medal.txt", &GAME);
    first.command.arg("--save").arg(first.out.join("game.eeprom"));
    first.passes();
    let save = fs::read(first.out.join("game.eeprom")).unwrap();
    opens(&save);
}

#[test]
fn the_save_that_version_1_wrote_opens() {
    opens(include_bytes!("../../crates/save/tests/fixtures/version-1-played.eeprom"));
}

/// Checks for what save-medal.txt leaves.
fn opens(save: &[u8]) {
    let mut trial = Trial::of("save-kept.txt", &GAME);
    fs::write(trial.out.join("game.eeprom"), save).unwrap();
    trial.command.arg("--save").arg(trial.out.join("game.eeprom"));
    trial.passes();
}

#[test]
fn a_replay_ends_on_the_bits_of_its_flight() {
    Trial::of("replay.txt", &GAME).passes();
}

#[test]
fn every_island_loads_and_flies_as_on_the_host() {
    Trial::of("islands.txt", &GAME).passes();
}
