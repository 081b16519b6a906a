//! The giant, by cannon.

use updraft_cannon::{Event, Phase};
use updraft_flight::Medal;
use updraft_rumble::{Buttons, Pad};

use crate::rig::{PILOTS, Rig};

fn medal(rig: &Rig) -> Option<Medal> {
    rig.cannon.outcome()?.medal
}

#[test]
fn the_autopilot_wins_gold_whoever_it_plays() {
    for (pilot, seed) in PILOTS.into_iter().zip(1..) {
        let mut rig = Rig::with("giant-killer", pilot, seed);
        rig.finish();
        assert!(medal(&rig) >= Some(Medal::Gold), "{}", rig.report());
    }
}

#[test]
fn a_boulder_hits_a_gun_that_stays_and_misses_one_that_rolls() {
    for (roll, is_hit) in
        [(Buttons::empty(), true), (Buttons::C_LEFT, false), (Buttons::C_RIGHT, false)]
    {
        let mut rig = Rig::new("giant-killer");
        rig.wait(|rig| rig.events.contains(&Event::Boulder));
        rig.hold(Buttons::empty(), 120);
        rig.press(roll, 1);
        rig.wait(|rig| rig.events.iter().any(|it| matches!(it, Event::Impact { .. })));
        assert_eq!(rig.message().contains("Ouch"), is_hit, "{roll:?}");
    }
}

#[test]
fn a_hit_cuts_to_a_view_of_the_whole_giant() {
    let mut rig = Rig::new("giant-killer");
    let knee_m = |rig: &Rig| rig.field().bursts.back().map(|burst| burst.at_m);
    rig.autopilot(|rig| rig.message().contains("broken"));
    assert!(rig.cannon.is_cut());
    assert!(rig.cannon.camera().position_m.distance(knee_m(&rig).unwrap()) > 150.0);
}

#[test]
fn a_shot_with_too_little_energy_bounces_off_a_knee() {
    let mut rig = Rig::new("giant-killer");
    rig.wait(|rig| rig.report().contains("solution=too-weak"));
    rig.press(Buttons::A, 1);
    rig.wait_for(Phase::Review);
    assert!(rig.report().contains("shots=1 hits=0"), "{}", rig.report());
}

/// This gunner knows what to do, but looks away for up to 4 s at a time, and for half of all the time.
#[test]
fn a_sloppy_gunner_wins_bronze_in_two_games_of_five() {
    let wins = (0..20).filter(|&seed| {
        let (mut rig, mut random) =
            (Rig::with("giant-killer", PILOTS[1], seed), fastrand::Rng::with_seed(seed.into()));
        while rig.cannon.outcome().is_none() && rig.steps < 36_000 {
            rig.hold(Buttons::empty(), random.u32(30..240));
            for _ in 0..random.u32(30..240) {
                let pad: Pad = rig.autopilot_pad();
                rig.step(pad);
            }
        }
        medal(&rig).is_some()
    });
    let wins = wins.count();
    println!("{wins} of 20");
    assert!(wins >= 8, "{wins} of 20");
}
