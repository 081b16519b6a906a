//! Several controllers at once.

use crate::support::{GAME, Trial};

#[test]
fn a_race_of_four_ends_as_it_does_on_the_host() {
    Trial::of("together-race.txt", &GAME).passes();
}

#[test]
fn racers_in_a_bunch_over_a_village_fit_the_stream() {
    Trial::of("together-pair.txt", &GAME).passes();
    Trial::of("together-crowd.txt", &GAME).passes();
}

#[test]
fn real_keys_on_two_ports_each_move_their_own_craft() {
    Trial::of("together-keys.txt", &GAME).passes();
}

#[test]
fn each_motor_follows_its_own_player() {
    Trial::of("together-motors.txt", &GAME).with(&["--other-paks", "rumble"]).passes();
}
