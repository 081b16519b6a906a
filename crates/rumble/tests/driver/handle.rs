//! The low level: `query`, `init`, the motor handle and `stop_all`.

use updraft_rumble::{Device, Error, Port, init, query, stop_all};

use crate::model::*;

#[test]
fn a_rumble_pak_starts_and_stops_in_any_port_with_one_transfer_each() {
    for port in Port::ALL {
        let mut wire = Wire::default();
        wire.world().plug(port, Some(CONTROLLER), Some(Accessory::Rumble));
        let mut motor = init(&mut wire, port).unwrap();
        wire.world().log.clear();
        assert_eq!(motor.start(&mut wire), Ok(()));
        assert!(wire.world().is_running(port));
        assert_eq!(motor.stop(&mut wire), Ok(()));
        assert!(!wire.world().is_running(port));
        assert_eq!(wire.world().log.len(), 2);
    }
}

#[test]
fn other_accessories_are_the_wrong_device() {
    for accessory in OTHER_ACCESSORIES {
        let mut wire = Wire::with(Some(accessory));
        assert_eq!(init(&mut wire, Port::One).err(), Some(Error::WrongDevice), "{accessory:?}");
        assert_eq!(wire.world().stray_writes, 0);
    }
}

#[test]
fn without_a_pak_nothing_is_probed() {
    for (id, device) in [
        (None, Device::None),
        (Some(CONTROLLER), Device::Controller),
        (Some(MOUSE), Device::Mouse),
        (Some(VRU), Device::Vru),
        (Some(KEYBOARD), Device::Keyboard),
        (Some(GAMECUBE), Device::GameCube),
        (Some(0x1234), Device::Unknown),
    ] {
        let mut wire = Wire::default();
        wire.world().plug(Port::Two, id, None);
        assert_eq!(query(&mut wire, Port::Two).device, device);
        assert_eq!(init(&mut wire, Port::Two).err(), Some(Error::NoPak));
        assert!(wire.world().log.iter().all(|sent| sent.command == [IDENTIFY]));
    }
}

#[test]
fn a_fault_at_any_step_of_the_probe_is_a_controller_failure() {
    let swap = Mishap::Insert(Port::One, Some(Accessory::AliasingMemory));
    for mishap in [Mishap::Lost, Mishap::ReplyBit(3), Mishap::CommandBit(9), swap] {
        // The first two transfers are identifies.
        for step in 2..6 {
            let mut wire = Wire::with(Some(Accessory::Rumble));
            wire.world().mishaps.extend([Mishap::None].repeat(step).into_iter().chain([mishap]));
            assert_eq!(init(&mut wire, Port::One).err(), Some(Error::ControllerFailure));
        }
    }
}

#[test]
fn a_garbled_command_fails_and_can_be_sent_again() {
    let mut wire = Wire::with(Some(Accessory::Rumble));
    let mut motor = init(&mut wire, Port::One).unwrap();
    wire.world().mishaps.push_back(Mishap::CommandBit(0));
    assert_eq!(motor.start(&mut wire), Err(Error::ControllerFailure));
    assert_eq!(motor.start(&mut wire), Ok(()));
    assert!(wire.world().is_running(Port::One));
}

#[test]
fn a_refused_handle_sends_nothing_more() {
    let mut wire = Wire::with(Some(Accessory::Rumble));
    let mut motor = init(&mut wire, Port::One).unwrap();
    wire.world().insert(Port::One, Some(Accessory::AliasingMemory));
    assert_eq!(motor.start(&mut wire), Err(Error::ControllerFailure));
    assert!(query(&mut wire, Port::One).pak_changed);
    assert_eq!(motor.stop(&mut wire), Err(Error::ControllerFailure));
    assert_eq!(wire.world().stray_writes, 0);
}

fn three_motors_and_a_controller_pak() -> Wire {
    let wire = Wire::with(Some(Accessory::AliasingMemory));
    for &port in &Port::ALL[1..] {
        wire.world().plug(port, Some(CONTROLLER), None);
        wire.world().leave_running(port);
    }
    wire
}

#[test]
fn stop_all_stops_each_motor_three_times_and_spares_other_paks() {
    let mut wire = three_motors_and_a_controller_pak();
    stop_all(&mut wire);
    let world = wire.world();
    assert_eq!(world.motor_commands(Port::One), []);
    for &port in &Port::ALL[1..] {
        assert_eq!(world.motor_commands(port), [false; 3]);
        assert!(!world.is_running(port));
    }
    assert!(world.now_us < 50_000, "{}", world.now_us);
}

#[test]
fn stop_all_survives_a_fault_in_any_transfer() {
    for mishap in [Mishap::Lost, Mishap::Unanswered, Mishap::ReplyBit(0), Mishap::CommandBit(0)] {
        for earlier in 0..32 {
            let mut wire = three_motors_and_a_controller_pak();
            wire.world().mishaps.extend([Mishap::None].repeat(earlier).into_iter().chain([mishap]));
            stop_all(&mut wire);
            let world = wire.world();
            assert!(!Port::ALL.iter().any(|&port| world.is_running(port)), "{mishap:?} {earlier}");
            assert_eq!(world.stray_writes, 0);
            assert!(world.now_us <= 107_000);
        }
    }
}
