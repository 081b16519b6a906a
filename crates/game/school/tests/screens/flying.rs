//! Flights, with what is said and felt during them.

use updraft_autopilot::Autopilot;
use updraft_flight::{Flight, Objective, ObjectiveKind};
use updraft_formats::task::{Ring, Start};
use updraft_game::Screen;
use updraft_input::Stick;
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::State;
use updraft_world::content::Content;

use crate::player::{Player, buttons, stick};

/// Each message of a flight, with the strength as it appeared.
#[derive(Debug, Default)]
struct Story(Vec<(String, u8)>);

impl Story {
    /// Flies on to the results.
    fn of(player: &mut Player, mut pilot: impl FnMut(&Player) -> Pad) -> Self {
        let mut story = Self::default();
        while player.game().screen() == Screen::Flight {
            if story.0.last().is_none_or(|(last, _)| *last != player.message()) {
                story.0.push((player.message(), player.strength()));
            }
            player.step(Some(pilot(player)));
        }
        story
    }

    /// Checks that these were said in this order, each with at least so much rumble.
    #[track_caller]
    fn expect(&self, beats: &[(&str, u8)]) {
        let mut rest = self.0.iter();
        for (words, least) in beats {
            let found = rest.any(|(said, strength)| said.contains(words) && strength >= least);
            assert!(found, "no {words:?} in {self:#?}");
        }
    }
}

/// Cruising north, far out over the sea, towards a ring `ring_above_m` above the flight path.
fn over_the_sea(fuel: f32, ring_above_m: f32) -> Player {
    let position_m = vec3(2400.0, -2000.0, 150.0);
    Player::with_task(|task| {
        let centre_m = position_m + vec3(0.0, 100.0, ring_above_m);
        task.rings = [Ring::plain(centre_m, Vec3::Y, 20.0)].into();
        (task.start, task.fuel) = (Start::Air { position_m, heading_rad: 0.0 }, fuel);
    })
}

#[test]
fn a_whole_flight_is_guided_felt_scored_and_can_be_retried() {
    let mut player = Player::at_title();
    player.start("first-flight");
    let start = player.game().flight().clone();
    let mut autopilot = Autopilot::default();
    let story = Story::of(&mut player, |player| {
        let content = player.hosted.content();
        autopilot.pad(player.game().flight(), content.task, &content.terrain)
    });
    story.expect(&[
        ("Hold A to take off", 0),
        ("Airborne", 0),
        ("first ring", 0),
        ("Ring 1 of 3", 10),
        ("On to ring 2", 0),
        ("Ring 3 of 3", 10),
        ("down to the runway", 0),
        ("ouchdown", 7),
        ("Hold B to brake", 0),
        ("Landed on the runway", 0),
    ]);
    player.expect("screen=results item=next outcome=landed rings=3 state=at-rest");
    assert!(player.game().flight().outcome().unwrap().medal.is_some());

    let camera = player.game().camera().clone();
    player.wait(10);
    assert_ne!(player.game().camera(), &camera);
    player.select("Retry");
    player.answer(Buttons::empty());
    player.hold(buttons(Buttons::A), 1);
    assert_eq!(player.game().flight(), &start);
}

#[test]
fn the_game_flies_a_recording_exactly_as_a_bare_flight_does() {
    let mut player = Player::at_title();
    player.start("first-flight");
    let onlooker = player.clone();
    let Content { task, terrain } = onlooker.hosted.content();
    let (mut flight, mut stick) = (Flight::new(task, &terrain), Stick::default());
    let mut autopilot = Autopilot::default();
    while flight.outcome().is_none() {
        let pad = autopilot.pad(&flight, task, &terrain);
        flight.step(stick.controls(pad), task, &terrain);
        player.step(Some(pad));
    }
    player.expect(&format!("digest={:08x}", flight.digest()));
}

#[test]
fn a_miss_and_a_crash_say_why() {
    let mut player = over_the_sea(1.0, 60.0);
    Story::of(&mut player, |_| stick(0, 85))
        .expect(&[("Missed ring 1 / Too low", 0), ("Ditched in the sea", 16)]);
    player.expect("screen=results outcome=crashed score=0 medal=none");
    player.choose("Leave");
    assert!(player.game().is_attract());
}

#[test]
fn both_fuel_warnings_are_shown() {
    let mut player = over_the_sea(0.152, 0.0);
    let circle = Pad { buttons: Buttons::A, ..stick(85, 0) };
    Story::of(&mut player, |_| circle).expect(&[("Fuel is low", 0), ("Out of fuel", 8)]);
}

#[test]
fn the_attract_flight_opens_in_the_air_and_starts_over_after_landing() {
    let mut player = Player::at_title();
    let opening = player.game().flight().clone();
    assert_eq!(opening.craft().state(), State::Airborne);
    while player.game().flight().outcome().is_none() {
        player.wait(1);
    }
    player.expect("screen=title outcome=landed");
    while player.game().flight().outcome().is_some() {
        player.wait(1);
    }
    assert_eq!(player.game().flight(), &opening);
}

#[test]
fn a_replay_ends_on_the_bits_that_the_flight_did_though_the_options_changed() {
    let mut player = Player::rolling();
    player.hold(Pad { buttons: Buttons::A, ..stick(9, 0) }, 500);
    player.press(Buttons::START);
    ["Options", "Controls", "Invert pitch"].into_iter().for_each(|item| player.choose(item));
    player.press(Buttons::START);
    Story::of(&mut player, |it| {
        stick(20 + i8::try_from(it.game().screen_steps() % 50).unwrap(), -60)
    });
    let flown = player.game().flight().clone();

    player.choose("Replay");
    let mut last = player.game().flight().clone();
    assert_ne!(last, flown);
    while player.game().screen() == Screen::Replay {
        last = player.game().flight().clone();
        player.wait(1);
    }
    assert_eq!(last, flown);
    player.expect("screen=results item=replay");
}

#[test]
fn hints_follow_the_options_at_once_and_after_a_retry() {
    let mut player = Player::at_title();
    player.start("first-flight");
    let mut change = |items: &[&str]| {
        player.press(Buttons::START);
        items.iter().for_each(|item| player.choose(item));
        if player.game().screen() != Screen::Flight {
            player.press(Buttons::START);
        }
        player.message()
    };
    let hint = "Hold B to take off / The stick steers only in the air";
    assert_eq!(change(&["Options", "Controls", "Buttons"]), hint);
    assert_eq!(change(&["Retry"]), hint);
    assert_eq!(change(&["Options", "Sound and picture", "Hints"]), "");
    player.hold(stick(60, 0), 1);
    assert_eq!(player.message(), "The stick steers only in the air");
}

#[test]
fn a_climb_against_the_clock_comes_before_the_rings() {
    let mut player = Player::at_title();
    player.start("last-lift");
    let mut autopilot_until = |objective| {
        player.autopilot_until(|game| game.flight().objective() == Some(objective));
        player.game().flight().greatest_height_m()
    };
    assert!(autopilot_until(Objective::Climb) < 100.0);
    assert!(autopilot_until(Objective::Do(ObjectiveKind::Ring, 0)) >= 850.0);
}

#[test]
fn a_ghost_keeps_to_the_flight_that_it_was_made_of() {
    // The player's own best, and then the instructor's, who flies as the autopilot does.
    let mut player = Player::at_title();
    ["Flight school", "Marlo", "First Flight", "Start"]
        .into_iter()
        .for_each(|it| player.choose(it));
    player.hold(buttons(Buttons::A), 1);
    player.expect("ghost=none");
    player.press(Buttons::START);
    player.choose("Retry");
    player.finish();
    for is_instructor in [false, true] {
        if is_instructor {
            ["Leave", "First Flight", "Ghost", "Start"]
                .into_iter()
                .for_each(|it| player.choose(it));
        } else {
            player.choose("Retry");
        }
        let mut gaps_m = Vec::new();
        while player.game().screen() == Screen::Flight {
            let pad = player.hosted.autopilot_pad();
            player.step(Some(pad));
            let place_m = player.game().flight().craft().position_m();
            gaps_m.extend(player.game().ghost().map(|ghost| (ghost.position_m - place_m).length()));
        }
        assert!(gaps_m.len() > 3600, "{}", gaps_m.len());
        let widest_m = gaps_m.into_iter().fold(0.0, f32::max);
        assert!(widest_m < 1.5, "{widest_m} m from the ghost");
    }
}

#[test]
fn the_instructor_flies_the_task_and_hands_it_back_unflown() {
    let mut player = Player::at_title();
    ["Flight school", "Marlo", "First Flight"].into_iter().for_each(|it| player.choose(it));
    let start = player.game().flight().clone();
    player.choose("Instructor");
    while player.game().flight().outcome().is_none() {
        player.wait(1);
    }
    player.expect("screen=instructor outcome=landed rings=3");
    player.wait(120);
    player.expect("screen=briefing item=start standing=open");
    assert_eq!(player.game().flight(), &start);
}
