//! Getting about, and the options.

use updraft_game::Screen;
use updraft_input::{Calibration, Travel};
use updraft_rumble::{Buttons, Pad, Pulses};
use updraft_wording::Tone;

use crate::player::{Player, buttons, stick};

#[test]
fn the_stick_and_the_d_pad_move_round_a_menu_and_drift_does_not() {
    let mut player = Player::at_title();
    player.hold(stick(-20, 20), 300);
    player.expect("screen=title item=flight-school");
    player.hold(stick(0, -85), 5);
    player.expect("item=free-flight");
    player.press(Buttons::UP);
    player.press(Buttons::UP);
    player.expect("item=motor-test");
}

#[test]
fn b_goes_back_to_the_item_that_was_chosen() {
    let mut player = Player::at_title();
    player.choose("Options");
    player.choose("Controls");
    player.choose("Calibrate stick");
    player.press(Buttons::B);
    player.expect("screen=control-options item=calibrate-stick");
    player.press(Buttons::B);
    player.expect("screen=options item=controls");
    player.press(Buttons::B);
    player.expect("screen=title item=options");

    ["Cannon games", "Oda"].into_iter().for_each(|item| player.choose(item));
    player.press(Buttons::A);
    for pairs in
        ["screen=briefing", "screen=courses", "screen=pilots item=oda", "item=cannon-games"]
    {
        player.expect(pairs);
        player.press(Buttons::B);
    }

    let mut player = Player::rolling();
    player.press(Buttons::START);
    player.choose("Options");
    player.press(Buttons::B);
    player.expect("screen=pause item=options");
    player.press(Buttons::B);
    player.expect("screen=flight");
}

#[test]
fn pause_holds_the_flight_and_start_resumes_from_any_of_its_menus() {
    for item in [None, Some("Map"), Some("Controls"), Some("Options"), Some("Quit")] {
        let mut player = Player::rolling();
        let before = player.game().flight().clone();
        player.press(Buttons::START);
        item.inspect(|item| player.choose(item));
        player.wait(100);
        player.hold(buttons(Buttons::START), 1);
        assert_eq!((player.game().screen(), player.game().flight()), (Screen::Flight, &before));
    }
}

#[test]
fn pausing_in_a_dive_does_not_move_the_selection() {
    let mut player = Player::rolling();
    player.hold(stick(0, 85), 10);
    player.hold(Pad { buttons: Buttons::START, ..stick(0, 85) }, 100);
    player.expect("screen=pause item=resume");
}

#[test]
fn quitting_asks_first() {
    let mut player = Player::rolling();
    player.press(Buttons::START);
    player.choose("Quit");
    player.expect("screen=confirm-quit item=no");
    player.answer(Buttons::A);
    player.expect("screen=pause item=quit");
    player.press(Buttons::A);
    player.choose("Yes");
    player.expect("screen=courses item=first-flight state=airborne");
}

#[test]
fn a_button_that_closes_a_menu_does_nothing_in_the_flight_until_pressed_again() {
    let mut player = Player::at_title();
    (0..3).for_each(|_| player.press(Buttons::A));
    player.answer(Buttons::empty());
    player.hold(buttons(Buttons::A), 60);
    player.expect("screen=flight power=0.000 time=0.000");
    player.wait(1);
    player.hold(buttons(Buttons::A), 60);
    player.expect("power=0.200 time=1.000");

    player.press(Buttons::START);
    let [mut holds, mut lets_go] = [player.clone(), player];
    holds.hold(buttons(Buttons::B), 30);
    lets_go.hold(buttons(Buttons::B), 1);
    lets_go.wait(29);
    assert_eq!(holds.game().flight(), lets_go.game().flight());
}

#[test]
fn the_curve_and_the_inversion_reach_the_flight() {
    let mut player = Player::rolling();
    let shaped = |player: &mut Player| {
        player.hold(stick(28, 85), 1);
        player.wait(1);
        player.hold(stick(28, 85), 1);
        player.game().scene().controls.stick
    };
    let gentle = shaped(&mut player);
    player.press(Buttons::START);
    player.choose("Options");
    player.choose("Controls");
    player.expect("item=stick-curve value=gentle");
    player.press(Buttons::LEFT);
    player.expect("value=classic");
    player.choose("Invert pitch");
    player.press(Buttons::START);
    let classic = shaped(&mut player);
    assert!(classic.x < gentle.x);
    assert_eq!([gentle.y, classic.y], [1.0, -1.0]);
}

#[test]
fn the_rumble_options_reach_the_motor() {
    let mut player = Player::rolling();
    let normal = player.strength();
    assert!(normal >= 4);
    let mut felt = Vec::new();
    for value in ["strong", "off", "weak", "normal"] {
        player.press(Buttons::START);
        player.choose("Options");
        player.choose("Controls");
        player.choose("Rumble");
        player.expect(&format!("value={value}"));
        player.choose("Long pulses");
        player.press(Buttons::START);
        felt.push((player.game().rumble().player.sixteenths(), player.game().rumble().pulses));
    }
    let (strong, weak) = ((3 * normal).div_ceil(2), normal.div_ceil(2));
    let (long, short) = (Pulses::Long, Pulses::Short);
    assert_eq!(felt, [(strong, long), (0, short), (weak, long), (normal, short)]);
}

#[test]
fn calibration_measures_each_direction_and_refuses_half_measures() {
    let mut player = Player::at_title();
    player.choose("Options");
    player.choose("Controls");
    player.choose("Calibrate stick");
    let confirm = |player: &mut Player, pad: Pad| {
        player.hold(pad, 1);
        player.hold(Pad { buttons: Buttons::A, ..pad }, 1);
        player.game().message().map(|message| message.tone())
    };
    assert_eq!(confirm(&mut player, stick(70, 0)), Some(Tone::Warning));
    assert_eq!(confirm(&mut player, stick(30, -4)), Some(Tone::Neutral));
    assert_eq!(confirm(&mut player, stick(-10, 127)), Some(Tone::Warning));
    assert_eq!(confirm(&mut player, stick(90, -50)), None);
    player.expect("screen=control-options notice=calibrated");

    player.hold(stick(30, -4), 100);
    player.expect("item=calibrate-stick");
    let x = Travel { centre: 30, below: 40, above: 60 };
    let y = Travel { centre: -4, below: 46, above: 131 };
    assert_eq!(player.game().calibration(), Calibration { x, y });

    confirm(&mut player, stick(30, -4));
    confirm(&mut player, stick(0, 0));
    player.press(Buttons::B);
    assert_eq!(player.game().calibration(), Calibration { x, y });
}

#[test]
fn a_free_flight_takes_any_craft_and_hour_and_keeps_one_set_of_stars() {
    let mut player = Player::at_title();
    player.choose("Free flight");
    player.answer(Buttons::A);
    player.answer(Buttons::A);
    player.expect("screen=briefing craft=gyrocopter light=day");
    for label in ["Craft", "Time"] {
        player.select(label);
        player.press(Buttons::LEFT);
    }
    player.choose("Start");
    player.expect("screen=flight craft=belt light=night");
    player.autopilot_until(|game| game.flight().secrets().count() == 1);
    player.start("free-gyrocopter");
    player.expect("craft=gyrocopter light=day standing=1");
}
