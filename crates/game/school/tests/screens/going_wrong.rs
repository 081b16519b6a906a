//! A newcomer's mistakes: lava, ice, cliffs, the open sea and a ring that is out of reach.

use updraft_flight::{Ending, Objective, ObjectiveKind};
use updraft_formats::task::{CraftKind, Start, Task};
use updraft_game::Screen;
use updraft_math::{Magnitude, Vec2, Vec3, vec2, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{Crash, State};
use updraft_sim::ground::{Ground, Surface};

use crate::player::{Player, buttons, stick};

const CRAFTS: [CraftKind; 2] = [CraftKind::Gyrocopter, CraftKind::Glider];

/// Flies a shipped task's island from another start, in still air.
fn flying(course: &str, craft: CraftKind, start: Start) -> Player {
    let mut player = Player::at_title();
    player.start(course);
    let task = player.hosted.content().task.clone();
    player.hosted.fly(Task { craft, start, weather: Default::default(), ..task });
    player
}

fn ending(player: &mut Player, pad: Pad) -> Ending {
    player.hold_until(pad, |game| game.flight().outcome().is_some());
    player.game().flight().outcome().unwrap().ending
}

#[test]
fn lava_wrecks_either_craft_however_gently_it_comes_down() {
    for craft in CRAFTS {
        let start =
            Start::Thrown { position_m: vec3(400.0, 330.0, 293.0), velocity_mps: Vec3::Y * 14.0 };
        let mut player = flying("fire-watch", craft, start);
        player.hold_until(buttons(Buttons::B), |game| {
            assert!(!game.flight().should_flare());
            game.flight().craft().state() != State::Airborne
        });
        assert_eq!(ending(&mut player, Pad::default()), Ending::Crashed(Crash::Lava));
        assert_eq!(player.message(), "Came down in the lava");
    }
}

#[test]
fn every_flow_is_lava_down_its_middle_and_rock_beside_it() {
    let player = flying("fire-watch", CraftKind::Glider, Start::Runway);
    let surface = |x, y| player.hosted.content().terrain.at(vec2(x, y)).surface;
    let flows =
        [(400.0, 380.0), (760.0, -260.0), (1720.0, -420.0), (660.0, -800.0), (880.0, 945.0)];
    assert_eq!(flows.map(|(x, y)| surface(x, y)), [Surface::Lava; 5]);
    assert_eq!([surface(400.0, 600.0), surface(1720.0, -250.0)], [Surface::Rough; 2]);
}

#[test]
fn a_floe_bears_either_craft_and_the_water_between_floes_does_not() {
    let player = flying("ice-breaker", CraftKind::Glider, Start::Runway);
    let terrain = player.hosted.content().terrain;
    let is_all = |surface, middle_m: Vec2, reach_m: f32| {
        let places_m = (0..25_u8).map(|it| vec2(f32::from(it % 5), f32::from(it / 5)) / 2.0 - 1.0);
        let mut grounds = places_m.map(|it| terrain.at(middle_m + it * reach_m));
        grounds.all(|ground| (ground.surface, ground.height_m) == (surface, 0.0))
    };
    let pack_m = || {
        (0..400_u16)
            .map(|it| vec2(400.0 + 10.0 * f32::from(it % 20), -1860.0 + 10.0 * f32::from(it / 20)))
    };
    assert!(pack_m().any(|place_m| is_all(Surface::Water, place_m, 2.0)));
    let floe_m = pack_m().find(|&place_m| is_all(Surface::Rough, place_m, 12.0)).unwrap();

    let mut gyro = flying(
        "ice-breaker",
        CraftKind::Gyrocopter,
        Start::Ground { place_m: floe_m, heading_rad: 0.0 },
    );
    gyro.hold(buttons(Buttons::A), 90);
    gyro.expect("state=on-wheels");
    let start = Start::Thrown {
        position_m: floe_m.extend(5.0) - Vec3::Y * 10.0,
        velocity_mps: Vec3::Y * 9.0,
    };
    let mut glider = flying("ice-breaker", CraftKind::Glider, start);
    assert_eq!(ending(&mut glider, buttons(Buttons::A)), Ending::MissedPad);
}

#[test]
fn flying_level_into_a_hill_is_called_that_and_a_dive_into_a_field_is_not() {
    for craft in CRAFTS {
        // East, into the wall that Ridge Run soars along.
        let start = Start::Air { position_m: vec3(-1900.0, 270.0, 190.0), heading_rad: -1.57 };
        let reason = ending(&mut flying("ridge-run", craft, start), Pad::default()).reason();
        assert!(reason.starts_with("Flew into"), "{craft:?}: {reason}");
        let start = Start::Air { position_m: vec3(-300.0, -1450.0, 120.0), heading_rad: 0.0 };
        let reason = ending(&mut flying("first-flight", craft, start), stick(0, 85)).reason();
        assert!(reason.contains("ground") || reason.contains("Came down"), "{craft:?}: {reason}");
    }
}

/// A craft that has just flown out of bounds, to the east.
fn out_at_sea(course: &str, craft: CraftKind) -> Player {
    let start = Start::Air { position_m: vec3(4500.0, 0.0, 600.0), heading_rad: -1.57 };
    let mut player = flying(course, craft, start);
    player.hold_until(Pad::default(), |game| game.flight().is_astray());
    player
}

#[test]
fn a_task_ends_after_a_countdown_that_stays_up() {
    for craft in CRAFTS {
        let mut player = out_at_sea("first-flight", craft);
        for left_s in (1..=30).rev() {
            assert_eq!(
                player.message(),
                format!("Too far out to sea / Turn back within {left_s} s")
            );
            player.expect(&format!("countdown={left_s} outcome=none"));
            player.wait(60);
        }
        player.expect("outcome=out-to-sea");
        assert_eq!(player.message(), "Flew too far out to sea");
    }
}

#[test]
fn a_pilot_who_turns_back_late_is_in_time() {
    for craft in CRAFTS {
        let mut player = out_at_sea("first-flight", craft);
        player.wait(5 * 60);
        player.hold_until(stick(60, 0), |game| {
            game.flight().craft().velocity_mps().direction_or(Vec3::X).x < -0.8
        });
        player.hold_until(Pad::default(), |game| !game.flight().is_astray());
        player.expect("countdown=none outcome=none");
        assert!(!player.message().contains("sea"));
    }
}

#[test]
fn free_flight_has_no_countdown_and_a_way_straight_back() {
    for course in ["free-gyrocopter", "free-glider"] {
        let mut player = Player::at_title();
        player.start(course);
        let mut task = player.hosted.content().task.clone();
        let start_m = vec3(4500.0, 0.0, 600.0);
        task.start = Start::Air { position_m: start_m, heading_rad: -1.57 };
        player.hosted.fly(task);
        player.wait(45 * 60);
        assert_eq!(player.message(), "Too far out to sea / Press Z to go straight back");
        player.expect("screen=flight countdown=none");
        player.press(Buttons::Z);
        let flight = player.game().flight();
        assert!(flight.craft().position_m().distance(start_m) < 2.0 && flight.time_s() > 45.0);
        assert_eq!(
            (flight.is_astray(), flight.photos().len() + flight.missiles().count()),
            (false, 0)
        );
    }
}

#[test]
fn a_glider_that_misses_a_ring_is_sent_to_the_pad() {
    let mut player = Player::at_title();
    player.start("first-glide");
    player.autopilot_until(|game| game.flight().rings().count() == 1);
    player.hold(stick(-40, 0), 150);
    let content = player.hosted.content();
    let (task, ring_m) = (content.task.clone(), content.task.rings[1].centre_m);
    player.hold_until(Pad::default(), |game| {
        game.flight().objective() != Some(Objective::Do(ObjectiveKind::Ring, 1))
    });
    let (flight, content) = (player.game().flight(), player.hosted.content());
    assert!(flight.craft().position_m().distance(ring_m) < 250.0, "{}", player.report());
    assert_eq!(flight.destination_m(&task, &content.terrain), Some(task.pads[0].centre_m));
    player.hold_until(Pad::default(), |game| game.message().is_none_or(|it| it.steps_left() > 200));
    assert_eq!(player.message(), "The rest is out of reach / Land on the pad");
}

/// The bound is looser than the game's own reckoning: a straight glide of 1 in 13, that spends all
/// of the craft's speed.
#[test]
fn wherever_a_glider_wanders_the_pointer_is_on_something_within_a_glide() {
    let mut random = fastrand::Rng::with_seed(64);
    for course in
        ["first-glide", "lantern-chase", "needle-dive", "up-and-away", "last-lift"].repeat(3)
    {
        let mut player = Player::at_title();
        player.start(course);
        while player.game().flight().is_aloft() && player.game().screen() == Screen::Flight {
            let (flight, content) = (player.game().flight(), player.hosted.content());
            let (task, craft) = (content.task, flight.craft());
            let hides_lift = task.weather.thermals.iter().any(|it| !it.visible);
            let goal = match flight.objective() {
                _ if flight.is_in_thermal() || flight.falls_short() => None,
                Some(Objective::FindLift(at)) => {
                    task.weather.thermals.get(at).map(|it| (it.base_m, it.radius_m, 0.0))
                }
                _ if hides_lift => None,
                Some(Objective::Do(ObjectiveKind::Ring, at)) => {
                    task.rings.get(at).map(|it| (it.centre_m, 0.0, it.radius_m))
                }
                Some(Objective::Do(ObjectiveKind::Target, at)) => {
                    task.targets.get(at).map(|it| (it.home_m, 0.0, it.reach_m()))
                }
                Some(Objective::Land) => {
                    task.pads.first().map(|it| (it.centre_m, it.radius_m, 0.0))
                }
                _ => None,
            };
            if let Some((place_m, across_m, down_m)) = goal {
                let offset_m = place_m - craft.position_m();
                let height_m = craft.velocity_mps().length_squared() / 19.6 - offset_m.z + down_m;
                let range_m = offset_m.truncate().magnitude() - across_m;
                assert!(range_m < 13.0 * height_m, "{course}: {}", player.report());
            }
            player.hold(stick(random.i8(-50..=50), random.i8(-10..=20)), 48);
        }
    }
}

#[test]
fn no_glider_that_is_winning_is_told_to_give_up() {
    let names: Vec<_> =
        Player::new().hosted.names().filter(|it| !it.starts_with("free-")).collect();
    let mut flown = 0;
    for name in names {
        let mut player = Player::at_title();
        player.start(name);
        if player.game().is_together() {
            continue;
        }
        if player.hosted.content().task.craft != CraftKind::Glider
            || player.game().level().is_some_and(|it| it.task.is_empty())
        {
            continue;
        }
        player.autopilot_until(|game| {
            let flight = game.flight();
            let despairs = flight.has_given_up() || flight.falls_short();
            assert!(
                game.cannon().is_some() || !despairs,
                "{name} at {} s: {:?}",
                flight.time_s(),
                (flight.has_given_up(), flight.rings().count(), flight.craft().position_m())
            );
            !game.screen().is_play()
        });
        flown += 1;
    }
    assert!(flown >= 13, "{flown}");
}
