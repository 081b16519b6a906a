//! The coach's cues, the novice who obeys them, and the assists.

use updraft_autopilot::{Assists, Coach, Helper, Novice, Pace, StickKind};
use updraft_flight::Ending;
use updraft_formats::task::{CraftKind, Task};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::Weight;

use crate::rig::*;

const SEEDS: u32 = 100;

/// How many of so many novices win a medal.
fn medals(task: &Task, kind: StickKind, seeds: u32, is_coached: bool) -> u32 {
    let wins = |&seed: &u32| {
        let mut rig = Rig::with_weight(task.clone(), Weight::ALL[seed as usize % 3]);
        let mut novice = Novice::new(kind, seed, is_coached);
        rig.stick = kind.stick();
        while rig.flight.outcome().is_none() {
            let pad = novice.pad(&rig.flight, task, &rig.terrain);
            rig.step(pad);
        }
        rig.flight.outcome().unwrap().medal.is_some()
    };
    (0..seeds).filter(wins).count().try_into().unwrap()
}

#[test]
fn four_novices_in_five_win_a_medal_in_each_craft_on_each_stick() {
    for name in ["first-flight", "first-glide", "first-hop"] {
        let task = shipped(name);
        for kind in StickKind::ALL {
            let won = medals(&task, kind, SEEDS, true);
            println!("{name} {kind:?}: {won}");
            assert!(won >= 80, "{name} {kind:?}: {won}");
        }
    }
}

#[test]
fn the_pointer_alone_does_not_get_a_novice_there() {
    assert!(medals(&first_flight(), StickKind::ALL[0], 10, false) < 5);
}

#[test]
fn one_who_keeps_holding_a_is_told_before_the_first_ring() {
    let (mut rig, mut coach) = (Rig::new(first_flight()), Coach::default());
    while coach.advice().pace != Pace::Ease {
        rig.step(holding(Buttons::A));
        coach.step(&rig.flight, &rig.task, &rig.terrain);
    }
    let left_m = rig.flight.craft().position_m().distance(rig.task.rings[0].centre_m);
    assert!(left_m > 400.0 && coach.path_m().len() > 8, "{left_m}");
}

/// Holds a reading for so many steps, with the assists' help.
fn helped(rig: &mut Rig, assists: Assists, pad: Pad, steps: u32) {
    let (mut helper, mut coach) = (Helper::default(), Coach::default());
    for _ in 0..steps {
        coach.step(&rig.flight, &rig.task, &rig.terrain);
        rig.step(helper.amend(pad, assists, &rig.stick, &coach, &rig.flight));
    }
}

#[test]
fn the_height_is_held_at_full_power_and_by_the_belt() {
    for (craft, buttons) in
        [(CraftKind::Gyrocopter, Buttons::A), (CraftKind::Belt, Buttons::empty())]
    {
        let [unaided_m, aided_m] = [false, true].map(|height| {
            let mut rig = Rig::new(northbound(craft, OFFSHORE_M));
            helped(&mut rig, Assists { height, ..Assists::default() }, holding(buttons), 900);
            (rig.flight.craft().position_m().z - OFFSHORE_M.z).abs()
        });
        assert!(aided_m < 15.0 && unaided_m > 40.0, "{craft:?}: {aided_m} and {unaided_m}");
    }
}

#[test]
fn a_turn_stops_much_sooner_when_the_stick_is_let_go() {
    let [unaided_rad, aided_rad] = [false, true].map(|turn| {
        let assists = Assists { turn, ..Assists::default() };
        let mut rig = Rig::new(northbound(CraftKind::Gyrocopter, OFFSHORE_M));
        helped(&mut rig, assists, Pad { stick_x: -80, ..Pad::default() }, 150);
        let let_go_rad = rig.flight.craft().attitude().heading_rad;
        helped(&mut rig, assists, Pad::default(), 400);
        (rig.flight.craft().attitude().heading_rad - let_go_rad).abs()
    });
    assert!(aided_rad < 0.6 * unaided_rad, "{aided_rad} and {unaided_rad}");
}

#[test]
fn a_steadied_approach_reaches_the_runway_with_no_hand_on_the_stick() {
    let mut rig = Rig::new(approach(60.0, -1300.0, 90.0));
    let assists = Assists { approach: true, ..Assists::default() };
    let (mut helper, mut coach) = (Helper::default(), Coach::default());
    let outcome = rig.finish(|rig, _| {
        coach.step(&rig.flight, &rig.task, &rig.terrain);
        let pad = holding(if rig.flight.is_aloft() { Buttons::empty() } else { Buttons::B });
        helper.amend(pad, assists, &rig.stick, &coach, &rig.flight)
    });
    assert!(matches!(outcome.ending, Ending::Landed(_)), "{outcome:?}");
}

#[test]
fn no_assist_moves_a_control_that_the_player_is_working() {
    let rig = Rig::new(approach(0.0, -1300.0, 90.0));
    let assists = Assists { height: true, turn: true, approach: true };
    let (pad, mut coach) =
        (Pad { buttons: Buttons::A, stick_x: 40, stick_y: -30 }, Coach::default());
    coach.step(&rig.flight, &rig.task, &rig.terrain);
    assert_eq!(Helper::default().amend(pad, assists, &rig.stick, &coach, &rig.flight), pad);
}
