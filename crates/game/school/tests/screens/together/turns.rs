//! The games that are played by turns.

use updraft_cannon::Phase;
use updraft_craft::Pilot;
use updraft_game::Screen;
use updraft_party::{LEADERS_RINGS, Record};
use updraft_rumble::{Buttons, Pad, Strength};

use crate::player::{Player, buttons, stick};

/// So many friends with one controller, at the start of a game.
fn sharing(friends: usize, game: &str) -> Player {
    let mut player = Player::in_lobby(1);
    (1..friends).for_each(|_| player.press(Buttons::Z));
    player.press(Buttons::START);
    player.set(&[("Game", game), ("Computers", "no-computer-pilots")]);
    player.go();
    player
}

fn marks(player: &Player) -> usize {
    player.game().spectacle().contest.unwrap().marks.len()
}

/// Flies a gentle curve and drops every ring, up to the next player's start.
pub fn lead(player: &mut Player) {
    while player.game().screen() == Screen::Flight {
        assert!(player.game().screen_steps() < 6000, "stuck at {}", player.report());
        let hovers = player.game().flight().craft().spec().drive.hovers();
        player.hold(
            if hovers { Pad { stick_y: 25, ..buttons(Buttons::B) } } else { stick(15, 0) },
            240,
        );
        player.press(Buttons::Z);
    }
    player.answer(Buttons::A);
}

#[test]
fn four_land_in_turn_and_see_where_the_others_did() {
    for game in ["landing-contest", "sky-diving-accuracy"] {
        let mut player = sharing(4, game);
        player.hold_until(stick(80, 80), |game| game.screen() == Screen::Turn);
        player.answer(Buttons::A);
        assert_eq!((marks(&player), player.game().scene().pilot), (1, Pilot::Pip));
        let placings = player.play_out();
        assert_eq!((placings[3].seat, placings[3].record, marks(&player)), (0, Record::Miss, 4));
        assert!(placings[..3].iter().all(|it| it.record != Record::Miss), "{placings:?}");
        // Another player starts the next round.
        player.choose("Again");
        player.expect("screen=turn seat=2");
    }
}

#[test]
fn each_has_three_shots_at_one_bullseye() {
    let mut player = sharing(2, "cannonball");
    while player.game().screen() == Screen::Cannon {
        player.wait(70);
        player.press(Buttons::A);
    }
    assert_eq!(marks(&player), 3);
    player.answer(Buttons::A);
    let placings = player.play_out();
    assert!(placings[0].seat == 1 && placings[1].record == Record::Points(0), "{placings:?}");
}

#[test]
fn the_others_fly_the_leaders_course_against_the_leaders_time() {
    let mut player = sharing(3, "follow-my-leader");
    player.press(Buttons::Z);
    assert_eq!(player.notice(), "Fly on a little first");
    lead(&mut player);
    assert_eq!(player.hosted.content().task.rings.len(), LEADERS_RINGS);
    let placings = player.play_out();
    assert!(placings.iter().all(|it| matches!(it.record, Record::Time(_))), "{placings:?}");
    // The leader dropped a ring every 242 steps, after the first try.
    assert!(
        placings.iter().any(|it| (it.seat, it.record) == (0, Record::Time(1212))),
        "{placings:?}"
    );
}

#[test]
fn a_turn_is_played_and_felt_on_its_players_own_controller() {
    let mut player = Player::choosing(2, &[("Game", "landing-contest")]);
    player.go();
    player.finish();
    player.answer(Buttons::A);
    player.hold(buttons(Buttons::A), 10);
    assert!(!player.game().flight().controls().throttle_up);
    player.hold_on(1, buttons(Buttons::A), 90);
    let rumble = player.game().rumble();
    assert!(player.game().flight().controls().throttle_up && rumble.ports[1] > Strength::OFF);
    assert_eq!([rumble.player, rumble.ports[0]], [Strength::OFF; 2]);
}

#[test]
fn the_duel_is_between_the_pilots_and_a_computers_turn_can_be_skipped() {
    let mut player = Player::choosing(1, &[("Game", "duel"), ("Computers", "1-computer-pilot")]);
    player.go();
    assert_eq!(player.message(), "Marlo to fire");
    player.autopilot_until(|game| game.cannon().unwrap().0.field().phase == Phase::Laying);
    assert_eq!(player.message(), "Pip to fire / Press A to skip");
    let [(watched, slow), (skipped, quick)] = [Buttons::empty(), Buttons::A].map(|button| {
        let (mut player, from) = (player.clone(), player.game().screen_steps());
        player.wait(1);
        player.press(button);
        player.hold_until(Pad::default(), |game| game.cannon().unwrap().0.field().active == 0);
        (player.game().cannon().unwrap().0.field().miss_m, player.game().screen_steps() - from)
    });
    println!("{slow} steps, or {quick}");
    assert!(quick < 240 && 4 * quick < slow && watched == skipped, "{slow} and {quick}");
    assert_eq!(player.play_out().len(), 2);
}
