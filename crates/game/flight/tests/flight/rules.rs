//! The clock, the rings, the endings and the score sheet.

use updraft_flight::{
    Ending, Event, LandingSpeeds, Medal, Miss, Objective, ObjectiveKind, Outcome,
};
use updraft_formats::task::{Class, CraftKind, Cue, Deck, Hint, Ring, Secret, Start, Task};
use updraft_math::Vec3;
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{self, Crash, State};

use crate::rig::*;

fn points(outcome: &Outcome) -> [i16; 5] {
    for line in &outcome.lines {
        assert_eq!(line.shortfall.is_some(), line.points < line.most, "{line:?}");
    }
    std::array::from_fn(|index| outcome.lines[index].points)
}

fn glide(task: Task) -> Outcome {
    Rig::new(task).finish(|_, _| holding(Buttons::B))
}

#[test]
fn a_good_flight_goes_through_every_objective_and_then_stands_still() {
    let mut rig = Rig::new(first_flight());
    let mut objectives = Vec::new();
    let outcome = rig.finish(|rig, pad| {
        objectives.extend(rig.flight.objective());
        pad
    });
    objectives.dedup();
    use Objective::*;
    assert_eq!(
        objectives,
        [
            TakeOff,
            Do(ObjectiveKind::Ring, 0),
            Do(ObjectiveKind::Ring, 1),
            Do(ObjectiveKind::Ring, 2),
            Land,
            Stop
        ]
    );
    rig.events.retain(|it| !matches!(it, Event::Stirred(_)));
    assert!(matches!(
        rig.events[..],
        [
            Event::Craft(craft::Event::EngineStarted),
            Event::Craft(craft::Event::TakeOff),
            Event::RingPassed(0),
            Event::RingPassed(1),
            Event::RingPassed(2),
            Event::Craft(craft::Event::Touchdown(_)),
            Event::Craft(craft::Event::Stopped),
            Event::Craft(craft::Event::EngineStopped),
            Event::Finished,
        ]
    ));
    assert_eq!((points(&outcome), outcome.medal), ([30, 20, 30, 20, 0], Some(Medal::Perfect)));
    let finished = rig.flight.clone();
    rig.step(holding(Buttons::A));
    assert_eq!((&rig.flight, rig.flight.objective()), (&finished, None));
}

#[test]
fn the_clock_waits_for_the_first_press_of_a() {
    let mut rig = Rig::new(first_flight());
    (0..40_000).for_each(|_| rig.step(Pad::default()));
    assert_eq!((rig.flight.time_s(), rig.flight.outcome()), (0.0, None));
    rig.step(holding(Buttons::A));
    (1..90).for_each(|_| rig.step(Pad::default()));
    assert_eq!(rig.flight.time_s(), 1.5);
    let outcome = rig.finish(|_, _| Pad::default());
    assert_eq!((outcome.ending, outcome.time_s), (Ending::OutOfTime, rig.task.time_limit_s));
    assert_eq!((outcome.score, outcome.medal), (0, None));
}

#[test]
fn taking_off_and_doing_nothing_wins_no_medal() {
    let held = Rig::new(first_flight()).finish(|_, _| holding(Buttons::A));
    let released = Rig::new(first_flight())
        .finish(|rig, pad| if rig.flight.craft().has_flown() { Pad::default() } else { pad });
    assert_eq!([held.medal, released.medal], [None; 2]);
}

#[test]
fn a_crash_keeps_only_the_rings_and_says_why() {
    let dive = Pad { stick_y: 80, ..Pad::default() };
    let outcome = Rig::new(first_flight())
        .finish(|rig, pad| if rig.flight.next_ring() < 2 { pad } else { dive });
    assert_eq!(outcome.ending, Ending::Crashed(Crash::Water));
    assert_eq!(points(&outcome), [20, 0, 0, 0, 0]);
    assert_eq!(outcome.lines[2].shortfall, Some("Ditched in the sea"));
}

#[test]
fn a_later_ring_does_not_count_and_time_needs_every_ring() {
    let mut task = approach(0.0, -450.0, 30.0);
    let Start::Air { position_m, .. } = task.start else { unreachable!() };
    let ahead = terrain().airfield().forward.extend(0.0);
    task.rings = first_flight().rings;
    for (ring, centre_m) in task.rings.iter_mut().zip([20.0, 5000.0, 60.0]) {
        (ring.centre_m, ring.facing) = (position_m + ahead * centre_m, ahead);
    }
    let mut rig = Rig::new(task);
    let outcome = rig.finish(|_, _| holding(Buttons::B));
    assert_eq!(rig.events[..2], [Event::RingPassed(0), Event::RingMissed(2, Miss::OutOfOrder)]);
    assert_eq!(points(&outcome)[..3], [10, 0, 30]);
    assert_eq!(outcome.lines[1].shortfall, Some("Needs every ring"));
}

#[test]
fn rings_in_any_order_count_up_to_their_quota() {
    let ring =
        |east_m, north_m| Ring::plain(OFFSHORE_M + Vec3::new(east_m, north_m, 0.0), Vec3::Y, 20.0);
    // The second is the one pointed at until the craft is almost through the third.
    let rings = [ring(0.0, 400.0), ring(25.0, 150.0), ring(0.0, 150.0), ring(0.0, 500.0)].into();
    let task = northbound(CraftKind::Gyrocopter, OFFSHORE_M);
    let mut rig = Rig::new(Task { rings, rings_in_any_order: true, ring_quota: 2, ..task });
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Ring, 2)));
    rig.hold_until(Pad::default(), Event::RingPassed(0));
    assert_eq!(rig.events[0], Event::RingPassed(2));
    assert_eq!(rig.flight.objective(), Some(Objective::Land));
    rig.hold_until(Pad::default(), Event::RingPassed(3));
    rig.hold_until(Pad { stick_y: 80, ..Pad::default() }, Event::Finished);
    assert_eq!(points(rig.flight.outcome().unwrap())[0], 30);
}

#[test]
fn secrets_and_hints_are_told_once() {
    let centre_m = OFFSHORE_M + Vec3::Y * 200.0;
    let hint = |cue| Hint { text: "Look".try_into().unwrap(), cue };
    let mut rig = Rig::new(Task {
        secrets: [Secret {
            name: "Star".try_into().unwrap(),
            centre_m,
            radius_m: 20.0,
            riddle: Default::default(),
        }]
        .into(),
        hints: [hint(Cue::Near { centre_m, radius_m: 100.0 }), hint(Cue::At { time_s: 1.0 })]
            .into(),
        ..northbound(CraftKind::Gyrocopter, OFFSHORE_M)
    });
    assert_eq!(rig.hold_until(Pad::default(), Event::Hint(1)), 1.0);
    rig.hold(Pad::default(), 600);
    assert_eq!(rig.events, [Event::Hint(1), Event::Hint(0), Event::SecretFound(0)]);
    assert!(rig.flight.secrets().contains(0));
}

#[test]
fn a_gyrocopter_starts_from_a_raft_and_waits_there() {
    let centre_m = OFFSHORE_M.with_z(1.0);
    let mut rig = Rig::new(Task {
        start: Start::Ground { place_m: centre_m.truncate(), heading_rad: 1.0 },
        pads: [Deck::still(centre_m, 40.0)].into(),
        ..first_flight()
    });
    rig.hold(Pad::default(), 600);
    assert_eq!((rig.flight.craft().state(), rig.flight.outcome()), (State::AtRest, None));
    assert!(rig.flight.height_above_ground_m(&rig.terrain) < 0.01);
}

#[test]
fn in_free_flight_a_landing_fills_the_tank_and_the_craft_takes_off_again() {
    let task = approach(0.0, -300.0, 20.0);
    let mut rig = Rig::new(Task { class: Class::Free, fuel: 0.2, time_limit_s: 10.0, ..task });
    assert_eq!(rig.flight.objective(), Some(Objective::Explore));
    rig.hold_until(holding(Buttons::B), Event::Craft(craft::Event::Refuelled));
    assert_eq!(rig.flight.engine().unwrap().fuel, 1.0);
    rig.hold_until(holding(Buttons::A), Event::Craft(craft::Event::TakeOff));
    rig.hold(holding(Buttons::A), 120);
    rig.hold_until(Pad { stick_y: 85, stick_x: 40, ..Pad::default() }, Event::Finished);
    let outcome = rig.flight.outcome().unwrap();
    assert!(matches!(outcome.ending, Ending::Crashed(_)) && outcome.lines.is_empty());
}

#[test]
fn accuracy_counts_at_touchdown_and_again_at_rest() {
    // 25 of 30 for each, and a sink of 5.7 m/s.
    assert_eq!(points(&glide(approach(12.0, -200.0, 30.0))), [0, 20, 21, 16, 0]);
}

#[test]
fn each_bad_arrival_has_its_own_ending() {
    let half_m = terrain().airfield().length_m / 2.0;
    assert_eq!(glide(approach(35.0, -200.0, 30.0)).ending, Ending::MissedRunway);
    assert_eq!(glide(approach(0.0, half_m - 160.0, 2.0)).ending, Ending::RanOffRunway);

    let slam = Pad { stick_y: 40, ..holding(Buttons::B) };
    let outcome = Rig::new(approach(0.0, -300.0, 50.0)).finish(|_, _| slam);
    assert_eq!((outcome.ending, points(&outcome)), (Ending::LandedTooHard, [0, 0, 0, 0, -5]));
    assert_eq!(outcome.score, 0);
}

#[test]
fn a_flight_that_cannot_go_on_ends() {
    let dry = Rig::new(Task { fuel: 0.005, ..first_flight() }).finish(|_, _| holding(Buttons::A));
    assert_eq!(dry.ending, Ending::OutOfFuel);

    let half_m = terrain().airfield().length_m / 2.0;
    let stray = Rig::new(first_flight()).finish(|rig, _| {
        let craft = rig.flight.craft();
        let along_m = rig.terrain.airfield().to_local(craft.position_m().truncate()).y;
        let taxi = along_m < half_m && rig.flight.engine().unwrap().power < 0.5;
        holding(if taxi { Buttons::A } else { Buttons::B })
    });
    assert_eq!(stray.ending, Ending::NeverClimbed);
}

#[test]
fn medals_begin_at_70_80_90_and_100() {
    use Medal::*;
    let medals = [69, 70, 79, 80, 89, 90, 99, 100].map(Medal::for_score);
    assert_eq!(medals[0], None);
    assert_eq!(medals[1..], [Bronze, Bronze, Silver, Silver, Gold, Gold, Perfect].map(Some));
}

#[test]
fn the_predicted_touchdown_is_where_a_steady_glide_lands() {
    let mut rig = Rig::new(approach(0.0, -300.0, 40.0));
    assert_eq!(rig.flight.predicted_touchdown_m(&rig.terrain), None);
    while rig.flight.height_above_ground_m(&rig.terrain) > 10.0 {
        rig.step(holding(Buttons::B));
    }
    let predicted_m = rig.flight.predicted_touchdown_m(&rig.terrain).unwrap();
    while rig.flight.craft().state() == State::Airborne {
        rig.step(holding(Buttons::B));
    }
    assert!(predicted_m.distance(rig.flight.craft().position_m()) < 5.0);
    assert_eq!(LandingSpeeds::of(&rig.task).perfect_mps, 3.5);
}

#[test]
fn the_digest_repeats_and_notices_the_smallest_change() {
    let digests = |wind_mps| {
        let mut digests = Vec::new();
        Rig::new(windy(wind_mps)).finish(|rig, pad| {
            digests.push(rig.flight.digest());
            pad
        });
        digests
    };
    let calm = digests(Vec3::ZERO);
    assert_eq!(calm, digests(Vec3::ZERO));
    assert!(calm.windows(2).all(|pair| pair[0] != pair[1]));
    assert_ne!(calm.last(), digests(Vec3::X * 1e-4).last());
}
