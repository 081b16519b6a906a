//! The belt among roofs, perches, balloons that split and the great ball.

use updraft_flight::camera::{Camera, Framing};
use updraft_flight::{Ending, Event, Objective, ObjectiveKind};
use updraft_formats::task::Task;
use updraft_input::Curve;
use updraft_math::{Vec2, Vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{self, State};
use updraft_world::step::STEPS_PER_S;

use crate::rig::*;

/// A start in the air at a point, with other keys and tables.
fn belt(point_m: [i32; 3], keys: &str) -> Task {
    written(&format!(
        "craft = 'belt'\nstart = {{ at = 'air', position_m = {point_m:?} }}\nair.sheltered = true\n\
         scoring.accuracy_m = [[3, 100], [30, 0]]\n{keys}"
    ))
}

/// Sinks straight down at about 3 m/s until the pilot stands, or something else happens.
fn sink_until(rig: &mut Rig, is_done: impl Fn(&Rig) -> bool) {
    for _ in 0..60 * STEPS_PER_S {
        if is_done(rig) {
            return;
        }
        let is_fast = rig.flight.craft().velocity_mps().z < -3.0;
        rig.step(holding(if is_fast { Buttons::B } else { Buttons::empty() }));
    }
    panic!("still {:?} after {:?}", rig.flight.craft().state(), rig.events);
}

fn stands(rig: &Rig) -> bool {
    rig.flight.craft().state() == State::AtRest
}

fn knocks(rig: &Rig) -> usize {
    rig.events.iter().filter(|it| matches!(it, Event::Craft(craft::Event::Knock(_)))).count()
}

#[test]
fn it_stands_on_the_lighthouse_and_on_the_bridge_for_nothing_and_lifts_off_again() {
    for (point_m, roof_m) in [([1160, -1470, 130], 119.0), ([1482, -845, 70], 58.0)] {
        let mut rig = Rig::new(belt(point_m, ""));
        sink_until(&mut rig, stands);
        rig.hold(Pad::default(), 10 * STEPS_PER_S);
        let feet_m = rig.flight.craft().position_m().z - rig.flight.craft().origin_height_m();
        assert!((feet_m - roof_m).abs() < 0.2 && rig.flight.outcome().is_none(), "{feet_m}");
        assert_eq!((knocks(&rig), rig.flight.objective()), (0, Some(Objective::TakeOff)));
        rig.hold(holding(Buttons::B), STEPS_PER_S);
        assert!(rig.flight.is_aloft() && rig.flight.height_above_ground_m(&rig.terrain) > 3.0);
    }
}

#[test]
fn open_ground_costs_a_bump_and_ends_the_flight_only_with_an_empty_tank() {
    let mut rig = Rig::new(belt([-220, -1150, 30], "fuel = 0.05"));
    sink_until(&mut rig, stands);
    assert_eq!((knocks(&rig), rig.flight.outcome()), (1, None));
    rig.hold_until(holding(Buttons::Z), Event::Finished);
    assert_eq!(rig.flight.outcome().unwrap().ending, Ending::OutOfFuel);
}

#[test]
fn a_wall_met_slowly_is_a_bump_and_holds_nobody() {
    let mut rig = Rig::new(belt([1160, -1492, 90], ""));
    for _ in 0..6 * STEPS_PER_S {
        let is_sinking = rig.flight.craft().velocity_mps().z < 0.0;
        let buttons = if is_sinking { Buttons::B } else { Buttons::empty() };
        rig.step(Pad { stick_y: 25, ..holding(buttons) });
    }
    assert!(knocks(&rig) > 0 && rig.flight.crash().is_none(), "{:?}", rig.events);
    rig.hold(Pad { stick_y: -40, ..holding(Buttons::B) }, 3 * STEPS_PER_S);
    assert!(rig.flight.craft().position_m().y < -1495.0);
}

#[test]
fn a_landing_with_more_to_do_ends_the_flight_only_after_a_wait() {
    let keys = "pad = [{ place_m = [2300, -2000] }]\nperch = [{ centre_m = [2300, -1900, 30] }]";
    let mut rig = Rig::new(belt([2300, -2000, 25], keys));
    sink_until(&mut rig, stands);
    let landed_s = rig.flight.time_s();
    let waited_s = rig.hold_until(Pad::default(), Event::Finished) - landed_s;
    assert!((2.9..3.1).contains(&waited_s), "{waited_s}");
    assert!(matches!(rig.flight.outcome().unwrap().ending, Ending::Landed(_)));
}

#[test]
fn a_perch_gives_its_fuel_opens_the_next_and_vanishes_once_it_is_left() {
    let perches = "fuel = 0.2\nperch = [{ centre_m = [2300, -2000, 60], fuel = 0.5, opens = [2] }, \
                   { centre_m = [2300, -2000, 30] }]";
    let mut rig = Rig::new(belt([2300, -2000, 65], perches));
    assert!(rig.flight.is_perch_locked(&rig.task.perches[1]));
    sink_until(&mut rig, stands);
    assert_eq!((rig.count(Event::PerchCleared(0)), knocks(&rig)), (1, 0));
    assert!(rig.flight.engine().unwrap().fuel > 0.68 && rig.flight.vanished_perches().count() == 0);
    rig.hold(holding(Buttons::B), STEPS_PER_S);
    sink_until(&mut rig, |rig| rig.flight.perches().count() == 2);
    assert_eq!((rig.flight.vanished_perches().bits(), knocks(&rig)), (1, 0));
}

#[test]
fn a_locked_perch_and_any_underside_bounce_for_nothing() {
    let perches =
        "perch = [{ centre_m = [2300, -2000, 90], opens = [2] }, { centre_m = [2300, -2000, 60] }]";
    let mut rig = Rig::new(belt([2300, -2000, 65], perches));
    rig.hold(Pad::default(), 10 * STEPS_PER_S);
    assert!(rig.flight.craft().position_m().z > 60.0 && rig.flight.perches().count() == 0);
    rig.hold_until(holding(Buttons::A), Event::Rebounded);
    assert!(
        rig.flight.craft().velocity_mps().z < -10.0 && rig.flight.craft().position_m().z < 90.0
    );
    assert_eq!(knocks(&rig), 0);
}

#[test]
fn a_splitter_bursts_into_five_that_keep_bouncing() {
    let mut rig =
        Rig::new(belt([2300, -2000, 30], "splitter = [{ centre_m = [2300, -2000, 40] }]"));
    rig.hold_until(Pad::default(), Event::Popped(0));
    let mut heights_m = Vec::new();
    for step in 0..60 * STEPS_PER_S {
        rig.step(holding(Buttons::B));
        let pieces = (1..6).map(|it| rig.flight.item(&rig.task, ObjectiveKind::Splitter, it));
        let places_m: Vec<_> = pieces.map(|it| it.unwrap().marker.place_m).collect();
        let away_m = |place_m: &Vec3| place_m.truncate().distance(Vec2::new(2300.0, -2000.0));
        assert!(places_m.iter().all(|it| away_m(it) < 130.0 && it.z >= 3.59));
        heights_m.extend((step > 45 * STEPS_PER_S).then_some(places_m[0].z - 3.6));
    }
    let highest_m = heights_m.into_iter().fold(0.0, f32::max);
    assert!((6.0..17.0).contains(&highest_m) && rig.flight.popped().count() == 1, "{highest_m}");
}

#[test]
fn the_autopilot_pushes_the_ball_home_from_any_side() {
    for goal_m in [[2300, -1700], [2050, -2000], [2400, -2250]] {
        let keys = format!(
            "ball = {{ centre_m = [2300, -1950, 20], goal_m = {goal_m:?} }}\npad = [{{ place_m = [2300, -2100] }}]"
        );
        let mut rig = Rig::new(belt([2300, -2000, 25], &keys));
        let ending = rig.autopilot_finishes().ending;
        assert!(
            rig.count(Event::Rebounded) > 1 && matches!(ending, Ending::Landed(_)),
            "{ending:?}"
        );
        assert_eq!(rig.count(Event::BallHome), 1, "{goal_m:?}");
    }
}

#[test]
fn half_thrust_and_a_held_key_fly_about_level() {
    for weight in craft::Weight::ALL {
        let mut rig = Rig::with_weight(belt([2300, -2400, 200], ""), weight);
        rig.stick.curve = Curve::Digital;
        rig.hold(Pad { stick_y: 80, ..holding(Buttons::B) }, 12 * STEPS_PER_S);
        let velocity_mps = rig.flight.craft().velocity_mps();
        assert!(velocity_mps.y > 35.0 && (-3.0..16.0).contains(&velocity_mps.z), "{velocity_mps}");
    }
}

#[test]
fn r_looks_straight_down_and_the_brake_raises_no_sight() {
    let mut rig = Rig::new(belt([2300, -2000, 200], ""));
    let mut camera = Camera::new(&rig.flight, &rig.terrain);
    for _ in 0..3 * STEPS_PER_S {
        rig.step(holding(Buttons::Z));
        camera.step(&rig.flight, &rig.terrain, Framing::Chase, Buttons::R);
    }
    assert!(!camera.is_in_cockpit());
    assert!(
        camera.pose().rotation.y_axis.z < -0.99
            && rig.flight.is_braking()
            && !rig.flight.is_aiming()
    );
}
