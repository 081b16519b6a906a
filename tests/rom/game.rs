//! The console layer and the game.

use crate::support::{GAME, SELF_TEST, Trial};

#[test]
fn the_hardware_self_test_passes_on_ntsc() {
    assert!(Trial::of("self-test.txt", &SELF_TEST).passes().contains("tv=ntsc"));
}

#[test]
fn the_hardware_self_test_passes_on_pal() {
    assert!(Trial::of("self-test.txt", &SELF_TEST).with(&["--pal"]).passes().contains("tv=pal"));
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
    let mut trial = Trial::of("first-flight.txt", &GAME);
    trial.passes();
    assert!(trial.picture("take-off") != trial.picture("results"));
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
