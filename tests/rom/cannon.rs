//! The cannon games, each ending on the very bits that it does on the host.

use crate::support::{GAME, Trial};

#[test]
fn low_and_high_shots_both_hit() {
    Trial::of("cannon-range.txt", &GAME).passes();
}

#[test]
fn a_target_out_of_range_is_refused_on_screen() {
    Trial::of("cannon-refusal.txt", &GAME).passes();
}

#[test]
fn a_puzzle_is_solved() {
    Trial::of("cannon-puzzle.txt", &GAME).passes();
}

#[test]
fn a_pilot_hits_a_bullseye() {
    Trial::of("cannon-cannonball.txt", &GAME).passes();
}

#[test]
fn a_duel_plays_to_its_end() {
    Trial::of("cannon-duel.txt", &GAME).passes();
}

#[test]
fn a_skyshot_course_is_won() {
    Trial::of("cannon-skyshot.txt", &GAME).passes();
}
