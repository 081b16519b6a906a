//! The RDP's commands, and the detail's answer to slow frames.

use std::fs;

use crate::support::{GAME, Trial, xtask};

#[test]
fn no_screen_or_worst_view_breaks_a_rule_of_the_rdp() {
    // Each screen is up for over a second.
    let output = xtask("bench").args(["--validate", "--every", "60"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let summary = String::from_utf8(output.stdout).unwrap();
    let frames: u32 = summary.split(' ').next().unwrap().parse().unwrap();
    assert!(frames >= 100, "{summary}");
}

#[test]
fn a_slow_rdp_costs_detail_until_it_is_quick_again() {
    Trial::of("slow-rdp.txt", &GAME).passes();
}

#[test]
fn the_console_benchmark_ends_on_its_figures() {
    let mut trial = Trial::of("benchmark.txt", &GAME);
    trial.passes();
    trial.picture("figures");
}

#[test]
fn pictures_keep_full_detail() {
    let mut trial = Trial::of("full-detail.txt", &GAME);
    trial.passes();
    trial.picture("before");
    let [before, after] =
        ["before.png", "after.png"].map(|name| fs::read(trial.out.join(name)).unwrap());
    assert!(before == after, "the pictures differ");
}

#[test]
fn the_cartridge_keeps_up_at_top_speed() {
    Trial::of("streaming.txt", &GAME).passes();
}

#[test]
fn and_with_new_screens_and_tunes() {
    Trial::of("first-frames.txt", &GAME).passes();
}
