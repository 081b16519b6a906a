//! Saves, replays and the journeys between islands.

use std::fs;

use crate::support::{GAME, Trial, xtask};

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
    opens(include_bytes!("../../crates/game/save/tests/fixtures/version-1-played.eeprom"));
}

#[test]
fn the_save_that_version_2_wrote_opens() {
    opens(include_bytes!("../../crates/game/save/tests/fixtures/version-2-played.eeprom"));
}

#[test]
fn a_save_of_version_1_is_written_on_as_version_2_and_loses_nothing() {
    let old = include_bytes!("../../crates/game/save/tests/fixtures/version-1-played.eeprom");
    let mut trial = Trial::of("save-migrated.txt", &GAME);
    let path = trial.out.join("game.eeprom");
    fs::write(&path, old).unwrap();
    trial.command.arg("--save").arg(&path);
    trial.passes();
    let save = fs::read(path).unwrap();
    let (kept, written): (Vec<_>, Vec<_>) = save.chunks(256).partition(|copy| copy[6] == 1);
    assert!(old.chunks(256).any(|copy| kept == [copy]));
    assert_eq!(written[0][6], 2);
    opens(&save);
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
fn every_island_loads_and_flies_as_on_the_host_with_room_for_the_largest_allowed() {
    let log = Trial::of("islands.txt", &GAME).passes();
    let spare_bytes = numbers_after(&log, " spare=").next().unwrap();
    let recipes = fs::read_dir("../assets/islands").unwrap();
    let check = xtask("check")
        .args(recipes.map(|it| it.unwrap().path().canonicalize().unwrap()))
        .output()
        .unwrap();
    let verdicts = String::from_utf8(check.stdout).unwrap();
    assert!(spare_bytes >= 128 << 10, "only {spare_bytes} bytes are spare");
    let yielded_bytes = updraft_pack::STOCK_BYTES - updraft_pack::LEAST_STOCK_BYTES;
    let room_bytes =
        numbers_after(&verdicts, " takes ").max().unwrap() + spare_bytes + yielded_bytes;
    let limit_bytes = numbers_after(&verdicts, " of its ").next().unwrap();
    assert!(room_bytes >= limit_bytes, "the baker's ISLAND_ROOM_BYTES is over {room_bytes}");
}

/// The number that follows each `label` in a text.
fn numbers_after(text: &str, label: &str) -> impl Iterator<Item = usize> {
    text.split(label).skip(1).map(|rest| rest.split(' ').next().unwrap().parse().unwrap())
}
