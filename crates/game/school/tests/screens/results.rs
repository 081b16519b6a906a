//! A result is kept from the step that decides it, until it is erased.

use updraft_cannon::Phase;
use updraft_formats::task::Start;
use updraft_game::screens::Foreground;
use updraft_game::{Game, SaveRequest, Screen};
use updraft_rumble::{Buttons, Pad};
use updraft_save::{Key, Save, Status};

use crate::player::{Player, buttons, stick};

fn is_decided(game: &Game) -> bool {
    match game.cannon() {
        Some((cannon, level)) => cannon.is_decided(level),
        None => game.flight().outcome().is_some(),
    }
}

#[test]
fn every_mode_keeps_its_score_in_the_step_that_decides_it() {
    for course in ["practice-glider", "practice-gyrocopter", "range", "cannonball-1", "skyshot-1"] {
        let mut player = Player::at_title();
        player.start(course);
        player.autopilot_until(is_decided);
        assert_eq!(player.requests, [SaveRequest::Write], "{course}");
        let kept = player.value("standing");

        let mut patient = player.clone();
        patient.finish();
        patient.expect(&format!("screen=results score={kept}"));
        assert_eq!((patient.game().verdict().earlier_best, patient.requests.len()), (None, 1));
        for way_out in [&["Retry"][..], &["Quit", "Yes"]] {
            let mut hasty = player.clone();
            hasty.press(Buttons::START);
            way_out.iter().for_each(|item| hasty.choose(item));
            hasty.expect(&format!("standing={kept}"));
        }
    }
}

#[test]
fn cannonball_is_decided_when_the_last_pilot_lands() {
    let mut player = Player::at_title();
    player.start("cannonball-1");
    player.autopilot_until(|game| game.listing().selected_row().standing.score().is_some());
    let field = player.game().cannon().unwrap().0.field();
    assert_eq!((field.target, field.phase, field.phase_steps), (3, Phase::Review, 0));
}

#[test]
fn a_crash_keeps_its_points_from_the_first_blow() {
    let mut player = Player::at_title();
    player.start("first-glide");
    player.autopilot_until(|game| game.flight().rings().count() == 3);
    player.hold_until(Pad::default(), |game| game.flight().crash().is_some());
    player.expect("state=tumbling outcome=none standing=45");
    player.hold_until(Pad::default(), |game| game.screen() == Screen::Results);
    player.expect("score=45");
    assert_eq!(player.game().verdict().earlier_best, None);
}

#[test]
fn a_flight_that_is_retried_at_once_leaves_its_ghost_and_erasing_takes_it_away() {
    let mut player = Player::at_title();
    player.start("practice-glider");
    player.autopilot_until(is_decided);
    player.press(Buttons::START);
    player.choose("Retry");
    player.wait(60);
    assert!(player.game().ghost().is_some());

    player.press(Buttons::START);
    ["Quit", "Yes"].into_iter().for_each(|item| player.choose(item));
    (0..2).for_each(|_| player.press(Buttons::B));
    ["Options", "Erase scores", "Yes"].into_iter().for_each(|item| player.choose(item));
    player.start("practice-glider");
    player.wait(60);
    player.expect("standing=open ghost=none");
}

#[test]
fn each_ring_gives_the_gap_to_the_ghost() {
    let mut player = Player::at_title();
    player.start("first-glide");
    // Holding the stick back at the start loses time.
    let ring_times_s = |player: &mut Player, dawdling_steps| {
        player.hold(stick(0, -25), dawdling_steps);
        [1, 2, 3].map(|rings| {
            player.autopilot_until(|game| game.flight().rings().count() == rings);
            (player.game().flight().time_s(), player.game().gap_s(), player.message())
        })
    };
    let first = ring_times_s(&mut player, 150);
    assert!(first.iter().all(|(_, gap_s, _)| gap_s.is_none()));
    player.finish();
    for (dawdling_steps, words) in
        [(150, "Level with the ghost"), (0, "s ahead of the ghost"), (300, "s behind the ghost")]
    {
        let mut player = player.clone();
        player.select("Retry");
        player.answer(Buttons::empty());
        player.hold(buttons(Buttons::A), 1);
        let second = ring_times_s(&mut player, dawdling_steps);
        assert!(second[2].2.ends_with(words), "{second:?}");
        for ((ghost_s, ..), (time_s, gap_s, _)) in first.iter().zip(second) {
            assert!((time_s - ghost_s - gap_s.unwrap()).abs() < 1e-3);
        }
    }
}

#[test]
fn saving_shows_from_a_change_until_two_seconds_after_the_chip_is_done() {
    let mut player = Player::at_title();
    ["Options", "Sound and picture"].into_iter().for_each(|item| player.choose(item));
    assert!(!player.game().is_saving());
    player.hold(buttons(Buttons::RIGHT), 1);
    while player.requests.is_empty() {
        assert!(player.game().is_saving());
        player.wait(1);
    }
    for (status, steps) in [(Status::Writing, 90), (Status::Ready, 120)] {
        player.input.save = status;
        for _ in 0..steps {
            assert!(player.game().is_saving());
            player.wait(1);
        }
    }
    player.wait(1);
    player.expect("saving=no");
}

#[test]
fn an_empty_tank_is_part_of_the_outcome() {
    for (fuel, ran_dry) in [(0.001, true), (1.0, false)] {
        let mut player = Player::with_task(|task| {
            let position_m = updraft_math::vec3(2400.0, -2000.0, 150.0);
            (task.start, task.fuel) = (Start::Air { position_m, heading_rad: 0.0 }, fuel);
        });
        player.hold_until(stick(0, 85), is_decided);
        assert_eq!(player.game().flight().outcome().unwrap().ran_dry, ran_dry);
    }
}

#[test]
fn the_ending_speaks_of_gold_only_while_there_is_some_to_win() {
    for (score, has_gold_left) in [(89, true), (90, false), (100, false)] {
        let mut save = Save::default();
        for name in Player::new().hosted.names().filter(|name| !name.starts_with("free-")) {
            save.record_score(Key::of(name), score).unwrap();
        }
        let mut player = Player::with_save(save);
        player.start("first-flight");
        player.wait(1);
        player.press(Buttons::START);
        player.choose("Quit");
        player.choose("Yes");
        let Foreground::Ending(diploma) = player.game().foreground() else {
            panic!("{}", player.report())
        };
        let verses = diploma.verses();
        assert_eq!(verses.iter().any(|it| it.contains("to be won")), has_gold_left, "{verses:?}");
    }
}
