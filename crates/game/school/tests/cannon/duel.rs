//! The duel.

use updraft_cannon::{Duel, Event, Phase, Rules, Seat, Skill};
use updraft_craft::Pilot;
use updraft_flight::Medal;
use updraft_rumble::{Buttons, Port, Strength};
use updraft_wording::Units;

use crate::rig::{DUELS, Rig};

const NOBODY: Seat = Seat::Empty;

fn rules(rig: &Rig) -> &Duel {
    let Rules::Duel(duel) = rig.cannon.rules() else { unreachable!() };
    duel
}

fn seated(seats: [Seat; 4], seed: u32) -> Rig {
    seated_at("duel", seats, seed)
}

fn seated_at(name: &str, seats: [Seat; 4], seed: u32) -> Rig {
    let mut rig = Rig::with(name, Pilot::default(), seed);
    rig.controllers = seats.map(|seat| seat == Seat::Own);
    for (index, seat) in seats.into_iter().enumerate() {
        rig.hold(Buttons::empty(), 1);
        while rules(&rig).gunners[index].seat != seat {
            rig.press(Buttons::RIGHT, 1);
        }
        rig.press(Buttons::DOWN, 1);
    }
    rig.press(Buttons::A, 1);
    rig
}

#[test]
fn four_guns_fight_until_one_is_left_in_a_changing_wind() {
    let [rookie, steady, ace] = [Skill::Rookie, Skill::Steady, Skill::Ace].map(Seat::Computer);
    let mut rig = seated([rookie, Seat::Shared, steady, ace], 3);
    let first_mps = rig.cannon.wind_mps();
    rig.finish();
    let standings = &rig.cannon.outcome().unwrap().standings;
    let healths: Vec<_> = standings.iter().map(|standing| standing.health).collect();
    assert!(healths[0] > 0 && healths[1..] == [0; 3], "{standings:?}");
    assert_eq!(
        rig.cannon.outcome().unwrap().headline,
        format!("{} wins", standings[0].pilot.name())
    );
    assert!(rig.cannon.wind_mps() != first_mps && rig.cannon.wind_mps().length() <= 10.01);
}

#[test]
fn on_every_map_each_gun_can_knock_out_each_other() {
    for name in DUELS {
        for (ace, idler) in (0..16).map(|it| (it / 4, it % 4)).filter(|it| it.0 != it.1) {
            let mut seats = [NOBODY; 4];
            (seats[ace], seats[idler]) = (Seat::Computer(Skill::Ace), Seat::Shared);
            let mut rig = seated_at(name, seats, 1);
            while rig.field().phase != Phase::Over && rig.field().fired < 40 {
                // The person fires as far as the gun goes, well clear of everybody.
                let is_aiming = rig.field().phase == Phase::Aiming;
                rig.hold(if is_aiming { Buttons::C_UP } else { Buttons::Z }, 200);
                rig.press(Buttons::A, 1);
            }
            assert!(rig.field().guns[idler].is_wrecked, "{name}: {ace} at {idler}");
        }
    }
}

#[test]
fn only_a_person_who_wins_gets_a_medal() {
    let ace = Seat::Computer(Skill::Ace);
    for (seat, medal) in [(Seat::Shared, Some(Medal::Gold)), (ace, None)] {
        let mut rig = seated([seat, seat, NOBODY, NOBODY], 2);
        rig.finish();
        assert_eq!(rig.cannon.outcome().unwrap().medal, medal);
        assert!(rig.events.contains(&Event::Finished { won: medal.is_some() }));
    }
}

#[test]
fn a_miss_is_told_in_the_players_units() {
    for (units, symbol) in [(Units::Metric, " m "), (Units::Imperial, " ft ")] {
        let mut rig = seated([Seat::Shared, Seat::Shared, NOBODY, NOBODY], 0);
        rig.units = units;
        rig.hold(Buttons::empty(), 30);
        rig.press(Buttons::A, 1);
        rig.wait_for(Phase::Review);
        assert!(rig.message().contains(symbol), "{}", rig.message());
    }
}

#[test]
fn a_stronger_computer_needs_fewer_shots() {
    let shots = [Skill::Rookie, Skill::Steady, Skill::Ace].map(|skill| {
        let duel = |seed| {
            // The person fires where the gun happens to point.
            let mut rig = seated([Seat::Computer(skill), NOBODY, NOBODY, Seat::Shared], seed);
            while rig.field().phase != Phase::Over {
                let is_aiming = rig.field().phase == Phase::Aiming;
                rig.hold(if is_aiming { Buttons::C_DOWN } else { Buttons::Z }, 60);
                rig.press(Buttons::A, 1);
            }
            u32::from(rig.field().fired / 2)
        };
        (0..6).map(duel).sum::<u32>()
    });
    println!("{shots:?} shots in six duels");
    assert!(shots[0] > shots[1] && shots[1] > shots[2]);
}

#[test]
fn the_active_pad_is_read_and_at_most_two_paks_run() {
    let mut rig = seated([Seat::Shared, Seat::Own, Seat::Own, Seat::Own], 5);
    let mut felt = [false; 4];
    while rig.field().phase != Phase::Over {
        let steps = rig.steps;
        rig.autopilot(|rig| rig.steps > steps);
        let (active, rumble) = (rig.field().active, rig.cannon.rumble());
        if rig.field().phase != Phase::Over {
            assert_eq!(rig.cannon.wanted_pad(), (active > 0).then_some(Port::ALL[active]));
        }
        let motors = [rumble.player, rumble.ports[1], rumble.ports[2], rumble.ports[3]];
        assert!(motors.iter().filter(|&&strength| strength > Strength::OFF).count() <= 2);
        felt = [0, 1, 2, 3].map(|index| felt[index] || motors[index] > Strength::OFF);
    }
    assert_eq!(felt, [true; 4]);
}

#[test]
fn one_gun_is_not_a_duel_and_an_empty_port_cannot_join() {
    let mut rig = seated([Seat::Shared, NOBODY, NOBODY, NOBODY], 0);
    assert_eq!((rig.field().phase, rig.events.last()), (Phase::Setup, Some(&Event::Refused)));
    for _ in 0..12 {
        rig.press(Buttons::LEFT, 1);
        assert_ne!(rules(&rig).gunners[0].seat, Seat::Own);
    }
}

#[test]
fn a_button_held_as_the_pad_changes_hands_does_not_fire() {
    let mut rig = seated([Seat::Shared, Seat::Own, NOBODY, NOBODY], 0);
    rig.autopilot(|rig| rig.field().active == 1);
    rig.hold(Buttons::empty(), 1);
    rig.hold(Buttons::A, 100);
    assert_eq!(rig.field().fired, 1);
}
