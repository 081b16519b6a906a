//! Joining, pausing, and cups.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_craft::Pilot;
use updraft_game::Screen;
use updraft_game::screens::Foreground;
use updraft_rumble::{Buttons, Pad};

use crate::player::{Player, stick};

fn pilots(player: &Player) -> Vec<Pilot> {
    let Foreground::Lobby(gathering) = player.game().foreground() else { panic!("no lobby") };
    gathering.people.seats().map(|it| it.1.pilot).collect()
}

#[test]
fn each_joins_with_a_and_no_two_have_the_same_pilot() {
    let mut player = Player::in_lobby(3);
    assert_eq!(pilots(&player), [Pilot::Marlo, Pilot::Juno, Pilot::Bruno]);
    player.press(Buttons::RIGHT);
    player.press_on(2, Buttons::Z);
    player.press_on(2, Buttons::RIGHT);
    assert_eq!(pilots(&player), [Pilot::Oda, Pilot::Juno, Pilot::Bruno, Pilot::Suki]);
    player.press_on(1, Buttons::B);
    player.input.pads[2] = None;
    player.wait(2);
    assert_eq!(pilots(&player), [Pilot::Oda]);
    player.press(Buttons::B);
    assert!(player.game().screen() == Screen::Title && !player.game().is_together());
}

#[test]
fn a_game_that_cannot_be_played_says_why() {
    let mut player = Player::choosing(1, &[("Game", "landing-contest")]);
    player.choose("Start");
    assert_eq!(player.notice(), "It needs two players or more");
    player.press(Buttons::B);
    player.press(Buttons::Z);
    player.press(Buttons::START);
    player.set(&[("Game", "race")]);
    player.choose("Start");
    assert_eq!(player.notice(), "Everyone needs a controller");
}

#[test]
fn unplugging_any_controller_pauses_and_names_its_port() {
    for port in 0..4 {
        let mut player = Player::in_lobby(4);
        player.start("race-halcyon-gyro");
        player.wait(300);
        let digest = player.value("digest");
        player.input.pads[port] = None;
        (0..60).for_each(|_| player.step((port > 0).then(Pad::default)));
        assert!(player.message().starts_with(&format!("Controller {} is unplugged", port + 1)));
        assert_eq!(player.value("digest"), digest);
        player.hold_on(port, Pad::default(), 1);
        player.expect("screen=bout");
    }
}

#[test]
fn anyone_can_pause_and_the_press_that_resumes_does_nothing_in_play() {
    let mut player = Player::in_lobby(2);
    player.start("arena-sirocco");
    player.wait(200);
    player.press_on(1, Buttons::START);
    player.expect("screen=pause");
    player.hold_on(1, Pad { buttons: Buttons::A, ..Pad::default() }, 30);
    assert!(
        player.game().screen() == Screen::Bout
            && !player.bout().fliers[1].flight().controls().throttle_up
    );
}

#[test]
fn a_party_saves_nothing_and_leaves_the_players_stick_as_it_was() {
    let mut player = Player::in_lobby(2);
    let calibration = player.game().calibration();
    player.hold_on(1, stick(-128, 127), 60);
    player.press(Buttons::START);
    player.set(&[("Game", "landing-contest")]);
    player.go();
    player.play_out();
    player.choose("Other games");
    [0, 1, 0].into_iter().for_each(|port| player.press_on(port, Buttons::B));
    player.expect("screen=title");
    assert!(player.requests.is_empty() && player.game().calibration() == calibration);
}

#[test]
fn a_cup_adds_up_its_events_and_ends_on_a_podium() {
    for (people, computers, events) in [(1, "3-computer-pilots", 3), (3, "no-computer-pilots", 5)] {
        let length = format!("{events}-events");
        let mut player = Player::choosing(
            people,
            &[("Game", "cup"), ("Course", &length), ("Computers", computers)],
        );
        let (mut totals, mut games) = ([0; 4], std::collections::HashSet::new());
        player.choose("Start");
        for event in 1..=events {
            games.insert(player.value("pastime"));
            player.answer(Buttons::A);
            if player.value("pastime") == "follow-my-leader" {
                super::turns::lead(&mut player);
            }
            player
                .play_out()
                .iter()
                .for_each(|it| totals[it.seat] += [10, 6, 3, 1][usize::from(it.place)]);
            player.choose(if event < events { "Next event" } else { "Podium" });
        }
        let Foreground::Standings(board) = player.game().foreground() else { panic!("no podium") };
        let winner = board.cup.unwrap().table.all()[0];
        assert!(board.is_podium && games.len() == events);
        assert_eq!(winner.record, updraft_party::Record::Points(totals.into_iter().max().unwrap()));
        player.choose("Other games");
        player.expect("screen=programme pastime=none");
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_input_on_any_ports_is_survived(
        people in 1..=4_usize,
        game in 0..10_usize,
        readings in vec((0..4_usize, any::<[u8; 4]>(), 0..30_u8, 1..40_usize), 150),
    ) {
        let mut player = Player::choosing(people, &[]);
        (0..game).for_each(|_| player.press(Buttons::RIGHT));
        player.answer(Buttons::START);
        for (port, bytes, dice, steps) in readings {
            let mut pad = Pad::from_bytes(bytes);
            pad.buttons.set(Buttons::START, dice == 1);
            player.input.pads[port] = (dice > 0).then_some(pad);
            (0..steps).for_each(|_| player.step(player.input.pads[0]));
        }
    }
}
