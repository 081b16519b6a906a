//! The console layer and the game.

use crate::support::{GAME, SELF_TEST, Trial};

#[test]
fn the_hardware_self_test_passes_on_ntsc() {
    assert!(Trial::of("self-test.txt", &SELF_TEST).passes().contains("tv=ntsc"));
}

/// Pixels are dear, and the checks that differ on PAL all come before the first that needs them.
/// That one panics, which also shows what becomes of a foreign ROM that crashes.
#[test]
fn the_self_test_holds_on_pal_until_it_misses_its_pixels() {
    let mut trial = Trial::of_text("expect log \"@end\"\n", &SELF_TEST).with(&["--pal"]);
    trial.fails(1, &["the ROM crashed: panic"]);
    let log = trial.log();
    assert!(log.contains("tv=pal") && log.contains("ok fields\nok cartridge\n@fault"), "{log}");
    trial.picture("failure");
}

#[test]
fn boots_in_4_mib_and_keeps_time_on_ntsc() {
    assert!(Trial::of("keeps-time.txt", &GAME).passes().contains("tv=ntsc"));
}

#[test]
fn boots_in_4_mib_and_keeps_time_on_pal() {
    assert!(Trial::of("keeps-time.txt", &GAME).with(&["--pal"]).passes().contains("tv=pal"));
}

#[test]
fn a_whole_flight_ends_as_it_does_on_the_host() {
    Trial::of_text(&without_pictures(include_str!("../scripts/first-flight.txt")), &GAME).passes();
}

#[test]
fn the_tour_of_the_menus_reaches_every_screen() {
    Trial::of_text(&without_pictures(include_str!("../scripts/shots/menus.txt")), &GAME).passes();
}

#[test]
fn real_keys_fly_the_craft() {
    Trial::of("real-keys.txt", &GAME).passes();
}

#[test]
fn unplugging_pauses_and_plugging_in_resumes() {
    Trial::of("unplugged.txt", &GAME).passes();
}

#[test]
fn title_flight_and_results_match_their_golden_pictures() {
    Trial::of("golden.txt", &GAME).passes();
}

/// The same script at a fraction of the cost.
fn without_pictures(script: &str) -> String {
    let draws = |line: &&str| line.starts_with("picture") || line.starts_with("screenshot");
    script.split_inclusive('\n').filter(|line| !draws(line)).collect()
}
