//! Unplugging, notices and the motor test.

use updraft_game::screens::{Foreground, MOTOR_TEST_CAUTION, MOTOR_TEST_HELP};
use updraft_input::Calibration;
use updraft_rumble::{Buttons, Device, Error, Pad, Pak, Port, PortStatus, Strength};
use updraft_wording::LINE_CHARACTERS;

use crate::player::{Player, buttons, stick};

fn controller(pak: Pak, result: Result<(), Error>) -> PortStatus {
    PortStatus { device: Device::Controller, pak, result, ..PortStatus::default() }
}

fn motor_test() -> Player {
    let mut player = Player::at_title();
    player.choose("Motor test");
    player
}

#[test]
fn unplugging_pauses_with_a_message_and_plugging_in_resumes() {
    let mut player = Player::rolling();
    let before = player.game().flight().clone();
    (0..300).for_each(|_| player.step(None));
    player.expect("screen=unplugged notice=none");
    assert!(player.message().contains("unplugged"));
    assert_eq!(player.game().flight(), &before);
    player.wait(2);
    player.expect("screen=flight");
    assert_ne!(player.game().flight(), &before);
}

#[test]
fn a_menu_asks_for_a_controller_until_there_is_one() {
    let mut player = Player::rolling();
    player.press(Buttons::START);
    (0..600).for_each(|_| player.step(None));
    player.expect("screen=pause notice=no-controller");
    player.wait(1);
    player.expect("screen=pause notice=none");
}

#[test]
fn another_controller_starts_with_a_fresh_calibration_once_the_go_is_over() {
    let mut player = Player::rolling();
    player.input.player = Some(Port::One);
    player.hold(stick(127, 0), 20);
    assert_eq!(player.game().calibration().x.above, 127);
    player.input.player = None;
    player.step(None);
    assert_eq!(player.game().calibration().x.above, 127);
    player.wait(1);
    player.press(Buttons::START);
    player.choose("Retry");
    assert_eq!(player.game().calibration(), Calibration::default());
}

#[test]
fn changes_are_told_without_stopping_the_flight() {
    let mut player = Player::rolling();
    let mouse = PortStatus { device: Device::Mouse, ..PortStatus::default() };
    for (status, notice) in [
        (controller(Pak::None, Err(Error::NoPak)), "Port 3: controller plugged in"),
        (controller(Pak::Rumble, Ok(())), "Port 3: Rumble Pak ready"),
        (controller(Pak::Rumble, Err(Error::ControllerFailure)), ""),
        (controller(Pak::None, Err(Error::NoPak)), "Port 3: Rumble Pak removed"),
        (controller(Pak::Other, Err(Error::WrongDevice)), "Port 3: that pak cannot rumble"),
        (
            controller(Pak::Faulty, Err(Error::ControllerFailure)),
            "Port 3: pak fault, push it in firmly",
        ),
        (PortStatus::default(), "Port 3: controller unplugged"),
        (mouse, "Port 3: not a standard controller"),
    ] {
        player.input.ports[2] = status;
        player.wait(1);
        assert_eq!(player.notice(), notice);
        player.wait(180);
        player.expect("screen=flight notice=none");
    }
}

#[test]
fn the_ports_at_boot_are_listed_but_not_announced() {
    let mut player = Player::new();
    player.input.player = Some(Port::Two);
    player.input.ports[1] = PortStatus { duty_percent: 40, ..controller(Pak::Rumble, Ok(())) };
    player.input.ports[3] = controller(Pak::Other, Err(Error::WrongDevice));
    player.wait(1);
    player.expect("notice=none player=2 port1=none pak1=none result1=no-pak");
    player.expect("port2=controller pak2=rumble result2=ok duty2=40 result4=wrong-device");
    player.choose("Motor test");
    let Foreground::MotorTest(bench) = player.game().foreground() else {
        panic!("{}", player.report())
    };
    let rows = bench.ports().map(|it| (it.is_player, it.device, it.pak, it.result));
    assert_eq!(rows[0], (false, "Empty", "None", "No pak"));
    assert_eq!(rows[1], (true, "Controller", "Rumble", "OK"));
    assert_eq!(rows[3], (false, "Controller", "Other", "Wrong device"));
}

#[test]
fn a_turns_the_motors_on_and_b_turns_them_off_and_then_goes_back() {
    let mut player = Player::at_title();
    player.select("Motor test");
    player.hold(buttons(Buttons::A), 30);
    player.expect("screen=motor-test rumble=0");
    player.wait(1);
    player.press(Buttons::A);
    assert_eq!(player.game().rumble().ports, [Strength::FULL; 4]);
    player.press(Buttons::B);
    player.expect("screen=motor-test rumble=0");
    player.press(Buttons::B);
    player.expect("screen=title item=motor-test");
    let mut lines = MOTOR_TEST_HELP.into_iter().chain([MOTOR_TEST_CAUTION]);
    assert!(lines.all(|line| line.len() <= LINE_CHARACTERS));
}

#[test]
fn with_z_held_the_stick_gives_every_strength_in_any_direction() {
    for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1)] {
        let mut player = motor_test();
        let mut strengths = Vec::new();
        for counts in 0..=60 {
            player.hold(Pad { buttons: Buttons::Z, ..stick(x * counts, y * counts) }, 40);
            strengths.push(player.strength());
            player.hold(buttons(Buttons::Z), 1);
        }
        strengths.dedup();
        assert_eq!(strengths, (0..=16).collect::<Vec<_>>());
        player.hold(stick(60 * x, 60 * y), 1);
        player.expect("rumble=0");
    }
}

#[test]
fn the_motor_test_stops_on_leaving_on_unplugging_and_after_20_seconds() {
    let mut player = motor_test();
    player.press(Buttons::A);
    player.press(Buttons::START);
    player.choose("Motor test");
    player.expect("screen=motor-test rumble=0");

    player.press(Buttons::A);
    player.step(None);
    player.wait(1);
    player.expect("rumble=0");

    player.press(Buttons::A);
    player.wait(1190);
    player.expect("rumble=16");
    player.wait(20);
    assert_eq!((player.strength(), player.message().as_str()), (0, "Stopped to spare the motor"));
    player.press(Buttons::A);
    player.expect("rumble=16");
}
