//! Reading all four ports, and driving all their motors, at 30 frames a second.

use updraft_rumble::{Pad, Port, Rumble, Strength};

use crate::model::*;
use crate::players::{PRESSING, four_controllers};
use crate::rig::{NTSC_US, Rig, SETTLE};

const ALL_ON: Rumble = Rumble { ports: [Strength::FULL; 4], ..Rumble::OFF };

fn crowd() -> Rig {
    let mut rig = four_controllers();
    rig.controllers.read_all(true);
    rig.more_budget_us = 3 * 700;
    run(&mut rig, 10, Rumble::OFF);
    rig
}

fn run(rig: &mut Rig, frames: usize, rumble: Rumble) {
    (0..frames).for_each(|_| _ = rig.frame(2 * NTSC_US, rumble));
}

fn running(rig: &Rig) -> [bool; 4] {
    Port::ALL.map(|port| rig.world().is_running(port))
}

#[test]
fn every_pad_is_fresh_in_every_frame_while_every_motor_runs() {
    let mut rig = crowd();
    for frame in 0..120 {
        let pads = [0, 1, 2, 3].map(|stick_y| Pad { stick_x: frame, stick_y, ..PRESSING });
        Port::ALL.into_iter().zip(pads).for_each(|(port, pad)| rig.world().device(port).pad = pad);
        run(&mut rig, 1, ALL_ON);
        assert_eq!(rig.controllers.pads(), pads.map(Some), "frame {frame}");
    }
    assert_eq!((running(&rig), rig.controllers.player()), ([true; 4], Some(Port::One)));
    run(&mut rig, 5, Rumble::OFF);
    assert_eq!(running(&rig), [false; 4]);
}

#[test]
fn each_motor_follows_its_own_port() {
    let mut rig = crowd();
    for bits in 0..16 {
        let wanted = [0, 1, 2, 3].map(|port| bits >> port & 1 != 0);
        let ports = wanted.map(|it| if it { Strength::FULL } else { Strength::OFF });
        run(&mut rig, 8, Rumble { ports, ..Rumble::OFF });
        assert_eq!(running(&rig), wanted);
    }
}

#[test]
fn a_controller_pak_among_the_rumble_paks_is_never_harmed() {
    for accessory in OTHER_ACCESSORIES {
        let mut rig = crowd();
        run(&mut rig, 20, ALL_ON);
        rig.world().insert(Port::Three, Some(accessory));
        run(&mut rig, SETTLE, ALL_ON);
        assert!(rig.world().is_intact() && running(&rig) == [true, true, false, true]);
    }
}

#[test]
fn an_unplugged_pad_is_missed_within_a_quarter_of_a_second_and_found_again() {
    for port in Port::ALL {
        let mut rig = crowd();
        rig.world().plug(port, None, None);
        run(&mut rig, 7, ALL_ON);
        assert_eq!(rig.controllers.pads().map(|it| it.is_none()), Port::ALL.map(|it| it == port));
        rig.world().plug(port, Some(CONTROLLER), None);
        run(&mut rig, SETTLE, Rumble::OFF);
        assert!(rig.controllers.pads().iter().all(Option::is_some));
    }
}
