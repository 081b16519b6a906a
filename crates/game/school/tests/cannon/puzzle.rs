//! Ranges with a magazine.

use updraft_cannon::{Assessment, Event, Height, Outcome, Phase, SHELLS, Struck};
use updraft_flight::Medal;
use updraft_rumble::Buttons;

use crate::rig::{DUELS, PUZZLES, Rig, SKYSHOTS, playable};

const DART: usize = 0;
const BALL: usize = 1;
const BOULDER: usize = 2;

impl Rig {
    fn charge(&mut self, target: &str, shell: usize, bags: u8, height: Height) -> Assessment {
        self.wait_for(Phase::Aiming);
        self.set(target, shell, SHELLS[shell].speed_mps(bags), height)
    }

    /// Fires each shot by the low arc, and waits for all that it sets off.
    fn fire_all(&mut self, shots: &[(&str, usize, u8)]) {
        for &(target, shell, bags) in shots {
            assert_eq!(
                self.charge(target, shell, bags, Height::Low),
                Assessment::Ready,
                "{target}"
            );
            assert_eq!(self.shoot(), Some(Struck::Target));
            self.wait(|rig| rig.field().phase != Phase::Review);
        }
    }

    fn result(&mut self) -> Outcome {
        self.wait(|rig| rig.cannon.outcome().is_some());
        self.cannon.outcome().unwrap().clone()
    }
}

#[test]
fn every_island_has_a_puzzle_a_duel_and_a_skyshot() {
    for names in [&PUZZLES[..], &DUELS, &SKYSHOTS[..6]] {
        let mut islands: Vec<_> =
            names.iter().map(|it| playable(it).level.island.as_str()).collect();
        islands.dedup();
        assert_eq!(islands, ["halcyon", "sirocco", "frostholm", "cinder"]);
    }
}

#[test]
fn the_bakers_solution_is_perfect_whenever_it_is_begun() {
    for name in PUZZLES {
        for delay_s in [0, 7, 16, 29] {
            let mut rig = Rig::new(name);
            rig.hold(Buttons::empty(), 60 * delay_s);
            rig.finish();
            assert_eq!(rig.result().medal, Some(Medal::Perfect), "{name} after {delay_s} s");
            let blasts = rig.events.iter().filter(|it| matches!(it, Event::Destroyed { .. }));
            assert_eq!(blasts.count(), rig.level.targets.len());
            assert!(usize::from(rig.field().fired) < rig.level.targets.len());
        }
    }
}

#[test]
fn taking_each_target_as_it_comes_with_the_first_shot_that_will_do_wins_no_gold() {
    for name in PUZZLES {
        let mut rig = Rig::new(name);
        while rig.field().phase != Phase::Over {
            let (target, stock) =
                (rig.level.targets[rig.field().target].clone(), rig.range().stock.unwrap());
            let shells = (0..SHELLS.len()).filter(|&shell| stock.shells[shell] > 0);
            let charges = shells.flat_map(|it| {
                (1..=SHELLS[it].most_bags().min(stock.bags)).map(move |bags| (it, bags))
            });
            let mut shots =
                charges.flat_map(|(shell, bags)| Height::ALL.map(|it| (shell, bags, it)));
            if shots.any(|(shell, bags, arc)| {
                rig.charge(&target.name, shell, bags, arc) == Assessment::Ready
            }) {
                assert_eq!(rig.shoot(), Some(Struck::Target), "{name}: {}", target.name);
                rig.wait(|rig| rig.field().phase != Phase::Review);
                rig.hold(Buttons::empty(), 1);
            } else {
                rig.hold(Buttons::B, 130);
            }
        }
        assert!(rig.result().medal < Some(Medal::Gold), "{name}: {:?}", rig.result());
    }
}

#[test]
fn each_bag_over_par_costs_five_points() {
    let mut rig = Rig::new("range-halcyon");
    rig.fire_all(&[("Barge", BALL, 1), ("Store", BOULDER, 5), ("Depot", DART, 1)]);
    assert_eq!((rig.level.puzzle.as_ref().unwrap().par(), rig.range().stock.unwrap().bags), (6, 5));
    assert_eq!(rig.result().score, Some(95));
}

#[test]
fn a_puzzle_ends_with_the_last_shell_or_the_last_bag() {
    let mut rig = Rig::new("range-halcyon");
    rig.fire_all(&[("Barge", DART, 1), ("Barn", BALL, 2), ("Store", BOULDER, 5)]);
    let Outcome { headline, score, .. } = rig.result();
    assert_eq!((headline, score), ("Out of shells", Some(46)));
    let mut rig = Rig::new("range-halcyon");
    rig.fire_all(&[("Depot", BOULDER, 10), ("Store", BALL, 2)]);
    let Outcome { headline, medal, .. } = rig.result();
    assert_eq!((headline, medal), ("Out of powder", None));
}

#[test]
fn only_a_long_hold_of_b_ceases_fire_and_that_wins_nothing() {
    for name in PUZZLES {
        let mut rig = Rig::new(name);
        rig.press(Buttons::B, 200);
        rig.hold(Buttons::B, 100);
        assert_eq!(rig.message(), "Keep holding B to cease fire");
        rig.hold(Buttons::empty(), 1);
        assert_eq!((rig.field().phase, rig.message()), (Phase::Aiming, String::new()));
        rig.hold(Buttons::B, 120);
        assert_eq!(rig.result().score, Some(0));
    }
}

#[test]
fn a_shot_that_would_do_nothing_is_refused_and_no_charge_is_named() {
    let mut rig = Rig::new("range-halcyon");
    for (target, words) in [("Pillbox", "Too weak for the armour"), ("Depot", "Out of range")] {
        rig.charge(target, BALL, 2, Height::Low);
        rig.press(Buttons::A, 1);
        assert!(rig.message().starts_with(words) && !rig.message().contains(char::is_numeric));
        rig.hold(Buttons::empty(), 200);
    }
    assert_eq!((rig.field().fired, rig.range().stock.unwrap().bags), (0, 12));
}

#[test]
fn a_blast_takes_what_the_panel_promised_and_catches_the_ship_only_as_it_passes() {
    let mut counts = Vec::new();
    for delay_s in 0..38 {
        let mut rig = Rig::new("range-frostholm");
        rig.charge("Near barge", DART, 1, Height::Low);
        rig.hold(Buttons::empty(), 60 * delay_s);
        let promised = rig.range().victims(rig.field(), &rig.level);
        rig.shoot();
        let is_kept = |index: usize| promised >> index & 1 == 0 || !rig.field().is_standing(index);
        assert!((0..8).all(is_kept), "after {delay_s} s");
        counts.push(promised.count_ones());
    }
    assert!(counts.iter().filter(|&&it| it == 3).count() >= 8 && counts.contains(&2), "{counts:?}");
}

#[test]
fn leaving_each_shell_in_the_air_changes_nothing_in_the_score() {
    let mut rig = Rig::new("range-halcyon");
    for (target, shell, bags) in [("Store", BALL, 2), ("Depot", DART, 1), ("Barge", BOULDER, 3)] {
        assert_eq!(rig.charge(target, shell, bags, Height::High), Assessment::Ready);
        rig.press(Buttons::A, 1);
        rig.wait_for(Phase::Flying);
        rig.press(Buttons::B, 1);
    }
    assert_eq!(rig.result().score, Some(100));
}
