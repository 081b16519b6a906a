//! No screen can be dismissed before it can be read.

use updraft_cannon::Phase;
use updraft_game::Screen;
use updraft_game::screens::tally;
use updraft_rumble::Buttons;
use updraft_save::Status;

use crate::player::{Player, buttons};

/// Taps a button fifteen times a second, and gives the steps for which the screen stayed up.
fn survives(player: &Player, button: Buttons) -> u32 {
    let (mut player, screen) = (player.clone(), player.game().screen());
    let mut steps = player.game().screen_steps();
    while player.game().screen() == screen {
        steps += 1;
        player.hold(buttons(if steps % 4 == 0 { button } else { Buttons::empty() }), 1);
    }
    steps
}

#[test]
fn the_results_stay_until_the_medal_has_been_seen() {
    for course in ["practice-glider", "range", "cannonball-1", "duel"] {
        let mut player = Player::at_title();
        player.start(course);
        player.finish();
        for button in [Buttons::A, Buttons::B, Buttons::START] {
            let after_medal = survives(&player, button) - tally::MEDAL_STEPS;
            assert!((30..40).contains(&after_medal), "{course}: {after_medal}");
        }
    }
}

#[test]
fn a_second_tap_does_not_close_what_the_first_opened() {
    let paths: [&[&str]; 4] = [
        &["Flight school", "Marlo", "First Flight"],
        &["Flight school", "Marlo", "First Flight", "Controls"],
        &["Flight school", "Marlo", "First Flight", "Instructor"],
        &["Options", "Erase scores"],
    ];
    for path in paths {
        let mut player = Player::at_title();
        path.iter().for_each(|item| player.choose(item));
        assert!((30..40).contains(&survives(&player, Buttons::A)), "{path:?}");
    }
    for item in ["Map", "Controls", "Quit"] {
        let mut player = Player::rolling();
        player.press(Buttons::START);
        player.choose(item);
        assert!((30..40).contains(&survives(&player, Buttons::A)), "{item}");
    }
}

#[test]
fn the_question_at_the_start_outlasts_a_player_who_taps_through_the_title() {
    let mut player = Player::new();
    player.input.save = Status::Newer;
    player.wait(1);
    assert_eq!(player.game().screen(), Screen::ConfirmOverwrite);
    assert!([Buttons::A, Buttons::START].iter().all(|&it| survives(&player, it) >= 120));
}

#[test]
fn what_a_shot_did_stays_on_show_for_three_quarters_of_a_second() {
    for course in ["range", "cannonball-1", "duel", "skyshot-1"] {
        let mut player = Player::at_title();
        player.start(course);
        player.autopilot_until(|game| game.cannon().unwrap().0.field().phase == Phase::Review);
        (0..22).for_each(|_| player.press(Buttons::A));
        player.expect("phase=review");
        player.press(Buttons::A);
        assert_ne!(player.value("phase"), "review", "{course}");
    }
}

#[test]
fn a_press_that_is_early_and_held_counts_but_one_from_before_the_screen_does_not() {
    let mut player = Player::at_title();
    player.start("practice-gyrocopter");
    player.autopilot_until(|game| game.flight().outcome().is_some());
    player.hold(buttons(Buttons::B), 600);
    player.expect("screen=results");
    player.choose("Leave");
    player.press(Buttons::A);
    player.hold(buttons(Buttons::START), 20);
    player.expect("screen=briefing");
    player.hold(buttons(Buttons::START), 20);
    player.expect("screen=flight");
}
