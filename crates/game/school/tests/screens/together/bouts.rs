//! The games in which all fly at once.

use updraft_formats::task::CraftKind;
use updraft_game::Screen;
use updraft_party::{BALLOONS, Record};
use updraft_rumble::{Buttons, Pad, Strength};

use crate::player::{Player, buttons, stick};

#[test]
fn four_finish_every_race_without_coming_down() {
    let names = Player::courses("race-");
    assert_eq!(names.len(), 12);
    for name in names {
        let mut player = Player::in_lobby(4);
        player.start(name);
        let placings = player.play_out();
        println!("{name} {:?}", placings.iter().map(|it| it.record).collect::<Vec<_>>());
        assert!(
            placings.iter().all(|it| matches!(it.record, Record::Time(..12_000))),
            "{name}: {placings:?}"
        );
        assert!(player.bout().fliers.iter().all(|it| it.launches == 1), "{name}");
    }
}

#[test]
fn stronger_computer_pilots_race_faster() {
    for course in ["bay-circuit", "meadow-glide", "chimney-dash"] {
        let times = ["rookies", "steady-pilots", "aces"].map(|strength| {
            let mut player = Player::choosing(1, &[("Course", course), ("Strength", strength)]);
            player.go();
            player.hold_until(Pad::default(), |game| game.screen() == Screen::Standings);
            let best = player.bout().placings.all()[0];
            let Record::Time(steps) = best.record else { panic!("{course} {strength}: {best:?}") };
            assert_ne!(best.seat, 0, "doing nothing wins {course}");
            steps
        });
        println!("{course} {times:?}");
        assert!(times[0] > times[1] && times[1] > times[2], "{course}: {times:?}");
    }
}

#[test]
fn a_racer_who_crashes_goes_on_from_their_last_ring_with_the_same_clock() {
    let mut player = Player::in_lobby(2);
    player.start("race-halcyon-gyro");
    player.autopilot_until(|game| game.flight().rings().count() == 2);
    let dive = Pad { buttons: Buttons::A, ..stick(80, 80) };
    player.hold_until(dive, |game| game.bout().unwrap().fliers[0].launches == 2);
    let (fliers, ring) = (&player.bout().fliers, player.hosted.content().task.rings[1]);
    assert!(fliers[0].position_m().distance(ring.centre_m) < 30.0);
    assert_eq!(fliers[0].flight().rings().count(), 2);
    assert_eq!(fliers[0].flight().time_s(), player.bout().clock_steps as f32 / 60.0);
    assert!(
        player.play_out().iter().any(|it| it.seat == 0 && matches!(it.record, Record::Time(_)))
    );
}

#[test]
fn each_controller_flies_its_own_craft_and_feels_only_that() {
    let mut player = Player::in_lobby(3);
    player.start("arena-halcyon");
    player.wait(200);
    let mut other = player.clone();
    player.hold_on(1, Pad { buttons: Buttons::Z, ..stick(80, 0) }, 4);
    other.wait(4);
    let differs =
        |seat: usize| player.bout().fliers[seat].flight() != other.bout().fliers[seat].flight();
    assert_eq!([0, 1, 2].map(differs), [false, true, false]);
    let [felt, usual] = [&player, &other].map(|it| it.game().rumble().ports);
    assert!(
        felt[1] > usual[1] && [felt[0], felt[2], felt[3]] == [usual[0], usual[2], Strength::OFF]
    );
    assert_eq!(player.bout().missiles().len(), 1);
}

#[test]
fn every_fight_is_won_by_bursting_balloons() {
    for name in Player::courses("arena-") {
        let mut player = Player::in_lobby(2);
        player.start(name);
        let placings = player.play_out();
        let (bout, lost) = (
            player.bout(),
            player.bout().fliers.iter().map(|it| u16::from(BALLOONS - it.balloons)).sum::<u16>(),
        );
        let crashes = bout.fliers.iter().map(|it| it.launches - 1).sum::<u16>();
        println!(
            "{name} {} s, {lost} lost, {crashes} crashes, {placings:?}",
            bout.clock_steps / 60
        );
        assert!(lost >= 6 && crashes < lost / 2 && bout.clock_steps > 1200, "{name}");
    }
}

#[test]
fn a_crash_costs_a_balloon_and_the_last_one_ends_the_fight() {
    let mut player =
        Player::choosing(2, &[("Game", "balloon-fight"), ("Computers", "no-computer-pilots")]);
    player.go();
    player.hold_until(stick(0, 80), |game| game.screen() == Screen::Standings);
    player.expect("place1=2 place2=1 balloons1=0");
}

#[test]
fn the_glider_gets_across_only_with_its_gunners_help() {
    for name in Player::courses("crossing-") {
        for round in 0..2 {
            let mut player = Player::in_lobby(1 + round);
            player.start(name);
            let placings = player.play_out();
            println!("{name} {:?} {}", placings[0].record, player.bout().gunner().unwrap().shells);
            assert!(matches!(placings[0].record, Record::Time(_)), "{name}");
        }
        let mut player = Player::in_lobby(2);
        player.start(name);
        while player.game().screen() == Screen::Bout {
            let pad = player.hosted.autopilot_pad();
            player.step(Some(pad));
        }
        assert_eq!(player.bout().placings.all()[0].record, Record::Miss, "{name}");
        player.choose("Again");
        assert_eq!(player.bout().gunner().unwrap().seat, 0);
    }
}

#[test]
fn free_flight_has_a_craft_for_each_and_no_end() {
    let mut player = Player::choosing(4, &[("Game", "free-flight")]);
    player.go();
    let kinds =
        |player: &Player| [0, 1, 2, 3].map(|it| player.bout().fliers[it].flight().craft().kind());
    assert_eq!(
        kinds(&player),
        [CraftKind::Gyrocopter, CraftKind::Glider, CraftKind::Belt, CraftKind::Wings]
    );
    player.press_on(1, Buttons::L);
    assert_eq!(kinds(&player)[1], CraftKind::Belt);
    player.hold(Pad { stick_y: 80, ..buttons(Buttons::A) }, 6000);
    player.expect("screen=bout");
    assert!(player.bout().fliers[0].launches > 3 && player.requests.is_empty());
}
